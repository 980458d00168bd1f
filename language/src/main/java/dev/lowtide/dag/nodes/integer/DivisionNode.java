package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** A quotient or remainder, rounded toward zero. Division by zero gives junk. */
public abstract class DivisionNode extends IntegerBinaryNode {
  public abstract boolean isSigned();

  public abstract boolean isRemainder();

  @Override
  protected final Extension extension() {
    return Extension.of(isSigned());
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return y.is(0)
        .choose(open, isRemainder() ? x.remainder(isSigned(), y) : x.divide(isSigned(), y));
  }

  public final boolean hasConstantDivisor() {
    return y().isConstant() && !y().is(0);
  }

  /** This operation on operands that are zero-extended, or were signed and are not negative. */
  final Value unsigned(Builder b, Value x, Value y) {
    return isRemainder() ? b.remainder(false, x, y) : b.divide(false, x, y);
  }

  @Rule(
      name = "division.non-negative",
      identity = "on operands that are not negative, signed and unsigned division agree")
  final @Nullable Value nonNegative(Builder b) {
    return isSigned() && x().knownBits().isNonNegative() && y().knownBits().isNonNegative()
        ? unsigned(b, x(), y())
        : null;
  }

  /** A signed dividend must have a bit to spare, since -2^31 / -1 does not fit 32 bits. */
  @Rule(name = "division.narrow", identity = "a 64-bit division of 32-bit operands is a 32-bit one")
  final @Nullable Value narrowOperands(Builder b) {
    boolean fits =
        isSigned()
            ? x().fitsSigned(31) && y().fitsSigned(32)
            : x().fitsUnsigned(32) && y().fitsUnsigned(32);
    if (type() != ValueType.I64 || !fits) {
      return null;
    }
    return b.resize(
        extension(), again(b, ValueType.I32, x -> b.truncate(x, ValueType.I32)), type());
  }

  @Rule(
      on = Request.EXPAND,
      name = "division.sign-fix",
      identity =
          "divide the magnitudes; the quotient has the sign of x ^ y, the remainder that of x")
  final @Nullable Value fixSigns(Builder b) {
    if (!isSigned() || hasConstantDivisor()) {
      return null;
    }
    Value signX = b.signMask(x());
    Value signY = b.signMask(y());
    Value magnitude = unsigned(b, negateIf(b, x(), signX), negateIf(b, y(), signY));
    return negateIf(b, magnitude, isRemainder() ? signX : b.xor(signX, signY));
  }

  private static Value negateIf(Builder b, Value x, Value mask) {
    return b.subtract(b.xor(x, mask), mask);
  }

  @Rule(on = Request.EXPAND, name = "remainder.by-constant", identity = "x % c = x - x / c * c")
  final @Nullable Value remainderByConstant(Builder b) {
    return isRemainder() && hasConstantDivisor()
        ? b.subtract(x(), b.multiply(b.divide(isSigned(), x(), y()), y()))
        : null;
  }

  @Rule(on = Request.EXPAND, name = "division.by-zero", identity = "no defined run divides by zero")
  final @Nullable Value byZero(Builder b) {
    return y().is(0) ? b.undefined(type()) : null;
  }
}
