package dev.lowtide.check.inputs;

import dev.lowtide.base.Gpu;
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
import dev.lowtide.ir.WorkItemIntrinsic;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.Contents;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.Size3;
import java.math.BigInteger;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A seeded series of launches for one kernel. Some of them will be undefined. */
public final class LaunchGenerator {
  /** From the values that find the most faults to those that are defined most often. */
  private enum Style {
    EDGES,
    /** With the lowest bit set, so that no truncation of it is a divisor of zero. */
    ODD_EDGES,
    SMALL
  }

  private static final int FIRST_ELEMENTS = 1024;
  private static final int LARGEST_BUFFER = 4 << 20;
  private static final int CONSTANT_ALIGNMENT = 128;
  private static final int MOST_CONSTANTS = 4096;

  /** What the pointers to local memory share. */
  static final int LOCAL_BYTES = 16 << 10;

  /** A buffer's values repeat after so many, which is a prime. */
  private static final int PERIOD = 521;

  private static final int[] GROUP_SIZES = {64, 1, 4, 64, 16, 128, 2, 32};

  private final IrFunction kernel;
  private final DataLayout layout;
  private final ParameterUse use;
  private final Random random;
  private final @Nullable Shader shader;
  private final SortedMap<ShaderPort, IrType> ports;

  /** Whether the lanes of a shader can have inputs of their own, with no race for memory. */
  private final boolean hasLanes;

  private long elements = FIRST_ELEMENTS;
  private int made;

  public LaunchGenerator(IrFunction kernel, Gpu gpu, long seed) {
    this.kernel = kernel;
    this.layout = new DataLayout(gpu);
    this.use = new ParameterUse(kernel);
    this.shader = Shaders.of(kernel, gpu);
    this.ports = ShaderPorts.of(kernel, gpu);
    this.hasLanes =
        shader != null
            && !use.writesSharedMemory()
            && shader.inputs().stream().anyMatch(input -> input.isUsed() && !input.isScalar());
    this.random = new Random(new SplittableRandom(seed).nextLong());
  }

  /** Whether each launch has one work-item, since the kernel reads no id. */
  public boolean isSingle() {
    return use.dimensions() == 0 && !hasLanes;
  }

  /** Whether one launch can differ from another in more than its grid. */
  public boolean hasInputs() {
    return !Printf.ownParameters(kernel).isEmpty()
        || ports.keySet().stream().anyMatch(port -> !port.isOutput());
  }

  /** Makes the buffers of later launches larger. */
  public void growBuffers() {
    elements = Math.min(8 * elements, LARGEST_BUFFER);
  }

  public Launch next() {
    GridSpec grid = grid();
    Style style = made % 7 == 6 ? Style.SMALL : made % 3 == 2 ? Style.ODD_EDGES : Style.EDGES;
    made++;
    int items = (int) grid.global().product();
    NavigableMap<Integer, ArgumentSpec> arguments = new TreeMap<>();
    for (Parameter parameter : Printf.ownParameters(kernel)) {
      boolean small = use.steers(parameter) && random.nextBoolean();
      arguments.put(parameter.index(), argument(parameter, items, small ? Style.SMALL : style));
    }
    // An output starts with values too, so that a zero which is not written shows.
    ports.forEach(
        (port, element) ->
            arguments.put(
                port.key(),
                port.isOutput()
                    ? filled(ArgumentSpec.Kind.BUFFER, element, items, Style.SMALL)
                    : filled(
                        ArgumentSpec.Kind.BUFFER,
                        element,
                        (int) Math.min(elements, MOST_CONSTANTS),
                        random.nextInt(3) == 0 ? Style.SMALL : style)));
    return new Launch(
        kernel.name(), kernel.location(), kernel.name(), grid, arguments, List.of(), false, null);
  }

  /** Work-items that could not tell each other apart would only race. */
  private GridSpec grid() {
    List<Integer> required = kernel.requiredGroupSize();
    int dimensions = required.isEmpty() ? Math.max(1, use.dimensions()) : 3;
    int[] local = {1, 1, 1};
    int[] global = {1, 1, 1};
    int room = Math.min(GROUP_SIZES[made % GROUP_SIZES.length], largestGroup());
    for (int d = dimensions - 1; d >= 0; d--) {
      int share = d == 0 ? room : Math.min(room, 1 << random.nextInt(3));
      local[d] =
          !required.isEmpty()
              ? required.get(d)
              : use.reads(WorkItemIntrinsic.Kind.LOCAL_ID, d) || hasLanes ? share : 1;
      room = Math.max(1, room / Math.max(1, local[d]));
      global[d] =
          local[d] * (use.reads(WorkItemIntrinsic.Kind.GROUP_ID, d) ? 1 + random.nextInt(2) : 1);
    }
    return new GridSpec(
        dimensions,
        new Size3(global[0], global[1], global[2]),
        new Size3(local[0], local[1], local[2]),
        Size3.ZERO);
  }

  private int largestGroup() {
    Matcher range =
        Pattern.compile("\\d+, *(\\d{1,9})")
            .matcher(kernel.attributes().getOrDefault("amdgpu-flat-work-group-size", ""));
    return range.matches() ? Math.max(1, Integer.parseInt(range.group(1))) : Integer.MAX_VALUE;
  }

  private ArgumentSpec argument(Parameter parameter, int items, Style style) {
    if (shader != null && !Shaders.takesMemory(parameter.type())) {
      boolean isShared = items == 1 || shader.inputs().get(parameter.index()).isScalar();
      return filled(
          isShared ? ArgumentSpec.Kind.VALUE : ArgumentSpec.Kind.BUFFER,
          parameter.type(),
          isShared ? 1 : items,
          style);
    }
    if (ShaderPorts.constantBuffer(parameter.type(), layout.gpu()) >= 0) {
      return new ArgumentSpec(
          ArgumentSpec.Kind.VALUE,
          notation(IrType.I32, 4, 1),
          Contents.repeating(new long[] {CONSTANT_ALIGNMENT * random.nextLong(16)}),
          kernel.location());
    }
    IrType pointee = parameter.attributes().pointee();
    if (pointee != null || !(parameter.type() instanceof IrType.PointerType pointer)) {
      return filled(
          ArgumentSpec.Kind.VALUE, pointee != null ? pointee : parameter.type(), 1, style);
    }
    if (pointer.addressSpace() == AddressSpace.LOCAL) {
      long sharers =
          kernel.parameters().stream().filter(other -> other.type().equals(pointer)).count();
      var type =
          new dev.lowtide.launch.ArrayType(
              ScalarType.UINT, 4, (int) Math.max(1, LOCAL_BYTES / 16 / sharers));
      return new ArgumentSpec(ArgumentSpec.Kind.LOCAL, type, Contents.ZEROS, kernel.location());
    }
    IrType element =
        layout.allocationSize(use.element(parameter)) == 0 ? IrType.I32 : use.element(parameter);
    long count = Math.clamp(LARGEST_BUFFER / layout.allocationSize(element), 1, elements);
    return filled(ArgumentSpec.Kind.BUFFER, element, (int) count, style);
  }

  private ArgumentSpec filled(ArgumentSpec.Kind kind, IrType element, int count, Style style) {
    int size = (int) layout.allocationSize(element);
    byte[] bytes = new byte[size * count];
    int period = Math.min(count, PERIOD);
    for (int index = 0; index < period; index++) {
      fill(bytes, index * size, element, style);
    }
    for (int done = period * size; done < bytes.length; done *= 2) {
      System.arraycopy(bytes, 0, bytes, done, Math.min(done, bytes.length - done));
    }
    return new ArgumentSpec(
        kind, notation(element, size, count), _ -> bytes.clone(), kernel.location());
  }

  /** The type of a launch file that is nearest to so many elements. */
  private dev.lowtide.launch.ArrayType notation(IrType element, int size, int count) {
    IrType scalar = element.scalar();
    int bits = element.isAggregate() ? 0 : layout.bits(scalar);
    ScalarType type =
        switch (bits) {
          case 16 -> scalar instanceof IrType.FloatType ? ScalarType.HALF : ScalarType.USHORT;
          case 32 -> scalar instanceof IrType.FloatType ? ScalarType.FLOAT : ScalarType.UINT;
          case 64 -> scalar instanceof IrType.FloatType ? ScalarType.DOUBLE : ScalarType.ULONG;
          default -> ScalarType.UCHAR;
        };
    int lanes = size / type.size();
    return Integer.bitCount(lanes) == 1 && lanes <= 16
        ? new dev.lowtide.launch.ArrayType(type, lanes, count)
        : new dev.lowtide.launch.ArrayType(type, 1, lanes * count);
  }

  private void fill(byte[] bytes, int offset, IrType type, Style style) {
    if (type.isAggregate()) {
      for (int index = 0; index < type.memberCount(); index++) {
        fill(bytes, offset + (int) layout.offset(type, index), type.member(index), style);
      }
      return;
    }
    BigInteger number = BigInteger.ZERO;
    int bits = layout.bits(type.scalar());
    for (int lane = 0; lane < type.lanes(); lane++) {
      number = number.shiftLeft(bits).or(scalar(type.scalar(), bits, style));
    }
    EdgeValues.write(bytes, offset, (int) layout.storeSize(type), number);
  }

  private BigInteger scalar(IrType type, int bits, Style style) {
    if (type instanceof IrType.FloatType) {
      long real =
          style == Style.SMALL
              ? EdgeValues.encode(random.nextInt(1, 65) / 4.0, bits)
              : EdgeValues.real(random, bits);
      return BigInteger.valueOf(real >>> 1).shiftLeft(1).add(BigInteger.valueOf(real & 1));
    }
    if (style == Style.SMALL && bits > 5) {
      return BigInteger.valueOf(1 + random.nextInt(random.nextBoolean() ? 3 : 24));
    }
    BigInteger number = EdgeValues.integer(random, bits);
    return style == Style.ODD_EDGES && bits > 1 ? number.setBit(0) : number;
  }
}
