package dev.lowtide.emulator.r600.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.dispatch.Arguments;
import dev.lowtide.emulator.dispatch.Job;
import dev.lowtide.emulator.dispatch.Program;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.elf.Image;
import dev.lowtide.emulator.engine.Routine;
import dev.lowtide.emulator.memory.GlobalMemory;
import dev.lowtide.emulator.memory.Paging;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.R600Function;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The kernels of an R600 object, and their translations. */
public final class R600Program implements Program {
  private record Key(String kernel, Routine.Style style) {}

  private record Translation(Registers registers, Routine routine) {}

  private final Image image;
  private final Map<String, R600Function> kernels = new LinkedHashMap<>();
  private final Map<Key, Translation> translations = new ConcurrentHashMap<>();

  public R600Program(ElfFile file) {
    image = new Image(file, new GlobalMemory(Paging.NARROW)::reserve);
    R600Function.kernels(file).forEach(kernel -> kernels.put(kernel.symbol().name(), kernel));
  }

  @Override
  public List<String> kernelNames() {
    return List.copyOf(kernels.keySet());
  }

  @Override
  public Job prepare(
      String name, LaunchGrid grid, List<KernelArgument> arguments, Routine.Style style) {
    R600Function kernel = requireNonNull(kernels.get(name));
    Image.Piece text = image.pieceOf(kernel.symbol());
    Translation translation =
        translations.computeIfAbsent(
            new Key(name, style),
            _ -> {
              List<ControlFlow> program = kernel.decode(text.bytes());
              Registers registers = Registers.of(kernel, program);
              return new Translation(
                  registers, new R600Translator(kernel, program, registers, style).translate());
            });
    Arguments layout =
        new Arguments(Paging.NARROW, image, 4 * kernel.localDwords(), grid, arguments);
    return new R600Job(
        kernel, translation.registers, translation.routine, grid, layout, layout.section(text));
  }
}
