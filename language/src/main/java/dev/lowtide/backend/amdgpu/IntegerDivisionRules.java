package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.floating.Rounding;
import dev.lowtide.dag.nodes.integer.DivisionNode;
import org.jspecify.annotations.Nullable;

/**
 * Integer division from the float reciprocal. Below, u is 2^-24: a conversion or a product is off
 * by at most u, and the reciprocal, which may be either neighbour of the exact value, by 2u.
 */
public final class IntegerDivisionRules {
  /** Below this many bits, 13u of a dividend is less than 1. */
  private static final int SMALL_DIVIDEND_BITS = 20;

  private IntegerDivisionRules() {}

  private static boolean isSmall(DivisionNode node) {
    return node.type() == ValueType.I32
        && (node.isSigned()
            ? node.x().fitsSigned(SMALL_DIVIDEND_BITS)
            : node.x().fitsUnsigned(SMALL_DIVIDEND_BITS));
  }

  /**
   * Raising the estimate by 8u puts it between 3u and 13u above x / y: never below a whole
   * quotient, and short of (x + 1) / y. Sign bits do not make an unsigned dividend small.
   */
  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.divide-small",
      identity = "for a small x, x / y is x * rcp(y), nudged up and truncated")
  static @Nullable Value small(DivisionNode node, Builder b) {
    if (node.y().isConstant() || !isSmall(node)) {
      return null;
    }
    Value reciprocal =
        Estimate.RECIPROCAL.of(b, b.integerToFloat(node.isSigned(), node.y(), ValueType.F32));
    Value estimate =
        b.floatMultiply(
            b.integerToFloat(node.isSigned(), node.x(), ValueType.F32),
            b.floatMultiply(reciprocal, 1 + 0x1p-21));
    Value quotient = b.floatToInteger(node.isSigned(), estimate, ValueType.I32);
    return node.isRemainder() ? b.subtract(node.x(), b.multiply(quotient, node.y())) : quotient;
  }

  /**
   * With z below 2^n / y by less than 2, the quotient is short by at most 2. A Newton step squares
   * the relative error of z and never overshoots, so z starts low.
   */
  @Rule(
      on = Request.CUSTOM,
      name = "amdgpu.divide-by-reciprocal",
      identity = "x / y is mulhi(x, 2^n / y), corrected twice")
  static @Nullable Value byReciprocal(DivisionNode node, Builder b) {
    if (node.isSigned() || node.y().isConstant() || isSmall(node)) {
      return null;
    }
    Value y = node.y();
    Value z = node.bits() == 32 ? inverse32(b, y) : inverse64(b, y);
    for (int precision = 0; precision < node.bits(); precision += 32) {
      z = b.add(z, b.multiplyHigh(false, z, b.multiply(b.negate(y), z)));
    }
    Value quotient = b.multiplyHigh(false, node.x(), z);
    Value remainder = b.subtract(node.x(), b.multiply(quotient, y));
    for (int correction = 0; correction < 2; correction++) {
      Value tooSmall = b.compare(Condition.UGE, remainder, y);
      Value less = b.subtract(remainder, y);
      quotient = b.add(quotient, b.zeroExtend(tooSmall, node.type()));
      // Subtracting too much wraps to more than the remainder.
      remainder =
          node.bits() == 32
              ? b.minMax(Condition.ULT, remainder, less)
              : b.select(tooSmall, less, remainder);
    }
    return node.isRemainder() ? remainder : quotient;
  }

  /** Lowered by 8u against errors of 4u. */
  private static Value inverse32(Builder b, Value y) {
    Value reciprocal = Estimate.RECIPROCAL.of(b, b.integerToFloat(false, y, ValueType.F32));
    return b.floatToInteger(
        false, b.floatMultiply(reciprocal, 0x1p32 * (1 - 0x1p-21)), ValueType.I32);
  }

  /** Lowered by 16u against errors of 5u. Taking the high half out of the estimate is exact. */
  private static Value inverse64(Builder b, Value y) {
    Value high = b.floatMultiply(b.integerToFloat(false, b.high(y), ValueType.F32), 0x1p32);
    Value reciprocal =
        Estimate.RECIPROCAL.of(
            b, b.floatAdd(high, b.integerToFloat(false, b.low(y), ValueType.F32)));
    Value estimate = b.floatMultiply(reciprocal, 0x1p32 * (1 - 0x1p-20));
    Value whole = b.round(Rounding.TOWARD_ZERO, estimate);
    Value fraction = b.floatMultiply(b.floatSubtract(estimate, whole), 0x1p32);
    return b.pair(
        b.floatToInteger(false, fraction, ValueType.I32),
        b.floatToInteger(false, whole, ValueType.I32));
  }
}
