package dev.lowtide.emulator.si.decode;

import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.elf.ElfFile.Symbol;
import dev.lowtide.emulator.si.isa.ExportOpcode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A shader of an SI object. It has no header, so its settings are those of {@code .AMDGPU.config}.
 */
public record SiShader(Symbol symbol, Map<Integer, Integer> settings) {
  private static final int PIXEL_RESOURCES = 0xb028;
  private static final int COMPUTE_RESOURCES = 0xb848;

  /** PGM_RSRC1 of the stages PS, VS, GS, ES, HS, LS and compute. It opens a function's settings. */
  private static final Set<Integer> RESOURCES =
      Set.of(PIXEL_RESOURCES, 0xb128, 0xb228, 0xb328, 0xb428, 0xb528, COMPUTE_RESOURCES);

  private static final int COMPUTE_PGM_RSRC2 = 0xb84c;
  private static final int COMPUTE_TMPRING_SIZE = 0xb860;
  private static final int SPI_PS_INPUT_ENA = 0x286cc;
  private static final int SPI_PS_INPUT_ADDR = 0x286d0;
  private static final int SPI_TMPRING_SIZE = 0x286e8;

  /** The properties of a header whose scratch memory is interleaved a dword at a time. */
  private static final int DWORD_ELEMENTS = 1 << 17;

  /**
   * An object's shaders, in the order of their addresses. The settings name no function, so they
   * count only if each function has its own. llc gives a plain function a compute shader's, as
   * zeros.
   */
  public static List<SiShader> all(ElfFile file) {
    List<Symbol> symbols =
        Stream.concat(
                file.codeSymbols(Symbol.FUNCTION).stream(),
                file.codeSymbols(Symbol.KERNEL).stream())
            .filter(symbol -> !symbol.name().endsWith("$local"))
            .sorted(Comparator.comparingInt(Symbol::section).thenComparingLong(Symbol::value))
            .toList();
    List<Map<Integer, Integer>> settings = file.settings(RESOURCES);
    List<SiShader> shaders = new ArrayList<>();
    for (int i = 0; i < symbols.size() && symbols.size() == settings.size(); i++) {
      var shader = new SiShader(symbols.get(i), settings.get(i));
      if (shader.symbol.type() == Symbol.FUNCTION
          && (!shader.isCompute() || shader.setting(COMPUTE_RESOURCES) != 0)) {
        shaders.add(shader);
      }
    }
    return shaders;
  }

  public boolean isPixel() {
    return settings.containsKey(PIXEL_RESOURCES);
  }

  public boolean isCompute() {
    return settings.containsKey(COMPUTE_RESOURCES);
  }

  /** The inputs of a pixel shader that get their values. */
  public int enabledInputs() {
    return setting(SPI_PS_INPUT_ENA);
  }

  /** The inputs of a pixel shader that take up registers. */
  public int allocatedInputs() {
    return setting(SPI_PS_INPUT_ADDR);
  }

  /** Where the code ends in its section. A shader that returns a value runs up to there. */
  public int end() {
    return (int) (symbol.value() + symbol.size());
  }

  /** The header that says the same. A graphics stage has the driver's mode for denormals. */
  public KernelHeader header(Attachment.FloatMode mode) {
    int resources = RESOURCES.stream().mapToInt(this::setting).sum();
    if (!isCompute()) {
      resources |=
          (mode.flushSingle() ? 0 : 3 << 16) | (mode.flushDouble() ? 0 : 3 << 18) | 1 << 21;
    }
    // Scratch counts in 1,024 bytes a wave, and LDS in 256.
    int scratch = setting(isCompute() ? COMPUTE_TMPRING_SIZE : SPI_TMPRING_SIZE) >> 12 & 0x1fff;
    int local = setting(COMPUTE_PGM_RSRC2) >> 15 & 0x1ff;
    return new KernelHeader(
        0, Integer.toUnsignedLong(resources), DWORD_ELEMENTS, 16 * scratch, 256 * local, 0);
  }

  /** The bytes that a lane sends to each target of an export. */
  public Map<String, Integer> exports(byte[] section) {
    Map<String, Integer> sizes = new HashMap<>();
    for (int at = (int) symbol.value(); at < end(); ) {
      Instruction instruction = SiDecoder.decode(section, at);
      if (instruction.opcode() == ExportOpcode.EXP && !instruction.sources().isEmpty()) {
        sizes.merge(
            ExportOpcode.target(instruction.get(Instruction.Field.TARGET)),
            instruction.has(Instruction.Field.COMPRESSED) ? 8 : 16,
            Math::max);
      }
      at = instruction.end();
    }
    return sizes;
  }

  private int setting(int register) {
    return settings.getOrDefault(register, 0);
  }
}
