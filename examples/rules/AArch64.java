package example;

import dev.lowtide.rules.ConstantChoice;
import dev.lowtide.rules.Op;
import dev.lowtide.rules.Term;
import java.util.OptionalLong;

/**
 * AArch64's logical immediates. One is a rotated run of ones in a field of 2, 4, 8, 16, 32 or 64
 * bits, repeated to fill the register.
 *
 * <pre>lowtide check examples/rules/masks.ll --rules examples/rules/AArch64.java</pre>
 */
public final class AArch64 {
  private AArch64() {}

  @ConstantChoice(
      name = "aarch64.logical-immediate",
      on = {Op.AND, Op.OR, Op.XOR},
      identity = "bits that are not demanded may be filled so as to make a logical immediate")
  static OptionalLong logicalImmediate(Term t) {
    if (t.bits() != 32 && t.bits() != 64) {
      return OptionalLong.empty();
    }
    long constant = t.operand(1).number().orElseThrow().longValue();
    long ones = constant & t.demandedBits();
    long zeros = ~constant & t.demandedBits();
    // The compiler removes an operation whose constant may be all zeros or all ones.
    if (ones == 0 || zeros == 0) {
      return OptionalLong.empty();
    }
    // Each step lays the halves of the field over each other, for as long as they agree.
    for (int size = t.bits(); size >= 2 && (ones & zeros) == 0; size /= 2) {
      long field = filled(ones, zeros, size);
      if (Long.bitCount(field ^ rotated(field, size)) == 2) {
        return OptionalLong.of(field * Long.divideUnsigned(-1L, low(size)));
      }
      ones = (ones | ones >>> size / 2) & low(size / 2);
      zeros = (zeros | zeros >>> size / 2) & low(size / 2);
    }
    return OptionalLong.empty();
  }

  /** Gives each free bit the value of the one below it, cyclically, which makes the fewest runs. */
  private static long filled(long ones, long zeros, int size) {
    long field = ones;
    for (int step = 1; step < size; step++) {
      field |= rotated(field, size) & ~zeros;
    }
    return field;
  }

  private static long rotated(long field, int size) {
    return (field << 1 | field >>> (size - 1)) & low(size);
  }

  private static long low(int count) {
    return -1L >>> (64 - count);
  }
}
