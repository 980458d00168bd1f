package dev.lowtide.emulator.si.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.dispatch.Arguments;
import dev.lowtide.emulator.dispatch.Job;
import dev.lowtide.emulator.dispatch.Program;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.elf.ElfFile.Symbol;
import dev.lowtide.emulator.elf.Image;
import dev.lowtide.emulator.engine.Routine;
import dev.lowtide.emulator.memory.GlobalMemory;
import dev.lowtide.emulator.memory.Paging;
import dev.lowtide.emulator.si.decode.KernelHeader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The kernels of an SI object, and the routines that have been translated for them. */
public final class SiProgram implements Program {
  private record Kernel(KernelHeader header, long entry) {}

  /**
   * A function is translated for each header that calls it, since the header decides which
   * registers exist.
   */
  private record Key(KernelHeader header, long address, Routine.Style style) {}

  private final Image image;
  private final Map<String, Kernel> kernels = new LinkedHashMap<>();
  private final Map<Key, Routine> routines = new ConcurrentHashMap<>();

  public SiProgram(ElfFile file) {
    image = new Image(file, new GlobalMemory(Paging.WIDE)::reserve);
    for (Symbol symbol : file.codeSymbols(Symbol.KERNEL)) {
      Image.Piece section = image.pieceOf(symbol);
      KernelHeader header = KernelHeader.read(symbol.name(), section.bytes(), (int) symbol.value());
      kernels.put(
          symbol.name(), new Kernel(header, section.address() + symbol.value() + header.entry()));
    }
  }

  @Override
  public List<String> kernelNames() {
    return List.copyOf(kernels.keySet());
  }

  @Override
  public Job prepare(
      String name, LaunchGrid grid, List<KernelArgument> arguments, Routine.Style style) {
    Kernel kernel = requireNonNull(kernels.get(name));
    KernelHeader header = kernel.header;
    if ((header.mode() & Mode.ROUNDING) != 0) {
      throw new BadObjectException(ControlTranslator.ROUNDING_UNSUPPORTED);
    }
    return new SiJob(
        header,
        grid,
        new Arguments(Paging.WIDE, image, header.localBytes(), grid, arguments),
        kernel.entry,
        address ->
            routines.computeIfAbsent(new Key(header, address, style), key -> translate(name, key)));
  }

  private Routine translate(String kernel, Key key) {
    image
        .undefinedAt(key.address)
        .ifPresent(
            name -> {
              throw new BadObjectException(
                  "kernel " + kernel + " calls " + name + ", which the object does not define");
            });
    Image.Piece section =
        image
            .codeAt(key.address)
            .filter(_ -> key.address % 4 == 0)
            .orElseThrow(
                () ->
                    new GpuFault(
                        GpuFault.Kind.OUT_OF_BOUNDS,
                        "kernel %s jumps to 0x%x, where there is no instruction"
                            .formatted(kernel, key.address)));
    return SiTranslator.translate(
        section, (int) (key.address - section.address()), key.header, key.style);
  }
}
