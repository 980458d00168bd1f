package dev.lowtide.run;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.Shader;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Shaders;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.Contents;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.ShaderArgument;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks a launch against a shader's parameters, and against the ports of a shader or a kernel. */
final class ShaderBinding {
  private static final int CONSTANT_BUFFER_BYTES = 1 << 16;

  /** An argument after the parameters. */
  record Extra(ShaderPort port, ArrayType type, Supplier<Argument> argument) {}

  private final Launch launch;
  private final String name;
  private final DataLayout layout;
  private final long items;

  ShaderBinding(Launch launch, String name, Gpu gpu, Grid grid) {
    this.launch = launch;
    this.name = name;
    this.layout = new DataLayout(gpu);
    this.items = grid.global().product();
  }

  /** What stands for a parameter that nothing reads, and that the launch leaves out. */
  Argument absent(Parameter parameter, Shader.Input input) {
    return Shaders.takesMemory(parameter.type())
        ? new ShaderArgument.Pointer(new Argument.NullBuffer(), input.fields())
        : new ShaderArgument.Input(
            new byte[(int) layout.allocationSize(parameter.type())], 0, input.fields());
  }

  /** A parameter of numbers: a value for all work-items, or a buffer with an element for each. */
  Supplier<Argument> input(int index, ArgumentSpec spec, IrType type, List<Shader.Field> fields) {
    int size = (int) layout.allocationSize(type);
    boolean isShared = spec.kind() == ArgumentSpec.Kind.VALUE;
    String problem = null;
    if (!isShared && spec.kind() != ArgumentSpec.Kind.BUFFER) {
      problem = "is a value of type " + type + ", not a pointer";
    } else if (!isShared && fields.getFirst().isScalar()) {
      problem = "is in SGPRs, so it has one value for all work-items: leave 'buffer' out";
    } else if (isShared
        ? spec.type().size() < layout.storeSize(type) || spec.type().size() > size
        : spec.type().size() < items * size) {
      problem =
          "has type %s and %d bytes%s, but the launch gives %d"
              .formatted(
                  type,
                  size,
                  isShared ? "" : " for each of " + items + " work-items",
                  spec.type().size());
    } else if (!type.isAggregate()
        && spec.type().scalar().size() > 1
        && spec.type().scalar().isFloat()
            != (type.scalar() instanceof IrType.FloatType real && !real.isBrain())
        && spec.type().scalar().isFloat()) {
      problem = "has type " + type + ", but the launch gives " + spec.type().elementName();
    }
    if (problem != null) {
      throw new InputException(
          spec.location(), "argument " + index + " of shader " + name + " " + problem);
    }
    return () ->
        isShared
            ? new ShaderArgument.Input(Arrays.copyOf(spec.toBytes(), size), 0, fields)
            : new ShaderArgument.Input(spec.toBytes(), size, fields);
  }

  /** An object has no signature. There, on SI, a buffer that is {@code inreg} is a pointer. */
  Supplier<Argument> untyped(int index, ArgumentSpec spec, Supplier<Argument> memory) {
    boolean isScalar = layout.gpu() == Gpu.SI && spec.isInRegister();
    boolean isMemory =
        spec.kind() != ArgumentSpec.Kind.VALUE
            && (isScalar || spec.kind() != ArgumentSpec.Kind.BUFFER);
    IrType type =
        !isMemory
            ? element(spec.type())
            : spec.kind() == ArgumentSpec.Kind.BUFFER ? IrType.I64 : IrType.I32;
    if (layout.gpu() == Gpu.R600
        && (isMemory || type.lanes() % 4 != 0 || layout.bits(type.scalar()) != 32)) {
      throw new InputException(
          spec.location(), "an input of an R600 shader is a float4, an int4 or a uint4");
    }
    List<Shader.Field> fields =
        Shaders.fields(
            type, Parameter.Attributes.NONE, _ -> isScalar, layout.gpu(), spec.location());
    return isMemory
        ? () -> new ShaderArgument.Pointer(memory.get(), fields)
        : input(index, spec, type, fields);
  }

  /**
   * The ports that the code has, and any more that the launch names.
   *
   * @param shader null for a kernel, and for an object
   */
  List<Extra> ports(SortedMap<ShaderPort, IrType> known, @Nullable Shader shader) {
    Set<ShaderPort> ports = new TreeSet<>(known.keySet());
    launch.arguments().keySet().forEach(key -> ShaderPort.withKey(key).ifPresent(ports::add));
    List<Extra> extras = new ArrayList<>();
    for (ShaderPort port : ports) {
      IrType element = known.get(port);
      ArgumentSpec given = launch.arguments().get(port.key());
      ArgumentSpec spec =
          given != null ? given : zeros(port, requireNonNull(element), shader == null);
      check(port, spec, element);
      List<Shader.Field> fields =
          !port.equals(ShaderPort.RESULT)
              ? List.of()
              : shader != null
                  ? shader.result()
                  : Shaders.resultFields(
                      element(spec.type()), Parameter.Attributes.NONE, spec.location());
      extras.add(
          new Extra(
              port,
              spec.type(),
              () ->
                  new ShaderArgument.Attached(port, new Argument.Buffer(spec.toBytes()), fields)));
    }
    return extras;
  }

  /** A kernel's first constant buffer has at least its parameters. */
  private ArgumentSpec zeros(ShaderPort port, IrType element, boolean isKernel) {
    if (!port.isOutput() && !(isKernel && port.number() == 0)) {
      throw new InputException(
          launch.location(),
          "%s reads constant buffer %d, and the launch lacks it: add an argument such as '%s buffer float4[16] random'"
              .formatted(name, port.number(), port));
    }
    long size = layout.allocationSize(element);
    if (port.isOutput() && items * size > ArrayType.MAX_BYTES) {
      throw new InputException(
          launch.location(),
          "the launch has too many work-items to keep " + ShaderPort.describe(port.key()));
    }
    return new ArgumentSpec(
        ArgumentSpec.Kind.BUFFER,
        notation(element, port.isOutput() ? (int) items : 1),
        Contents.ZEROS,
        launch.location());
  }

  private void check(ShaderPort port, ArgumentSpec spec, @Nullable IrType element) {
    String problem = null;
    if (spec.kind() != ArgumentSpec.Kind.BUFFER) {
      problem = "is a buffer: write 'buffer " + spec.type() + "' and its values";
    } else if (!port.isOutput()
        && (layout.gpu() != Gpu.R600 || spec.type().size() > CONSTANT_BUFFER_BYTES)) {
      problem = "exists only on R600, and has at most " + CONSTANT_BUFFER_BYTES + " bytes";
    } else if (port.isOutput()
        && element != null
        && spec.type().size() != items * layout.allocationSize(element)) {
      problem =
          "has a %s for each of %d work-items, which is %d bytes, but the launch gives %d"
              .formatted(
                  element, items, items * layout.allocationSize(element), spec.type().size());
    }
    if (problem != null) {
      throw new InputException(spec.location(), ShaderPort.describe(port.key()) + " " + problem);
    }
  }

  private static IrType element(ArrayType type) {
    int bits = 8 * type.scalar().size();
    IrType scalar = type.scalar().isFloat() ? new IrType.FloatType(bits) : new IrType.IntType(bits);
    return type.lanes() == 1 ? scalar : new IrType.VectorType(scalar, type.lanes());
  }

  /** The type of a launch file for so many elements. A struct shows as its dwords. */
  private ArrayType notation(IrType element, int count) {
    int size = (int) layout.allocationSize(element);
    for (ScalarType scalar : ScalarType.values()) {
      var type = new ArrayType(scalar, element.lanes(), count);
      if (List.of(1, 2, 3, 4, 8, 16).contains(element.lanes()) && element(type).equals(element)) {
        return type;
      }
    }
    return size % 4 == 0
        ? new ArrayType(ScalarType.UINT, 1, size / 4 * count)
        : new ArrayType(ScalarType.UCHAR, 1, size * count);
  }

  /** The ports of an object's shader, from the bytes that a lane sends to each target. */
  static SortedMap<ShaderPort, IrType> exports(Map<String, Integer> sizes) {
    SortedMap<ShaderPort, IrType> ports = new TreeMap<>();
    sizes.forEach(
        (target, size) ->
            ShaderPort.named(target)
                .ifPresent(
                    port ->
                        ports.put(port, new IrType.VectorType(new IrType.FloatType(2 * size), 4))));
    return ports;
  }
}
