package dev.lowtide.run;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Chip;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.Shader;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Printf;
import dev.lowtide.ir.ShaderPorts;
import dev.lowtide.ir.Shaders;
import dev.lowtide.ir.SourceParameter;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.HostBuffer;
import dev.lowtide.launch.ImageShape;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.ShaderArgument;
import dev.lowtide.launch.Size3;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A launch that has been checked against its kernel's signature. */
public final class BoundLaunch {
  private final Launch launch;
  private final String kernel;
  private final DataLayout layout;
  private final Grid grid;
  private final int largestGroup;
  private final int firstExtra;
  private final int highAddressBits;
  private final List<Supplier<Argument>> arguments = new ArrayList<>();

  private final List<ShaderBinding.Extra> extras;

  /** The layout of the last argument, if the kernel prints. It grows when a run needs more room. */
  private @Nullable PrintBuffer printBuffer;

  /**
   * An object has no {@code facts}, so there the launch's own types decide.
   *
   * @param exports those of an object's shader, with the bytes that a lane sends to each; else null
   */
  BoundLaunch(
      Launch launch,
      String kernel,
      @Nullable EntryFacts facts,
      @Nullable Map<String, Integer> exports,
      Gpu gpu) {
    IrFunction signature = facts == null ? null : facts.function();
    this.launch = launch;
    this.kernel = kernel;
    this.layout = new DataLayout(gpu);
    this.highAddressBits = signature == null ? 0 : signature.highAddressBits();
    this.grid = gridFor(launch, signature == null ? List.of() : signature.requiredGroupSize());
    Shader shader = facts == null ? null : facts.shader();
    this.largestGroup = facts == null ? gpu.chip().largestGroup() : facts.largestGroup();
    // On R600 only its inputs tell an object's compute shader from a kernel.
    boolean isShader =
        shader != null
            || exports != null
            || (signature == null
                && launch.arguments().values().stream().anyMatch(ArgumentSpec::isInRegister));
    if (isShader && grid.dimensions() > 1) {
      throw new InputException(launch.location(), "the launch of a shader has one dimension");
    }
    var binding = new ShaderBinding(launch, kernel, gpu, grid);
    NavigableMap<Integer, ArgumentSpec> numbered =
        launch.arguments().headMap(ShaderPort.constantBuffer(0).key(), false);
    int given = numbered.isEmpty() ? 0 : numbered.lastKey() + 1;
    int count = signature == null ? given : Printf.ownParameters(signature).size();
    if (given > count) {
      throw new InputException(
          numbered.lastEntry().getValue().location(),
          "kernel "
              + kernel
              + " takes "
              + count
              + " arguments, so there is no argument "
              + (given - 1));
    }
    for (int i = 0; i < count; i++) {
      ArgumentSpec spec = numbered.get(i);
      if (signature != null && shader != null) {
        arguments.add(
            ofShader(binding, spec, signature.parameters().get(i), shader.inputs().get(i), count));
      } else if (spec == null) {
        throw missing(i, signature == null ? "" : described(signature.parameters().get(i)), count);
      } else if (signature != null) {
        arguments.add(declared(spec, signature, signature.parameters().get(i)));
      } else {
        arguments.add(isShader ? binding.untyped(i, spec, untyped(spec)) : untyped(spec));
      }
    }
    if (signature != null && Printf.isUsedBy(signature)) {
      printBuffer = PrintBuffer.forGrid(grid.global().product());
      arguments.add(() -> new Argument.Buffer(requireNonNull(printBuffer).newBytes()));
    }
    firstExtra = arguments.size();
    extras =
        binding.ports(
            facts != null
                ? facts.ports()
                : ShaderBinding.exports(exports == null ? Map.of() : exports),
            shader);
    extras.forEach(extra -> arguments.add(extra.argument()));
    if (isShader) {
      Predicate<IrType.FloatType> flushes =
          type -> signature != null && signature.denormalMode(type, gpu).flushes();
      var mode =
          new ShaderArgument.FloatMode(flushes.test(IrType.FLOAT), flushes.test(IrType.DOUBLE));
      arguments.add(() -> mode);
    }
  }

  private Supplier<Argument> ofShader(
      ShaderBinding binding,
      @Nullable ArgumentSpec spec,
      Parameter parameter,
      Shader.Input input,
      int count) {
    if (spec == null) {
      if (input.isUsed()) {
        throw missing(parameter.index(), described(parameter), count);
      }
      return () -> binding.absent(parameter, input);
    }
    if (!Shaders.takesMemory(parameter.type())) {
      return binding.input(parameter.index(), spec, parameter.type(), input.fields());
    }
    Supplier<Argument> target = typed(spec, parameter);
    return () -> new ShaderArgument.Pointer(target.get(), input.fields());
  }

  private static String described(Parameter parameter) {
    return " (" + parameter.type() + " " + parameter + ")";
  }

  private InputException missing(int index, String type, int count) {
    return new InputException(
        launch.location(),
        "kernel "
            + kernel
            + " takes "
            + count
            + " arguments, and the launch lacks argument "
            + index
            + type);
  }

  /** The launch's key for one of the {@link #newArguments}: its index, or that of its port. */
  public int keyAt(int position) {
    int extra = position - firstExtra;
    return extra < 0 ? position : extras.get(extra).port().key();
  }

  /** The inverse of {@link #keyAt}. */
  public int positionOf(int key) {
    return ShaderPort.withKey(key)
        .map(
            port ->
                firstExtra + extras.stream().map(ShaderBinding.Extra::port).toList().indexOf(port))
        .orElse(key);
  }

  /** The type that the launch gives one of the {@link #newArguments}, or else its own. */
  public dev.lowtide.launch.ArrayType typeAt(int position) {
    if (isForPrinting(position)) {
      return new dev.lowtide.launch.ArrayType(
          ScalarType.UINT, 1, requireNonNull(printBuffer).words());
    }
    return position < firstExtra
        ? requireNonNull(launch.arguments().get(position)).type()
        : extras.get(position - firstExtra).type();
  }

  /** How many of the first bytes of one of the {@link #newArguments} are no values. */
  public int headerAt(int position) {
    ArgumentSpec spec = launch.arguments().get(position);
    return spec == null ? 0 : spec.contents().headerBytes();
  }

  public String kernel() {
    return kernel;
  }

  /** Why no GPU of this kind could start the launch, if so. */
  public Optional<String> beyondDevice() {
    Size3 group = grid.local();
    return (double) group.x() * group.y() * group.z() <= largestGroup
        ? Optional.empty()
        : Optional.of(
            "a work-group of %dx%dx%d is larger than the %d work-items that the kernel can have"
                .formatted(group.x(), group.y(), group.z(), largestGroup));
  }

  public Grid grid() {
    beyondDevice()
        .ifPresent(
            reason -> {
              throw new InputException(launch.location(), reason);
            });
    return grid;
  }

  /** The arguments, with fresh buffers. */
  public List<Argument> newArguments() {
    List<Argument> made = new ArrayList<>();
    for (Supplier<Argument> maker : arguments) {
      Optional<Integer> original = HostBuffer.original(launch.arguments(), made.size());
      made.add(original.isPresent() ? made.get(original.get()) : maker.get());
    }
    return made;
  }

  /** Whether one of the {@link #newArguments} is the buffer that the kernel prints to. */
  public boolean isForPrinting(int position) {
    return printBuffer != null && position == firstExtra - 1;
  }

  /**
   * Gives later {@link #newArguments} room for all that a run tried to print.
   *
   * @return whether that run had too little, and so is worth repeating
   */
  public boolean makeRoomToPrint(List<Argument> finished) {
    Optional<PrintBuffer> grown =
        printBuffer == null ? Optional.empty() : printBuffer.grownFor(printedBytes(finished));
    printBuffer = grown.orElse(printBuffer);
    return grown.isPresent();
  }

  /** What the kernel printed in the run that left these arguments. */
  public String printed(List<Argument> finished) {
    return printBuffer == null ? "" : printBuffer.text(printedBytes(finished));
  }

  private byte[] printedBytes(List<Argument> finished) {
    return ((Argument.Buffer) finished.get(firstExtra - 1)).bytes();
  }

  /**
   * Runs the kernel on some {@link #newArguments}, and gives {@code output} what it prints, even if
   * it then faults. A kernel that prints more than it had room for runs again from the same values.
   */
  public RunStatistics run(
      KernelExecutor executor, List<Argument> given, RunOptions options, Consumer<String> output) {
    if (printBuffer == null) {
      return executor.run(grid(), given, options);
    }
    var saved = new SavedBuffers(given);
    List<Argument> current = new ArrayList<>(given);
    try {
      RunStatistics statistics = executor.run(grid(), current, options);
      if (!makeRoomToPrint(current)) {
        return statistics;
      }
      saved.restore();
      current.set(firstExtra - 1, arguments.get(firstExtra - 1).get());
      return executor.run(grid(), current, options);
    } finally {
      Optional.of(printed(current)).filter(text -> !text.isEmpty()).ifPresent(output);
    }
  }

  private static Grid gridFor(Launch launch, List<Integer> required) {
    Size3 size =
        required.isEmpty() ? null : new Size3(required.get(0), required.get(1), required.get(2));
    Grid grid = launch.grid().resolve(size, launch.location());
    if (size != null && !size.equals(grid.local())) {
      throw new InputException(
          launch.location(),
          "the kernel requires a work-group of " + size.x() + "x" + size.y() + "x" + size.z());
    }
    if ((double) grid.global().x() * grid.global().y() * grid.global().z() > 0x1p40
        && grid.local().x() <= Chip.TAHITI.largestGroup()) {
      throw new InputException(
          launch.location(), "the grid has more than the limit of 2^40 work-items");
    }
    return grid;
  }

  private static Supplier<Argument> untyped(ArgumentSpec spec) {
    return switch (spec.kind()) {
      case BUFFER -> () -> spec.contents().toBuffer(spec.type());
      case NULL, LOCAL -> () -> new Argument.Local(spec.type().size());
      case VALUE -> () -> new Argument.ByValue(spec.toBytes(), spec.type().elementSize());
    };
  }

  /** Images and samplers are pointers in IR, so only the source's declaration tells them apart. */
  private Supplier<Argument> declared(
      ArgumentSpec spec, IrFunction signature, Parameter parameter) {
    String type = SourceParameter.baseType(signature, parameter.index());
    Optional<ImageShape.Kind> kind =
        type.startsWith("image") ? ImageShape.Kind.ofType(type) : Optional.empty();
    boolean isBuffer = spec.kind() == ArgumentSpec.Kind.BUFFER;
    if (type.equals("sampler_t")) {
      if (!isBuffer || spec.type().size() != Integer.BYTES) {
        throw mismatch(spec, parameter, "is a sampler: write 'sampler' and its properties");
      }
    } else if (kind.isPresent()) {
      return () -> {
        Argument image =
            isBuffer ? spec.contents().toBuffer(spec.type()) : new Argument.NullBuffer();
        if (!ImageShape.of(memoryOf(image)).map(ImageShape::kind).equals(kind)) {
          throw mismatch(spec, parameter, "needs an image whose image_type is " + kind.get());
        }
        return image;
      };
    } else if (!type.isEmpty() && spec.contents().headerBytes() > 0) {
      throw mismatch(spec, parameter, "has type " + type + ", so it takes no image or sampler");
    }
    return typed(spec, parameter);
  }

  private static MemorySegment memoryOf(Argument argument) {
    return switch (argument) {
      case Argument.Buffer buffer -> MemorySegment.ofArray(buffer.bytes());
      case Argument.Resident resident -> resident.memory();
      default -> MemorySegment.NULL;
    };
  }

  private Supplier<Argument> typed(ArgumentSpec spec, Parameter parameter) {
    Parameter.Attributes attributes = parameter.attributes();
    IrType pointee = attributes.pointee();
    if (pointee != null) {
      return byValue(
          spec,
          parameter,
          pointee,
          attributes.alignment() != 0 ? attributes.alignment() : layout.alignment(pointee));
    }
    boolean isOffset = ShaderPorts.constantBuffer(parameter.type(), layout.gpu()) >= 0;
    if (isOffset && spec.kind() == ArgumentSpec.Kind.NULL) {
      return () -> new Argument.ByValue(new byte[4], 4);
    }
    if (isOffset && spec.kind() != ArgumentSpec.Kind.VALUE) {
      throw mismatch(
          spec, parameter, "is an offset into a constant buffer: write one such as 'uint 16'");
    }
    if (isOffset || !(parameter.type() instanceof IrType.PointerType pointer)) {
      return byValue(spec, parameter, parameter.type(), layout.alignment(parameter.type()));
    }
    if (pointer.addressSpace() == AddressSpace.LOCAL) {
      if (spec.kind() == ArgumentSpec.Kind.BUFFER || spec.kind() == ArgumentSpec.Kind.VALUE) {
        throw mismatch(
            spec,
            parameter,
            "points to local memory, which has no first values: write 'local " + spec.type() + "'");
      }
      return untyped(spec);
    }
    if (pointer.addressSpace() == AddressSpace.REGION) {
      throw mismatch(spec, parameter, "points to the global data share, which is unsupported");
    }
    if (pointer.addressSpace() == AddressSpace.PRIVATE
        || pointer.addressSpace() >= AddressSpace.PARAMETER) {
      throw mismatch(spec, parameter, "is a " + pointer + ", which no launch can give");
    }
    boolean isLow =
        pointer.addressSpace() == AddressSpace.CONSTANT_32_BIT && layout.gpu() == Gpu.SI;
    if (isLow && highAddressBits != 0) {
      throw mismatch(
          spec,
          parameter,
          "has high address bits of its own, and a launch can only give memory below 4 GiB");
    }
    return switch (spec.kind()) {
      case BUFFER -> isLow ? () -> new Argument.LowBuffer(spec.toBytes()) : untyped(spec);
      case NULL -> isLow ? () -> new Argument.LowBuffer(new byte[0]) : Argument.NullBuffer::new;
      case VALUE, LOCAL ->
          throw mismatch(
              spec,
              parameter,
              "points to global memory: write 'buffer " + spec.type() + "' and its values");
    };
  }

  private Supplier<Argument> byValue(
      ArgumentSpec spec, Parameter parameter, IrType type, int alignment) {
    if (spec.kind() != ArgumentSpec.Kind.VALUE) {
      throw mismatch(spec, parameter, "is a value of type " + type + ", not a pointer");
    }
    long size = layout.allocationSize(type);
    if (spec.type().size() < layout.storeSize(type) || spec.type().size() > size) {
      throw mismatch(
          spec,
          parameter,
          "has type "
              + type
              + " and "
              + size
              + " bytes, but the launch gives "
              + spec.type().size());
    }
    // Bytes may stand for anything, but an int given for a float is a slip.
    boolean isFloat = type.scalar() instanceof IrType.FloatType real && !real.isBrain();
    if (!type.isAggregate()
        && spec.type().scalar().size() > 1
        && spec.type().scalar().isFloat() != isFloat) {
      throw mismatch(
          spec,
          parameter,
          "has type " + type + ", but the launch gives " + spec.type().elementName());
    }
    return () -> new Argument.ByValue(Arrays.copyOf(spec.toBytes(), (int) size), alignment);
  }

  private InputException mismatch(ArgumentSpec spec, Parameter parameter, String problem) {
    return new InputException(
        spec.location(),
        "argument "
            + parameter.index()
            + " of kernel "
            + kernel
            + " "
            + problem
            + " (parameter "
            + parameter
            + ")");
  }
}
