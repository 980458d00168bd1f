package dev.lowtide.reference;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.KernelFault;
import dev.lowtide.ir.BufferAccess;
import dev.lowtide.ir.BufferFormat;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A load or a store that converts between the components of a {@link BufferFormat} and registers.
 *
 * @param source the plain load or store that it stands for
 * @param lanes the registers that it reads or writes
 * @param element four registers for the dwords of the element in memory
 */
record FormattedAccess(
    Instruction source, BufferOperations.Locate locate, List<Scalar> lanes, List<Scalar> element)
    implements Step {
  /**
   * The sources disagree on a fourth component that a format lacks, and say nothing of a store's.
   */
  private static final Doubt UNSETTLED = new Doubt.OpenBits(Latitude.ANSWER);

  static List<Scalar> translate(Assembler a, BufferOperations.Locate locate, List<Scalar> stored) {
    BufferAccess access = locate.access();
    List<Scalar> lanes = access.writes() ? stored : Shapes.build(access.type(), _ -> a.fresh(32));
    Instruction source =
        a.into(List.of(), access.operation(), a.source().type(), a.source().operands()).source();
    a.emit(
        new FormattedAccess(
            source, locate, lanes, Stream.generate(() -> a.fresh(32)).limit(4).toList()));
    return access.writes() ? List.of() : lanes;
  }

  @Override
  public void run(WorkItem item) {
    BufferFormat format = locate.format(item);
    boolean writes = locate.access().writes();
    boolean isInRange = item.bits(locate.isInRange().slot()) != 0;
    if (writes) {
      pack(item, format);
    }
    int piece = Math.min(format.bytes(), Integer.BYTES);
    for (int at = 0; at < format.bytes() && isInRange; at += piece) {
      var place = new Place(source, locate.pointer().slot(), at, piece);
      int slot = element.get(at / Integer.BYTES).slot();
      (writes
              ? new MemorySteps.Write(place, slot, 8 * piece)
              : new MemorySteps.Read(place, slot, 8 * piece))
          .run(item);
    }
    for (int lane = 0; lane < lanes.size() && !writes; lane++) {
      int selector = locate.selector(item, lane);
      int slot = lanes.get(lane).slot();
      boolean lacksAlpha = isInRange && selector == 7 && format.components() < 4;
      if (selector == 1 || lacksAlpha) {
        item.set(slot, format.givesIntegers() ? 1 : single(1), lacksAlpha ? UNSETTLED : null);
      } else if (isInRange && selector >= 4 && selector - 4 < format.components()) {
        unpack(item, format, selector - 4, slot);
      } else {
        item.set(slot, 0, selector == 2 || selector == 3 ? UNSETTLED : null);
      }
    }
  }

  private void unpack(WorkItem item, BufferFormat format, int component, int result) {
    int dword = element.get(format.start(component) / Integer.SIZE).slot();
    int first = format.start(component) % Integer.SIZE;
    int width = format.width(component);
    if (width == Integer.SIZE) {
      item.set(result, item.bits(dword), item.doubt(dword));
      return;
    }
    long steps = Bits.mask(width);
    long unsigned = item.bits(dword) >> first & steps;
    long signed = Bits.signed(unsigned, width);
    long half = format.hasSmallFloats() ? unsigned << (Short.SIZE - 1 - width) : unsigned;
    long value =
        switch (format.numbers()) {
          case UNORM -> single(unsigned / (double) steps);
          case SNORM -> single(Math.max(signed / (double) Bits.mask(width - 1), -1));
          case USCALED -> single((double) unsigned);
          case SSCALED -> single((double) signed);
          case UINT -> unsigned;
          case SINT -> signed & Bits.mask(Integer.SIZE);
          case SNORM_OGL -> single((signed + 0.5) / (steps / 2.0));
          case FLOAT -> single(FloatFormat.HALF.decode(half));
        };
    Doubt given =
        (Doubt.maskOf(item.doubt(dword)) >> first & steps) == 0 ? null : item.doubt(dword);
    item.set(result, value, Doubt.mix(given, latitude(item, format, half)));
  }

  private void pack(WorkItem item, BufferFormat format) {
    element.forEach(dword -> item.set(dword.slot(), 0));
    for (int component = 0; component < format.components(); component++) {
      boolean isGiven = component < lanes.size();
      if (isGiven && locate.selector(item, component) != 4 + component) {
        throw item.fault(
            KernelFault.Kind.UNSUPPORTED,
            source,
            "unsupported: a store whose descriptor reorders the components");
      }
      int dword = element.get(format.start(component) / Integer.SIZE).slot();
      int first = format.start(component) % Integer.SIZE;
      int width = format.width(component);
      long bits = isGiven ? item.bits(lanes.get(component).slot()) : 0;
      Doubt doubt = isGiven ? item.doubt(lanes.get(component).slot()) : UNSETTLED;
      if (width == Integer.SIZE) {
        item.set(dword, bits, doubt);
        continue;
      }
      long field = narrowed(format.numbers(), bits, width);
      doubt = Doubt.mix(doubt, latitude(item, format, field));
      long open = Doubt.maskOf(item.doubt(dword)) | (doubt == null ? 0 : Bits.mask(width) << first);
      item.set(
          dword,
          item.bits(dword) | field << first,
          Doubt.restrict(Doubt.mix(item.doubt(dword), doubt), open));
    }
  }

  /** The nearest value that a component can hold. A NaN becomes 0, unless it is a half. */
  static long narrowed(BufferFormat.Numbers numbers, long register, int width) {
    double real = FloatFormat.SINGLE.decode(register);
    long largest = Bits.mask(width - 1);
    long value =
        switch (numbers) {
          case UNORM -> (long) Math.rint(Math.clamp(real, 0, 1) * Bits.mask(width));
          case SNORM -> (long) Math.rint(Math.clamp(real, -1, 1) * largest);
          case UINT -> Math.min(register, Bits.mask(width));
          case SINT -> Math.clamp(Bits.signed(register, Integer.SIZE), -largest - 1, largest);
          default -> FloatFormat.HALF.encode(real);
        };
    return value & Bits.mask(width);
  }

  /** What the conversion of a half leaves open. */
  private static @Nullable Doubt latitude(WorkItem item, BufferFormat format, long field) {
    if (format.numbers() != BufferFormat.Numbers.FLOAT) {
      return null;
    }
    double half = FloatFormat.HALF.decode(field);
    boolean mayFlush =
        item.dispatch().translation().kernelFunction().denormalMode(IrType.HALF, Gpu.SI).flushes();
    return Double.isNaN(half)
        ? new Doubt.OpenBits(Latitude.NAN_BITS)
        : mayFlush && FloatFormat.HALF.flush(half) != half
            ? new Doubt.OpenBits(Latitude.DENORMAL)
            : null;
  }

  private static long single(double value) {
    return FloatFormat.SINGLE.encode(value);
  }
}
