package dev.lowtide.emulator.si.disasm;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.Listing;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.elf.ElfFile.Relocation;
import dev.lowtide.emulator.elf.ElfFile.Section;
import dev.lowtide.emulator.elf.ElfFile.Symbol;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.KernelHeader;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.decode.SiDecoder;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import dev.lowtide.emulator.si.isa.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes an object's loaded sections as a file from which {@code llvm-mc} makes the same bytes. */
public final class SiDisassembler {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_.$][\\w.$]*");
  private static final int DATA_PER_LINE = 16;

  private final StringBuilder out;
  private final Map<Integer, Integer> offsets;
  private final Section section;
  private final NavigableMap<Integer, List<Symbol>> symbols = new TreeMap<>();
  private final NavigableMap<Integer, Relocation> relocations = new TreeMap<>();
  private final NavigableMap<Integer, String> remarks = new TreeMap<>();

  private SiDisassembler(
      ElfFile file, Section section, StringBuilder out, Map<Integer, Integer> offsets) {
    this.offsets = offsets;
    this.out = out;
    this.section = section;
    for (Symbol symbol : file.symbols()) {
      if (symbol.section() == section.index()
          && symbol.type() != Symbol.SECTION
          && !symbol.name().isEmpty()) {
        symbols.computeIfAbsent((int) symbol.value(), _ -> new ArrayList<>()).add(symbol);
      }
    }
    file.relocations().stream()
        .filter(entry -> entry.section() == section.index())
        .forEach(entry -> relocations.put(entry.offset(), entry));
  }

  public static Listing disassemble(ElfFile file) {
    Map<Integer, Integer> offsets = new HashMap<>();
    StringBuilder out = new StringBuilder();
    for (Section section : file.sections()) {
      if (section.isLoaded() && section.bytes().length > 0) {
        new SiDisassembler(file, section, out, offsets).write();
      }
    }
    return Listing.of(out, offsets);
  }

  private void write() {
    String flags = section.isCode() ? "ax" : section.isWritable() ? "aw" : "a";
    line(
        section.name().equals(".text")
            ? ".text"
            : ".section " + name(section.name()) + ", \"" + flags + "\"");
    line(".p2align " + Long.numberOfTrailingZeros(Math.max(section.alignment(), 1)));
    if (!section.isCode()) {
      data(0, section.bytes().length);
      return;
    }
    List<Instruction> instructions = decodeAll();
    Set<Integer> targets =
        instructions.stream()
            .filter(Instruction::isBranch)
            .map(Instruction::target)
            .collect(Collectors.toCollection(HashSet::new));
    targets.retainAll(instructions.stream().map(Instruction::offset).collect(Collectors.toSet()));
    int at = 0;
    for (Instruction instruction : instructions) {
      data(at, instruction.offset());
      labels(instruction.offset());
      if (targets.contains(instruction.offset())) {
        out.append(label(instruction.offset())).append(":\n");
      }
      offsets.putIfAbsent(instruction.offset(), out.length());
      instruction(instruction, targets.contains(instruction.target()));
      at = instruction.end();
    }
    data(at, section.bytes().length);
  }

  /**
   * Everything is an instruction, but for kernel headers, data symbols, and the padding after a
   * symbol with a size.
   */
  private List<Instruction> decodeAll() {
    List<Instruction> instructions = new ArrayList<>();
    int length = section.bytes().length;
    for (int at = 0, end = length; at < length; ) {
      for (Symbol symbol : symbols.getOrDefault(at, List.of())) {
        if (symbol.size() > 0) {
          end =
              symbol.type() == Symbol.KERNEL || symbol.type() == Symbol.FUNCTION
                  ? at + (int) symbol.size()
                  : at;
        } else if (symbol.type() == Symbol.KERNEL || symbol.type() == Symbol.FUNCTION) {
          end = length;
        }
      }
      if (isKernel(at)) {
        at +=
            KernelHeader.read(
                    requireNonNull(symbols.get(at)).getFirst().name(), section.bytes(), at)
                .entry();
      } else if (at < end) {
        at = decode(at, instructions);
      } else {
        at = Objects.requireNonNullElse(symbols.higherKey(at), length);
      }
    }
    return instructions;
  }

  /**
   * Returns where the next instruction starts. What cannot be decoded stays data, with a remark.
   */
  private int decode(int at, List<Instruction> instructions) {
    byte[] bytes = section.bytes();
    try {
      instructions.add(SiDecoder.decode(bytes, at));
      return instructions.getLast().end();
    } catch (BadObjectException e) {
      remarks.put(at, String.valueOf(e.getMessage()));
      return at + 4 > bytes.length
          ? bytes.length
          : at + SiDecoder.size(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(at));
    }
  }

  private boolean isKernel(int at) {
    return symbols.getOrDefault(at, List.of()).stream()
        .anyMatch(symbol -> symbol.type() == Symbol.KERNEL);
  }

  private void instruction(Instruction instruction, boolean hasLabel) {
    Relocation relocation =
        instruction.size() == 8 ? relocations.get(instruction.offset() + 4) : null;
    String literal =
        relocation == null ? InstructionText.literal(instruction) : expression(relocation);
    String text =
        InstructionText.of(
            instruction,
            literal,
            hasLabel ? label(instruction.target()) : Short.toString((short) instruction.bits()));
    if (relocation == null && hasNeedlessLiteral(instruction)) {
      text =
          ".long 0x%08x, 0x%08x ; %s"
              .formatted((int) instruction.bits(), instruction.literal(), text);
    }
    line(
        text
            + " ".repeat(Math.max(1, 64 - text.length()))
            + "; "
            + HexFormat.of().toHexDigits(instruction.offset(), 6));
  }

  /**
   * Whether the assembler would choose an inline constant in place of the literal, and so other
   * bytes.
   */
  private static boolean hasNeedlessLiteral(Instruction instruction) {
    int literal = instruction.literal();
    float magnitude = Math.abs(Float.intBitsToFloat(literal));
    boolean fitsInline =
        (literal >= -16 && literal <= 64)
            || magnitude == 0.5f
            || magnitude == 1
            || magnitude == 2
            || magnitude == 4;
    return instruction.size() == 8
        && instruction.opcode() != ControlOpcode.S_SETREG_IMM32_B32
        && instruction.sources().stream()
            .anyMatch(
                source ->
                    source.code() == Location.LITERAL && (fitsInline || source.type() == Type.F16));
  }

  private void data(int start, int end) {
    byte[] bytes = section.bytes();
    for (int at = start; at < end; ) {
      labels(at);
      if (remarks.containsKey(at)) {
        line("; " + remarks.get(at));
      }
      Relocation relocation = relocations.get(at);
      if (relocation != null) {
        line((relocation.type().size() == 8 ? ".quad " : ".long ") + expression(relocation));
        at += relocation.type().size();
        continue;
      }
      int stop =
          Stream.of(end, symbols.higherKey(at), relocations.higherKey(at), remarks.higherKey(at))
              .filter(Objects::nonNull)
              .mapToInt(Integer::intValue)
              .min()
              .orElseThrow();
      int zeros = 0;
      while (at + zeros < stop && bytes[at + zeros] == 0) {
        zeros++;
      }
      int count = zeros >= DATA_PER_LINE ? zeros : Math.min(DATA_PER_LINE, stop - at);
      line(
          count == zeros
              ? ".zero " + count
              : ".byte "
                  + HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(bytes, at, at + count));
      at += count;
    }
  }

  private void labels(int at) {
    for (Symbol symbol : symbols.getOrDefault(at, List.of())) {
      String name = name(symbol.name());
      if (!symbol.isLocal()) {
        line(".globl " + name);
      }
      if (symbol.type() == Symbol.KERNEL) {
        line(".amdgpu_hsa_kernel " + name);
      } else if (symbol.type() == Symbol.FUNCTION) {
        line(".type " + name + ", @function");
      }
      line(".size " + name + ", " + symbol.size());
      out.append(name).append(":\n");
      if (symbol.type() == Symbol.KERNEL) {
        KernelHeader header = KernelHeader.read(symbol.name(), section.bytes(), at);
        line(
            "; amd_kernel_code_t: %d VGPRs, %d SGPRs, mode 0x%x; bytes of arguments %d, of LDS %d, of scratch %d"
                .formatted(
                    header.vgprs(),
                    header.sgprs(),
                    header.mode(),
                    header.argumentBytes(),
                    header.localBytes(),
                    header.privateBytes()));
      }
    }
  }

  private String label(int offset) {
    return ".L" + section.index() + "_" + Integer.toHexString(offset);
  }

  private static String expression(Relocation relocation) {
    long addend = relocation.addend();
    return name(relocation.symbol().name())
        + relocation.type().suffix()
        + (addend > 0 ? "+" : "")
        + (addend == 0 ? "" : Long.toString(addend));
  }

  private static String name(String name) {
    return PLAIN_NAME.matcher(name).matches()
        ? name
        : '"' + name.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  private void line(String text) {
    out.append('\t').append(text).append('\n');
  }
}
