package dev.lowtide.check.inputs;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrType;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.ScalarType;
import dev.lowtide.launch.Size3;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;

/** Makes the values of one argument, all from one seed and in one style. */
final class Filler {
  /** From the values that find the most faults to those that are defined most often. */
  enum Style {
    EDGES,
    /** With the lowest bit set, so that no truncation of it is a divisor of zero. */
    ODD_EDGES,
    /** The constants that the kernel compares with, or their neighbours. */
    NEAR_HINTS,
    HINTS,
    /** From -4 to 11, so that values are often equal. */
    CLOSE,
    SMALL,
    /** As a host would give them: sizes that fit the grid, indices within it, and mild floats. */
    FITTING,

    /** The same, but a buffer of integers counts up, as a permutation or the starts of rows may. */
    ASCENDING;

    /** Whether a kernel that goes out of bounds with these only needs larger buffers. */
    boolean isTame() {
      return compareTo(HINTS) >= 0 && this != CLOSE;
    }
  }

  /** A buffer's values repeat after so many, which is a prime. */
  private static final int PERIOD = 521;

  private static final int LONGEST_ASCENT = 4096;

  private final DataLayout layout;
  private final SourceLocation location;
  private final GridSpec grid;
  private final Style style;
  private final List<Number> hints;
  private final Random random;
  private boolean isBuffer;
  private int position;
  private int alignmentBits;

  Filler(
      DataLayout layout,
      SourceLocation location,
      GridSpec grid,
      Style style,
      List<Number> hints,
      long seed) {
    this.layout = layout;
    this.location = location;
    this.grid = grid;
    this.style = style;
    this.hints = hints;
    this.random = new Random(seed);
  }

  /** Makes the integers multiples of 8, if they are offsets that must be aligned. */
  Filler aligning(boolean areOffsets) {
    alignmentBits = areOffsets ? 3 : 0;
    return this;
  }

  ArgumentSpec value(IrType type) {
    return filled(ArgumentSpec.Kind.VALUE, type, 1);
  }

  ArgumentSpec buffer(IrType element, int count) {
    isBuffer = true;
    return filled(ArgumentSpec.Kind.BUFFER, element, count);
  }

  private ArgumentSpec filled(ArgumentSpec.Kind kind, IrType element, int count) {
    int size = (int) layout.allocationSize(element);
    byte[] bytes = new byte[size * count];
    int period = Math.min(count, style == Style.ASCENDING ? LONGEST_ASCENT : PERIOD);
    for (position = 0; position < period; position++) {
      fill(bytes, position * size, element);
    }
    for (int done = period * size; done < bytes.length; done *= 2) {
      System.arraycopy(bytes, 0, bytes, done, Math.min(done, bytes.length - done));
    }
    return new ArgumentSpec(kind, notation(element, size, count), _ -> bytes.clone(), location);
  }

  /** The type of a launch file that is nearest to so many elements. */
  private ArrayType notation(IrType element, int size, int count) {
    IrType scalar = element.scalar();
    int bits = element.isAggregate() ? 0 : layout.bits(scalar);
    ScalarType type =
        switch (bits) {
          case 16 -> scalar.equals(IrType.HALF) ? ScalarType.HALF : ScalarType.USHORT;
          case 32 -> scalar instanceof IrType.FloatType ? ScalarType.FLOAT : ScalarType.UINT;
          case 64 -> scalar instanceof IrType.FloatType ? ScalarType.DOUBLE : ScalarType.ULONG;
          default -> ScalarType.UCHAR;
        };
    int lanes = size / type.size();
    return Integer.bitCount(lanes) == 1 && lanes <= 16
        ? new ArrayType(type, lanes, count)
        : new ArrayType(type, 1, lanes * count);
  }

  private void fill(byte[] bytes, int offset, IrType type) {
    if (type.isAggregate()) {
      for (int index = 0; index < type.memberCount(); index++) {
        fill(bytes, offset + (int) layout.offset(type, index), type.member(index));
      }
      return;
    }
    BigInteger number = BigInteger.ZERO;
    int bits = layout.bits(type.scalar());
    BigInteger mask = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
    for (int lane = 0; lane < type.lanes(); lane++) {
      BigInteger scalar =
          type.scalar() instanceof IrType.FloatType real
              ? BigInteger.valueOf(real.isBrain() ? real(32) >>> 16 : real(bits))
              : integer(bits).shiftLeft(alignmentBits);
      number = number.shiftLeft(bits).or(scalar.and(mask));
    }
    EdgeValues.write(bytes, offset, (int) layout.storeSize(type), number);
  }

  /** In a buffer, a quarter of the values are no hints. */
  private boolean takesHint() {
    return (style == Style.HINTS || style == Style.NEAR_HINTS)
        && !hints.isEmpty()
        && (!isBuffer || random.nextInt(4) > 0);
  }

  private Number hint() {
    return hints.get(random.nextInt(hints.size()));
  }

  private int nearness() {
    return style == Style.NEAR_HINTS ? random.nextInt(3) - 1 : 0;
  }

  private long real(int bits) {
    if (takesHint()) {
      double hint = hint().doubleValue();
      long exact = EdgeValues.encode(hint, bits);
      long near = exact + nearness();
      return Double.isFinite(EdgeValues.decode(near, bits)) ? near : exact;
    }
    return switch (style) {
      case EDGES, ODD_EDGES, NEAR_HINTS -> EdgeValues.real(random, bits);
      case CLOSE -> EdgeValues.encode(random.nextInt(-4, 12) / 2.0, bits);
      case SMALL -> EdgeValues.encode(random.nextInt(1, 65) / 4.0, bits);
      case HINTS, FITTING, ASCENDING ->
          EdgeValues.encode(random.nextDouble(isBuffer ? -2 : 0, 2), bits);
    };
  }

  private BigInteger integer(int bits) {
    if (takesHint()) {
      BigInteger hint = whole(hint());
      // Compiled code compares a wide integer in halves.
      boolean joins = style == Style.NEAR_HINTS && bits > 32 && random.nextInt(3) == 0;
      return joins
          ? whole(hint()).shiftLeft(32).add(BigInteger.valueOf(hint.longValue() & 0xffffffffL))
          : hint.add(BigInteger.valueOf(nearness()));
    }
    if (bits <= 5) {
      return new BigInteger(bits, random);
    }
    return switch (style) {
      case EDGES, NEAR_HINTS -> EdgeValues.integer(random, bits);
      case ODD_EDGES -> EdgeValues.integer(random, bits).setBit(0);
      case CLOSE -> BigInteger.valueOf(random.nextInt(-4, 12));
      case SMALL -> BigInteger.valueOf(1 + random.nextInt(random.nextBoolean() ? 3 : 24));
      case HINTS, FITTING -> BigInteger.valueOf(fitting());
      case ASCENDING -> BigInteger.valueOf(isBuffer ? position : fitting());
    };
  }

  private static BigInteger whole(Number number) {
    return number instanceof BigInteger integer ? integer : BigInteger.valueOf(number.longValue());
  }

  private long fitting() {
    Size3 global = grid.global();
    Size3 local = grid.local();
    if (isBuffer) {
      return random.nextLong(Math.max(2, global.product()));
    }
    return switch (random.nextInt(12)) {
      case 0 -> global.product();
      case 1 -> global.get(random.nextInt(grid.dimensions()));
      case 2 -> local == null ? 1 : local.x();
      case 3 -> Math.max(1, global.x() - 1 - random.nextInt(3));
      case 4 -> 1L << random.nextInt(7);
      // A matrix may have a border around the grid, or the grid may cover only a part of it.
      case 5 -> global.x() + (local == null || random.nextBoolean() ? 2 : local.x());
      case 6 -> 2L * global.x();
      default -> global.x();
    };
  }
}
