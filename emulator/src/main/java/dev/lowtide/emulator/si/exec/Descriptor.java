package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.expression.Expression;
import org.jspecify.annotations.Nullable;

/** A buffer's resource descriptor: four SGPRs that say where it is and how it is laid out. */
record Descriptor(int first) {
  /**
   * The first half of the descriptor of scratch memory, in which the 64 lanes' elements lie side by
   * side.
   */
  static long scratchLow(long base) {
    return base | 1L << 63;
  }

  /** The second half. The format is that of a 32-bit float. */
  static long scratchHigh(int elementSizeCode) {
    return 0xffffffffL | 0x27facL << 32 | (long) elementSizeCode << 51 | 3L << 53 | 1L << 55;
  }

  private Expression field(int word, int start, int width) {
    return Expression.scalar(first + word).lshr(start).and((1L << width) - 1);
  }

  /** Addresses wrap at 48 bits, and llc counts on it: it puts negative offsets here. */
  Expression base() {
    return Expression.pair(first).shl(16).ashr(16);
  }

  Expression stride() {
    return field(1, 16, 14);
  }

  Expression isSwizzled() {
    return field(1, 31, 1).ne(0);
  }

  Expression records() {
    return field(2, 0, 32);
  }

  /**
   * Which component, from 4, or which constant, 0 or 1, a formatted access gives as its {@code
   * index}th.
   */
  Expression selector(int index) {
    return field(3, 3 * index, 3);
  }

  Expression numberFormat() {
    return field(3, 12, 3);
  }

  Expression dataFormat() {
    return field(3, 15, 4);
  }

  /** The data format 0 says that there is no buffer. */
  Expression isBound() {
    return dataFormat().ne(0);
  }

  Expression elementSize() {
    return Expression.of(2).shl(field(3, 19, 2));
  }

  private Expression addsLane() {
    return field(3, 23, 1).ne(0);
  }

  /**
   * The address of a record's byte. An access that is out of range reads zero or is dropped, and
   * that is no fault. All are out of range unless {@code isBound}.
   */
  Address locate(
      @Nullable Expression given, Expression offset, Expression scalarOffset, Expression isBound) {
    Expression index = given == null ? Expression.ZERO : given;
    Expression record = addsLane().select(index.plus(Expression.LANE), index);
    Expression start = base().plus(scalarOffset.zeroExtend());
    Expression linear = record.times(stride()).plus(offset).zeroExtend();
    Expression room =
        scalarOffset.below(records()).select(records().minus(scalarOffset), Expression.ZERO);
    Expression inRecord =
        offset.below(stride()).or(given == null ? addsLane().not() : Expression.FALSE);
    Expression inRange =
        stride().eq(0).select(offset.below(room), record.below(records()).and(inRecord));
    // Scratch has no range of its own to speak of, so an overrun there is left to fault.
    Expression isScratch = addsLane().and(records().eq(-1));
    return new Address(
        start.plus(isSwizzled().select(swizzled(record, offset), linear)),
        isScratch.or(isBound.and(inRange)));
  }

  private Expression swizzled(Expression record, Expression offset) {
    Expression indexBits = field(3, 21, 2).plus(3);
    Expression withinElement = offset.and(elementSize().minus(1));
    Expression withinBlock = record.and(Bits.fieldMask(indexBits, Expression.ZERO));
    Expression block =
        record.lshr(indexBits).zeroExtend().times(stride().shl(indexBits).zeroExtend());
    return block
        .plus(offset.minus(withinElement).zeroExtend().shl(indexBits))
        .plus(withinBlock.times(elementSize()).plus(withinElement).zeroExtend());
  }
}
