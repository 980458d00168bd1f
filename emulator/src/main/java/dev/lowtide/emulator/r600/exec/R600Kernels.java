package dev.lowtide.emulator.r600.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.Isa;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.Resources;
import dev.lowtide.emulator.dispatch.Arguments;
import dev.lowtide.emulator.dispatch.Job;
import dev.lowtide.emulator.dispatch.KernelSet;
import dev.lowtide.emulator.elf.ElfFile;
import dev.lowtide.emulator.elf.Image;
import dev.lowtide.emulator.engine.Microcode;
import dev.lowtide.emulator.memory.GlobalMemory;
import dev.lowtide.emulator.memory.Paging;
import dev.lowtide.emulator.r600.decode.ControlFlow;
import dev.lowtide.emulator.r600.decode.R600Function;
import dev.lowtide.emulator.r600.isa.FlowOpcode;
import dev.lowtide.emulator.tier.Routine;
import dev.lowtide.emulator.tier.Tier;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The kernels of an R600 object, and their translations. */
public final class R600Kernels implements KernelSet {
  private record Key(String kernel, Tier tier) {}

  private record Translation(Registers registers, Routine routine, Hazards hazards) {}

  private final Image image;
  private final Map<String, R600Function> kernels = new LinkedHashMap<>();
  private final Map<Key, Translation> translations = new ConcurrentHashMap<>();

  public R600Kernels(ElfFile file) {
    image = new Image(file, new GlobalMemory(Paging.NARROW)::reserve);
    R600Function.kernels(file).forEach(kernel -> kernels.put(kernel.symbol().name(), kernel));
  }

  @Override
  public List<String> kernelNames() {
    return List.copyOf(kernels.keySet());
  }

  @Override
  public Optional<Map<String, Integer>> shaderExports(String name) {
    R600Function shader = kernels.get(name);
    if (shader == null || shader.stage() == R600Function.Stage.LS) {
      return Optional.empty();
    }
    Map<String, Integer> sizes = new HashMap<>();
    for (ControlFlow instruction : shader.decode(image.pieceOf(shader.symbol()).bytes())) {
      for (int i = 0;
          instruction instanceof ControlFlow.Output output && i <= output.export().burstCount();
          i++) {
        sizes.put(output.target(i), 16);
      }
    }
    return Optional.of(sizes);
  }

  @Override
  public Resources resources(String name) {
    R600Function kernel = requireNonNull(kernels.get(name));
    return new Resources(
        Isa.R600,
        0,
        kernel.gprs(),
        4 * kernel.localDwords(),
        4 * kernel.scratchDwords(),
        kernel.symbol().size());
  }

  @Override
  public KernelModel model(String name) {
    R600Function kernel = requireNonNull(kernels.get(name));
    if (kernel.stage() != R600Function.Stage.LS) {
      throw new BadObjectException(name + " is a shader");
    }
    Job job = prepare(name, LaunchGrid.linear(1, 1), List.of(), Tier.EVALUATOR);
    return ((R600Job) job).model(KernelModel.Section.of(image, image.pieceOf(kernel.symbol())));
  }

  @Override
  public Job prepare(String name, LaunchGrid grid, List<KernelArgument> arguments, Tier tier) {
    R600Function kernel = requireNonNull(kernels.get(name));
    Image.Piece text = image.pieceOf(kernel.symbol());
    Translation translation =
        translations.computeIfAbsent(
            new Key(name, tier),
            _ -> {
              List<ControlFlow> program = kernel.decode(text.bytes());
              if (kernel.stage() == R600Function.Stage.VS
                  && !(program.getFirst() instanceof ControlFlow.Flow flow
                      && flow.opcode() == FlowOpcode.CALL_FS)) {
                throw new GpuFault(
                    GpuFault.Kind.ILLEGAL_CODE,
                    "vertex shader " + name + " does not start with CALL_FS, so it gets no inputs");
              }
              Registers registers = Registers.of(kernel, program);
              Microcode code =
                  new R600Translator(kernel, program, registers, tier == Tier.OBSERVED).translate();
              return new Translation(
                  registers, new Routine(code, tier), new Hazards(program, kernel.gprs()));
            });
    Arguments layout =
        new Arguments(Paging.NARROW, image, 4 * kernel.localDwords(), grid, arguments);
    // A compute shader has the settings of a kernel, so only its launch tells them apart.
    boolean isShader =
        kernel.stage() != R600Function.Stage.LS
            || arguments.stream().anyMatch(argument -> argument instanceof Attachment.FloatMode);
    return new R600Job(
        kernel,
        translation.registers,
        translation.routine,
        translation.hazards.of(grid),
        grid,
        layout,
        layout.section(text),
        isShader);
  }
}
