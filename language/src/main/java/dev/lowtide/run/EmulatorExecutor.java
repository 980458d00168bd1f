package dev.lowtide.run;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Message;
import dev.lowtide.base.Shader;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.emulator.Attachment;
import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.Isa;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.LaunchResult;
import dev.lowtide.emulator.Listing;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.launch.ShaderArgument;
import dev.lowtide.launch.Size3;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kernel's machine code on the emulator. It also turns the emulator's errors into ours. */
public final class EmulatorExecutor implements KernelExecutor {
  private final String file;
  private final GpuObject object;
  private final String kernel;
  private final Hardware hardware;
  private final boolean refusesHazards;
  private final Observation observation;
  private final Supplier<Map<Integer, SourceLocation>> places;

  public EmulatorExecutor(String file, GpuObject object, String kernel) {
    this(file, object, kernel, Hardware.PLAIN, true, Observation.NONE, Map::of);
  }

  /**
   * @param refusesHazards whether code is illegal that runs right here but may not on a card. Else
   *     it gets a warning
   * @param places gives the IR instruction that the code at an address comes from
   */
  EmulatorExecutor(
      String file,
      GpuObject object,
      String kernel,
      Hardware hardware,
      boolean refusesHazards,
      Observation observation,
      Supplier<Map<Integer, SourceLocation>> places) {
    this.places = places;
    this.hardware = hardware;
    this.refusesHazards = refusesHazards;
    this.observation = observation;
    this.file = file;
    this.object = object;
    this.kernel = kernel;
  }

  static GpuObject load(String file, byte[] elf) {
    return translating(file, () -> GpuObject.load(elf));
  }

  static String disassemble(String file, GpuObject object) {
    return translating(file, object::disassemble);
  }

  static @Nullable Map<String, Integer> shaderExports(String file, GpuObject object, String name) {
    return translating(file, () -> object.shaderExports(name)).orElse(null);
  }

  static Gpu gpuOf(GpuObject object) {
    return object.isa() == Isa.SI ? Gpu.SI : Gpu.R600;
  }

  Map<Integer, SourceLocation> places() {
    return places.get();
  }

  Listing listing() {
    return translating(file, () -> object.listing(kernel));
  }

  @Override
  public RunStatistics run(Grid grid, List<Argument> arguments, RunOptions options) {
    return run(grid, arguments, options, observation::applyTo);
  }

  RunStatistics run(
      Grid grid,
      List<Argument> arguments,
      RunOptions options,
      UnaryOperator<LaunchOptions> watching) {
    var launchGrid =
        new LaunchGrid(
            grid.dimensions(), xyz(grid.global()), xyz(grid.local()), xyz(grid.offset()));
    List<KernelArgument> converted = arguments.stream().map(EmulatorExecutor::convert).toList();
    LaunchOptions launchOptions =
        watching.apply(
            hardware.applyTo(
                LaunchOptions.of(options.threads(), options.maxSteps(), options.lenient())));
    LaunchResult result;
    try {
      result = translating(file, () -> object.launch(kernel, launchGrid, converted, launchOptions));
    } catch (GpuFault fault) {
      throw convert(fault);
    }
    if (refusesHazards && !result.hazards().isEmpty()) {
      throw convert(new GpuFault(GpuFault.Kind.ILLEGAL_CODE, result.hazards().getFirst()));
    }
    observation.report(result, places);
    List<String> warnings =
        Stream.concat(result.warnings().stream(), result.hazards().stream()).toList();
    return new RunStatistics(result.seconds(), result.instructions(), warnings);
  }

  private static LaunchGrid.Xyz xyz(Size3 size) {
    return new LaunchGrid.Xyz(size.x(), size.y(), size.z());
  }

  private static KernelArgument convert(Argument argument) {
    return switch (argument) {
      case Argument.Buffer(byte[] bytes, _) -> new KernelArgument.Buffer(bytes);
      case Argument.Resident(var memory) -> new KernelArgument.Buffer(memory);
      case Argument.LowBuffer(byte[] bytes) -> new KernelArgument.LowBuffer(bytes);
      case Argument.NullBuffer() -> new KernelArgument.NullBuffer();
      case Argument.Local(int size) -> new KernelArgument.Local(size);
      case Argument.ByValue(byte[] bytes, int alignment) ->
          new KernelArgument.ByValue(bytes, alignment);
      case ShaderArgument.Input(byte[] bytes, int stride, var fields) ->
          new Attachment.Input(bytes, stride, convert(fields));
      case ShaderArgument.Pointer(var target, var fields) ->
          new Attachment.Pointer(convert(target), convert(fields));
      case ShaderArgument.FloatMode(boolean single, boolean wide) ->
          new Attachment.FloatMode(single, wide);
      case ShaderArgument.Attached(var port, Argument.Buffer(byte[] bytes, _), var fields) ->
          switch (port.kind()) {
            case CB -> new Attachment.ConstantBuffer(port.number(), bytes);
            case RETURN -> new Attachment.Result(bytes, convert(fields));
            default -> new Attachment.Export(port.toString(), bytes);
          };
    };
  }

  private static List<Attachment.Field> convert(List<Shader.Field> fields) {
    return fields.stream()
        .map(
            field ->
                new Attachment.Field(
                    field.offset(),
                    field.bits(),
                    Attachment.Fill.valueOf(field.fill().name()),
                    field.isScalar()))
        .toList();
  }

  static <T> T translating(String file, Supplier<T> job) {
    try {
      return job.get();
    } catch (BadObjectException e) {
      throw new InputException(SourceLocation.startOf(file), String.valueOf(e.getMessage()));
    }
  }

  /**
   * A wait or a branch comes from no node, and gets the place of the nearest instruction that does.
   */
  private @Nullable SourceLocation placeNear(int address) {
    Map<Integer, SourceLocation> known = places.get();
    return known.keySet().stream()
        .sorted()
        .min(Comparator.comparingInt(other -> Math.abs(other - address)))
        .map(known::get)
        .orElse(null);
  }

  KernelFault convert(GpuFault fault) {
    KernelFault.Kind kind =
        switch (fault.kind()) {
          case OUT_OF_BOUNDS -> KernelFault.Kind.OUT_OF_BOUNDS;
          case TRAP -> KernelFault.Kind.TRAP;
          case STEP_LIMIT -> KernelFault.Kind.STEP_LIMIT;
          case ILLEGAL_CODE -> KernelFault.Kind.ILLEGAL_CODE;
          case INTERRUPTED -> throw new CancellationException(fault.getMessage());
        };
    GlobalId workItem = fault.place().map(at -> new GlobalId(at.x(), at.y(), at.z())).orElse(null);
    SourceLocation place = fault.address() < 0 ? null : placeNear(fault.address());
    return new KernelFault(
        kind,
        new KernelFault.Site(kernel, workItem, place),
        Message.of(fault.detail()),
        Message.of(
            String.valueOf(fault.getMessage()), place == null ? "" : Message.of(", from ", place)));
  }
}
