package wrong;

import static dev.lowtide.rules.Op.*;

import dev.lowtide.rules.Combine;
import dev.lowtide.rules.Lowering;
import dev.lowtide.rules.Term;

/** Rules that are right on most inputs. Each comment says where the rule is not. */
final class WrongRules {
  private WrongRules() {}

  private static boolean fits(Term x, int bits) {
    return (~x.knownZeros() & 0xffffffffL) >>> bits == 0;
  }

  private static boolean isPowerOfTwo(Term x) {
    return x.number().filter(n -> n.bitCount() == 1 && n.bitLength() < x.bits()).isPresent();
  }

  /** A product that is rounded down loses an exact quotient. */
  @Lowering(name = "wrong.divide-24", on = UDIV, identity = "24 bits are exact in a float")
  static Term divide24(Term t) {
    if (t.bits() != 32 || !fits(t.operand(0), 24) || !fits(t.operand(1), 24)) {
      return null;
    }
    Term reciprocal = t.operand(1).convert(UITOFP, 32).apply(RCP);
    return t.operand(0).convert(UITOFP, 32).apply(FMUL, reciprocal).convert(FPTOUI, 32);
  }

  /** Leading ones make an unsigned number huge. */
  @Combine(name = "wrong.sign-bits-are-small", on = UDIV, identity = "short operands divide short")
  static Term signBitsAreSmall(Term t) {
    if (t.bits() != 32 || t.operand(0).signBits() <= 16 || t.operand(1).signBits() <= 16) {
      return null;
    }
    Term x = t.operand(0).convert(TRUNC, 16);
    return x.apply(UDIV, t.operand(1).convert(TRUNC, 16)).convert(ZEXT, 32);
  }

  /** -2^31 / -1 does not fit 32 bits. */
  @Combine(name = "wrong.narrow-sdiv", on = SDIV, identity = "32-bit operands divide in 32 bits")
  static Term narrowSignedDivide(Term t) {
    if (t.bits() != 64 || t.operand(0).signBits() <= 32 || t.operand(1).signBits() <= 32) {
      return null;
    }
    Term x = t.operand(0).convert(TRUNC, 32);
    return x.apply(SDIV, t.operand(1).convert(TRUNC, 32)).convert(SEXT, 64);
  }

  /** A negative dividend rounds toward zero. */
  @Combine(name = "wrong.sdiv-to-shift", on = SDIV, identity = "x / 2^k = x >> k")
  static Term divideByShifting(Term t) {
    return isPowerOfTwo(t.operand(1)) ? t.operand(0).apply(ASHR, t.operand(1).apply(CTTZ)) : null;
  }

  /** The remainder has the dividend's sign. */
  @Combine(name = "wrong.srem-to-mask", on = SREM, identity = "x % 2^k = x & (2^k - 1)")
  static Term remainderByMasking(Term t) {
    return isPowerOfTwo(t.operand(1)) ? t.operand(0).apply(AND, t.operand(1).apply(SUB, 1)) : null;
  }

  /** If y is NaN, the select gives it. */
  @Combine(name = "wrong.select-to-minnum", on = SELECT, identity = "x < y ? x : y = minnum(x, y)")
  static Term selectToMinimum(Term t) {
    Term test = t.operand(0);
    boolean matches =
        (test.op() == FOLT || test.op() == FOLE)
            && test.operand(0).equals(t.operand(1))
            && test.operand(1).equals(t.operand(2));
    return matches ? t.operand(1).apply(MINNUM, t.operand(2)) : null;
  }

  /** An amount of 0 shifts by the width. */
  @Lowering(name = "wrong.rotate", on = FSHL, identity = "fshl(x, y, n) = x << n | y >> (32 - n)")
  static Term rotate(Term t) {
    if (t.bits() != 32) {
      return null;
    }
    Term n = t.operand(2).apply(AND, 31);
    return t.operand(0)
        .apply(SHL, n)
        .apply(OR, t.operand(1).apply(LSHR, n.constant(32).apply(SUB, n)));
  }

  /** The inverse of an ordered comparison is unordered. */
  @Lowering(name = "wrong.inverse-compare", on = FOGE, identity = "x >= y = !(x < y)")
  static Term inverseComparison(Term t) {
    return t.operand(0).apply(FOLT, t.operand(1)).apply(XOR, 1);
  }

  /** It rounds twice. */
  @Combine(name = "wrong.through-double", on = SITOFP, identity = "a double holds every float")
  static Term throughDouble(Term t) {
    boolean matches = t.bits() == 32 && t.operand(0).bits() == 64 && t.target().equals("si");
    return matches ? t.operand(0).convert(SITOFP, 64).convert(FPTRUNC, 32) : null;
  }

  /** So does this. */
  @Combine(name = "wrong.convert-halves", on = UITOFP, identity = "x = high * 2^32 + low")
  static Term convertHalves(Term t) {
    Term x = t.operand(0);
    if (t.bits() != 32 || x.bits() != 64) {
      return null;
    }
    Term high = x.apply(LSHR, 32).convert(TRUNC, 32).convert(UITOFP, 32);
    return high.apply(FMUL, 1L << 32).apply(FADD, x.convert(TRUNC, 32).convert(UITOFP, 32));
  }

  /** The limit is one bit too high. */
  @Combine(name = "wrong.multiply-25", on = MUL, identity = "small operands lose nothing to a mask")
  static Term multiply25(Term t) {
    boolean matches = t.bits() == 32 && fits(t.operand(0), 25) && !fits(t.operand(0), 24);
    return matches ? t.operand(0).apply(AND, 0xffffff).apply(MUL, t.operand(1)) : null;
  }

  /** The sum may reach the width. */
  @Combine(
      name = "wrong.shift-twice",
      on = {SHL, LSHR},
      identity = "x << a << b = x << (a + b)")
  static Term shiftTwice(Term t) {
    Term inner = t.operand(0);
    return inner.op() == t.op()
        ? inner.operand(0).apply(t.op(), inner.operand(1).apply(ADD, t.operand(1)))
        : null;
  }

  /** -0 + 0 is +0. */
  @Combine(name = "wrong.add-zero", on = FADD, identity = "x + 0 = x")
  static Term addZero(Term t) {
    return t.operand(1).equals(t.constant(0)) ? t.operand(0) : null;
  }

  /** Not for NaN, an infinity or a negative number. */
  @Combine(name = "wrong.multiply-zero", on = FMUL, identity = "x * 0 = 0")
  static Term multiplyZero(Term t) {
    return t.operand(1).equals(t.constant(0)) ? t.operand(1) : null;
  }

  /** It is an ulp or two off. */
  @Lowering(name = "wrong.divide-by-reciprocal", on = FDIV, identity = "x / y = x * rcp(y)")
  static Term divideByReciprocal(Term t) {
    return t.bits() == 32 ? t.operand(0).apply(FMUL, t.operand(1).apply(RCP)) : null;
  }

  /** The float just below one half rounds up in the sum. */
  @Lowering(name = "wrong.round", on = ROUND, identity = "round(x) = trunc(x +- 0.5)")
  static Term round(Term t) {
    return t.operand(0).apply(FADD, t.constant(0.5).apply(COPYSIGN, t.operand(0))).apply(FTRUNC);
  }

  /** A negative whole number is its own floor. */
  @Lowering(name = "wrong.floor", on = FLOOR, identity = "floor(x) = trunc(x) - (x < 0)")
  static Term floor(Term t) {
    if (t.bits() != 32) {
      return null;
    }
    Term whole = t.operand(0).apply(FTRUNC);
    return t.operand(0).apply(FOLT, 0).apply(SELECT, whole.apply(FSUB, 1), whole);
  }

  /** -0 is not below 0. */
  @Lowering(name = "wrong.fabs", on = FABS, identity = "|x| = x < 0 ? -x : x")
  static Term absolute(Term t) {
    return t.operand(0).apply(FOLT, 0).apply(SELECT, t.operand(0).apply(FNEG), t.operand(0));
  }

  /** The product is rounded. */
  @Lowering(name = "wrong.unfused", on = FMA, identity = "fma(x, y, z) = x * y + z")
  static Term unfused(Term t) {
    return t.operand(0).apply(FMUL, t.operand(1)).apply(FADD, t.operand(2));
  }

  /** Zero has as many trailing zeros as its own width. */
  @Lowering(name = "wrong.promote-cttz", on = CTTZ, identity = "high zeros do not count")
  static Term promoteTrailingZeros(Term t) {
    return t.bits() < 32
        ? t.operand(0).convert(ZEXT, 32).apply(CTTZ).convert(TRUNC, t.bits())
        : null;
  }

  /** The difference may overflow. */
  @Lowering(name = "wrong.compare-by-sign", on = SLT, identity = "x < y is the sign of x - y")
  static Term compareBySign(Term t) {
    Term x = t.operand(0);
    return x.bits() == 64 ? x.apply(SUB, t.operand(1)).apply(LSHR, 63).convert(TRUNC, 1) : null;
  }

  /** The low halves are unsigned. */
  @Lowering(name = "wrong.split-compare", on = SGT, identity = "the low halves break a tie")
  static Term splitComparison(Term t) {
    if (t.operand(0).bits() != 64) {
      return null;
    }
    Term highX = t.operand(0).apply(LSHR, 32).convert(TRUNC, 32);
    Term highY = t.operand(1).apply(LSHR, 32).convert(TRUNC, 32);
    Term low = t.operand(0).convert(TRUNC, 32).apply(SGT, t.operand(1).convert(TRUNC, 32));
    return highX.apply(EQ, highY).apply(SELECT, low, highX.apply(SGT, highY));
  }
}
