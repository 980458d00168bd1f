package dev.lowtide.reference;

import dev.lowtide.ir.Flags;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What SI's steps of a division mean. {@code div.scale} keeps the operands of a division away from
 * the ends of the exponent's range, and says whether that changes the quotient; {@code div.fmas}
 * then changes it back as it rounds for the last time.
 */
final class DivisionSteps {
  /** By what power of two each operand of a division is scaled. */
  private record Scaling(int numerator, int denominator) {}

  private DivisionSteps() {}

  /** Emits the call, or gives null if {@code name} is none of these. */
  static @Nullable List<Scalar> translate(Assembler a, String name, List<List<Scalar>> operands) {
    if (!name.equals("amdgcn.div.scale") && !name.equals("amdgcn.div.fmas")) {
      return null;
    }
    a.requireSi();
    List<Scalar> x = operands.stream().map(List::getFirst).toList();
    return name.endsWith("scale")
        ? scale(a, x, Intrinsics.immediate(a, 2) != 0)
        : List.of(finish(a, x));
  }

  private static List<Scalar> scale(Assembler a, List<Scalar> x, boolean ofNumerator) {
    List<Scalar> both =
        x.stream().limit(2).map(real -> a.real(FloatFunction.CONVERT, Flags.NONE, real)).toList();
    Scalar scaled =
        a.integer(
            c -> {
              FloatFormat format = FloatFormat.of(c.bits());
              double value = real(c, ofNumerator ? 0 : 1);
              int power = ofNumerator ? scaling(c).numerator() : scaling(c).denominator();
              boolean hasZero = real(c, 0) == 0 || real(c, 1) == 0;
              return BigInteger.valueOf(
                  format.encode(hasZero ? Double.NaN : Math.scalb(value, power)));
            },
            x.getFirst().bits(),
            both);
    Scalar changes =
        a.integer(
            c ->
                scaling(c).numerator() == scaling(c).denominator()
                    ? BigInteger.ZERO
                    : BigInteger.ONE,
            1,
            both);
    return List.of(a.real(FloatFunction.CONVERT, Flags.NONE, scaled), changes);
  }

  /**
   * The cases of the ISA manual. Where both the reciprocal and the quotient are tiny, it scales the
   * denominator up, which would overflow; the sign of that power is taken for a misprint.
   */
  private static Scaling scaling(Calculation c) {
    FloatFormat format = FloatFormat.of(c.bits());
    int step = step(c);
    double numerator = Math.abs(real(c, 0));
    double denominator = Math.abs(real(c, 1));
    if (numerator == 0 || denominator == 0) {
      return new Scaling(0, 0);
    }
    int digits = Long.bitCount(format.fractionMask());
    long above = c.unsigned(0).clearBit(c.bits() - 1).longValue() >> digits;
    long below = c.unsigned(1).clearBit(c.bits() - 1).longValue() >> digits;
    if (above - below >= (c.bits() == Long.SIZE ? 768 : 96)) {
      return new Scaling(0, step);
    }
    boolean hasTinyQuotient = numerator / format.smallestNormal() < denominator;
    if (denominator > 1 / format.smallestNormal()) {
      return new Scaling(hasTinyQuotient ? 0 : -step, -step);
    }
    if (hasTinyQuotient) {
      return new Scaling(step, 0);
    }
    boolean isTiny = below == 0 || above <= digits + 1;
    return isTiny ? new Scaling(step, step) : new Scaling(0, 0);
  }

  /** A quotient of at least 1 was scaled down, and a smaller one up. Denormal inputs count. */
  private static Scalar finish(Assembler a, List<Scalar> x) {
    Scalar sum =
        a.integer(
            c -> {
              FloatFormat format = FloatFormat.of(c.bits());
              double plain =
                  format.round(format.fusedMultiplyAdd(real(c, 0), real(c, 1), real(c, 2)));
              boolean isScaled = c.unsigned(3).testBit(0) && plain != 0 && Double.isFinite(plain);
              return BigInteger.valueOf(format.encode(isScaled ? scaledBack(c, plain) : plain));
            },
            a.resultBits(),
            x);
    return a.real(FloatFunction.CONVERT, Flags.NONE, sum);
  }

  private static double scaledBack(Calculation c, double plain) {
    BigDecimal factor = BigDecimal.TWO.pow(step(c));
    BigDecimal sum =
        new BigDecimal(real(c, 0))
            .multiply(new BigDecimal(real(c, 1)))
            .add(new BigDecimal(real(c, 2)));
    BigDecimal exact = Math.abs(real(c, 2)) < 1 ? sum.divide(factor) : sum.multiply(factor);
    return Math.copySign(c.bits() == Long.SIZE ? exact.doubleValue() : exact.floatValue(), plain);
  }

  private static int step(Calculation c) {
    return 2 * c.bits();
  }

  private static double real(Calculation c, int operand) {
    return FloatFormat.of(c.bits()).decode(c.unsigned(operand).longValue());
  }
}
