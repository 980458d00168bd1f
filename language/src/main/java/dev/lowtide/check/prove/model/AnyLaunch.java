package dev.lowtide.check.prove.model;

import dev.lowtide.base.Gpu;
import dev.lowtide.check.inputs.Pins;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Parameter;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.HostBuffer;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Simplifier;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Every launch of a kernel that agrees with what the user has pinned, as the ABI lays it out. */
public final class AnyLaunch {
  /** Every buffer starts at a multiple of this. */
  public static final int BUFFER_ALIGNMENT = 256;

  /** And no buffer starts below this. */
  public static final int LOWEST_ADDRESS = 1 << 16;

  private static final int ADDRESS_BITS = 47;
  private static final int MOST_PINNED_BYTES = 4096;

  /** R600's arguments come after the three counts, global sizes and local sizes. */
  private static final int R600_HEADER = 36;

  /** The number of dimensions, and the three offsets. */
  private static final int IMPLICIT_BYTES = 16;

  private final Simplifier simplifier = new Simplifier();
  private final IrFunction kernel;
  private final DataLayout layout;
  private final Deadline deadline;
  private final Unrolling unrolling;
  private final AnyGrid grid;
  private final List<Integer> offsets = new ArrayList<>();
  private final NavigableMap<Integer, Area> buffers = new TreeMap<>();
  private final List<Bits> facts = new ArrayList<>();
  private final Area arguments;
  private final Area packet;
  private final int implicitOffset;

  /**
   * @param statedBytes how large the machine code says that its arguments are
   */
  public AnyLaunch(
      IrFunction kernel,
      Gpu gpu,
      AnyGrid grid,
      Pins pins,
      int statedBytes,
      Deadline deadline,
      Unrolling unrolling) {
    this.kernel = kernel;
    this.layout = new DataLayout(gpu);
    this.grid = grid;
    this.deadline = deadline;
    this.unrolling = unrolling;
    long end = 0;
    for (Parameter parameter : kernel.parameters()) {
      IrType type = storedType(parameter);
      int stated =
          parameter.attributes().pointee() == null ? 0 : parameter.attributes().alignment();
      end = DataLayout.alignUp(end, stated != 0 ? stated : layout.alignment(type));
      offsets.add(firstOffset() + Math.toIntExact(end));
      end += layout.allocationSize(type);
    }
    implicitOffset = firstOffset() + Math.toIntExact(DataLayout.alignUp(end, 4));
    long size =
        DataLayout.alignUp(
            Math.max(implicitOffset + IMPLICIT_BYTES, statedBytes), gpu == Gpu.SI ? 64 : 256);
    Bits base = gpu == Gpu.SI ? anyAddress() : Bits.of(Integer.SIZE, 0);
    arguments = new Area("the arguments", base, base.constant(size), BUFFER_ALIGNMENT, false);
    packet = new Area("the dispatch packet", anyAddress(), base.constant(64), 64, false);
    for (AnyGrid.Axis axis : grid.axes()) {
      for (Bits count : List.of(axis.groupId(), axis.groups())) {
        simplifier.assumeAtMost(
            count.resize(false, Long.SIZE).multiply(axis.localSize().resize(false, Long.SIZE)),
            Integer.MAX_VALUE);
      }
    }
    placeGrid();
    kernel.parameters().forEach(parameter -> place(parameter, pins));
    facts.addAll(grid.facts());
  }

  /** What the block of arguments holds for a parameter. */
  private static IrType storedType(Parameter parameter) {
    return Objects.requireNonNullElse(parameter.attributes().pointee(), parameter.type());
  }

  private Bits anyAddress() {
    int width = layout.gpu().pointerBits(AddressSpace.GLOBAL);
    int zeros = Integer.numberOfTrailingZeros(BUFFER_ALIGNMENT);
    Bits high = Bits.variable(Math.min(width, ADDRESS_BITS) - zeros);
    return simplifier.of(high.above(Bits.of(zeros, 0)).resize(false, width));
  }

  private void placeGrid() {
    arguments.put(implicitOffset, grid.dimensions());
    packet.put(2, grid.dimensions().field(0, Short.SIZE));
    packet.put(10, new byte[2]);
    for (int d = 0; d < 3; d++) {
      AnyGrid.Axis axis = grid.axes().get(d);
      arguments.put(implicitOffset + 4 + 4 * d, axis.offset());
      packet.put(4 + 2 * d, axis.localSize().field(0, Short.SIZE));
      packet.put(12 + 4 * d, axis.globalSize());
      if (layout.gpu() == Gpu.R600) {
        arguments.put(4 * d, axis.groups());
        arguments.put(12 + 4 * d, axis.globalSize());
        arguments.put(24 + 4 * d, axis.localSize());
      }
    }
  }

  private void place(Parameter parameter, Pins pins) {
    ArgumentSpec pin = pins.arguments().get(parameter.index());
    if (!isBuffer(parameter)) {
      if (pin != null && pin.kind() == ArgumentSpec.Kind.VALUE) {
        arguments.put(offsetOf(parameter), pin.toBytes());
      }
      return;
    }
    if (HostBuffer.original(new TreeMap<>(pins.arguments()), parameter.index()).isPresent()) {
      throw NotProvable.noTerm("two arguments that are the same buffer");
    }
    Bits base = anyAddress();
    Bits size = Bits.variable(Integer.SIZE - 1).resize(false, base.width());
    if (pin != null) {
      boolean isNull = pin.kind() == ArgumentSpec.Kind.NULL;
      base = isNull ? base.constant(0) : base;
      size = base.constant(isNull ? 0 : pin.type().size());
    }
    var buffer = new Area("the buffer " + parameter, base, size, BUFFER_ALIGNMENT, true);
    if (pin != null
        && pin.kind() == ArgumentSpec.Kind.BUFFER
        && pin.type().size() <= MOST_PINNED_BYTES) {
      buffer.put(0, pin.toBytes());
    }
    facts.add(size.is(0).or(base.isBelow(LOWEST_ADDRESS).not()));
    // The whole buffer has addresses, and not only its start.
    facts.add(
        base.resize(false, Long.SIZE)
            .add(size.resize(false, Long.SIZE))
            .isBelow(1L << Math.min(base.width(), ADDRESS_BITS)));
    for (Area other : buffers.values()) {
      facts.add(endsBefore(buffer, other).or(endsBefore(other, buffer)));
    }
    buffers.put(parameter.index(), buffer);
    arguments.put(offsetOf(parameter), base);
  }

  private static Bits endsBefore(Area first, Area second) {
    return second.base().isLessThan(false, first.base().add(first.size())).not();
  }

  private static boolean isBuffer(Parameter parameter) {
    return parameter.attributes().pointee() == null && isGlobal(parameter.type());
  }

  /** Whether a type is a pointer that a buffer can be given for. */
  public static boolean isGlobal(IrType type) {
    return type instanceof IrType.PointerType(int space)
        && (space == AddressSpace.FLAT
            || space == AddressSpace.GLOBAL
            || space == AddressSpace.CONSTANT);
  }

  /** The one that all terms of the proof go through. */
  public Simplifier simplifier() {
    return simplifier;
  }

  public Deadline deadline() {
    return deadline;
  }

  public Unrolling unrolling() {
    return unrolling;
  }

  public IrFunction kernel() {
    return kernel;
  }

  public DataLayout layout() {
    return layout;
  }

  public AnyGrid grid() {
    return grid;
  }

  /** By the index of their parameter. */
  public NavigableMap<Integer, Area> buffers() {
    return buffers;
  }

  public Area arguments() {
    return arguments;
  }

  /** SI's dispatch packet. */
  public Area packet() {
    return packet;
  }

  /** Where the kernel's own arguments start in {@link #arguments}. */
  public int firstOffset() {
    return layout.gpu() == Gpu.R600 ? R600_HEADER : 0;
  }

  public int offsetOf(Parameter parameter) {
    return offsets.get(parameter.index());
  }

  /** Where the implicit arguments start. */
  public int implicitOffset() {
    return implicitOffset;
  }

  /** Truths that hold in every launch. */
  public List<Bits> facts() {
    return facts;
  }

  /** Memory as a work-item finds it. */
  public Journal newMemory() {
    return new Journal(simplifier, (region, index) -> region.first(index, simplifier));
  }
}
