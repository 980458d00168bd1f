package dev.lowtide.reference;

import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.Operation.FloatPredicate;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The steps between floats and integers: comparisons, class tests and conversions. */
final class FloatQueries {
  private static final int EQUAL = 1;
  private static final int GREATER = 2;
  private static final int LESS = 4;
  private static final int UNORDERED = 8;

  private FloatQueries() {}

  /** The relations under which a predicate holds. */
  static int relations(FloatPredicate predicate) {
    return switch (predicate) {
      case FALSE -> 0;
      case OEQ -> EQUAL;
      case OGT -> GREATER;
      case OGE -> GREATER | EQUAL;
      case OLT -> LESS;
      case OLE -> LESS | EQUAL;
      case ONE -> LESS | GREATER;
      case ORD -> LESS | GREATER | EQUAL;
      case UNO -> UNORDERED;
      case UEQ -> UNORDERED | EQUAL;
      case UGT -> UNORDERED | GREATER;
      case UGE -> UNORDERED | GREATER | EQUAL;
      case ULT -> UNORDERED | LESS;
      case ULE -> UNORDERED | LESS | EQUAL;
      case UNE -> UNORDERED | LESS | GREATER;
      case TRUE -> UNORDERED | LESS | GREATER | EQUAL;
    };
  }

  private static int relation(double a, double b) {
    return a < b ? LESS : a > b ? GREATER : a == b ? EQUAL : UNORDERED;
  }

  /** Whether the samples of a float tell all that it can be. */
  private static boolean isBounded(FloatRegister operand, WorkItem item) {
    FloatRange range = operand.range(item);
    return range != null ? range.reason().isBounded() : item.doubt(operand.slot()) == null;
  }

  record Compare(
      Instruction source,
      int relations,
      Flags flags,
      int result,
      FloatRegister left,
      FloatRegister right)
      implements Step {
    @Override
    public void run(WorkItem item) {
      double a = left.read(item);
      double b = right.read(item);
      boolean broken = FloatDoubts.breaks(flags, a) || FloatDoubts.breaks(flags, b);
      Doubt doubt = null;
      if (!item.areExact(left.slot(), right.slot()) && (broken || !isDecided(item))) {
        doubt = Doubt.mix(item.doubt(left.slot()), item.doubt(right.slot()));
      } else if (broken) {
        doubt = new Doubt.Poisoned(source);
      }
      item.set(result, (relation(a, b) & relations) != 0 ? 1 : 0, doubt);
    }

    private boolean isDecided(WorkItem item) {
      if (!isBounded(left, item) || !isBounded(right, item)) {
        return false;
      }
      int possible = 0;
      for (double a : left.samples(item)) {
        for (double b : right.samples(item)) {
          possible |= relation(left.flush(a), right.flush(b));
        }
      }
      possible |= (possible & (LESS | GREATER)) == (LESS | GREATER) ? EQUAL : 0;
      return (possible & relations) == 0 || (possible & ~relations) == 0;
    }
  }

  /** {@code llvm.is.fpclass}, which does not flush. */
  record Classify(int result, FloatRegister operand, int classes) implements Step {
    @Override
    public void run(WorkItem item) {
      long mask = item.bits(classes);
      FloatFormat format = operand.format();
      boolean value = FloatClass.of(format, item.bits(operand.slot())).isIn(mask);
      boolean decided = isBounded(operand, item);
      if (decided && operand.range(item) != null) {
        for (double sample : operand.samples(item)) {
          decided &= FloatClass.of(format, format.encode(sample)).isIn(mask) == value;
          decided &= !Double.isNaN(sample) || FloatClass.SIGNALLING_NAN.isIn(mask) == value;
        }
      }
      item.set(
          result,
          value ? 1 : 0,
          Doubt.mix(decided ? null : item.doubt(operand.slot()), item.doubt(classes)));
    }
  }

  /** Truncates to an integer. What does not fit is clamped, and is poison unless it saturates. */
  record ToInteger(
      Instruction source, boolean signed, boolean saturates, Scalar result, FloatRegister operand)
      implements Step {
    @Override
    public void run(WorkItem item) {
      double whole = FloatFields.truncate(operand.raw(item));
      Doubt doubt = item.doubt(operand.slot());
      // This run is one that IR allows. If it makes poison, what the others make does not matter.
      boolean overflows =
          !saturates
              && !fits(whole)
              && (doubt == null || !doubt.asOpenBits().reason().isUndefined());
      if (doubt != null && !overflows && !isDecided(item, whole)) {
        doubt = Doubt.mix(doubt, null);
      } else {
        doubt = saturates || fits(whole) ? null : new Doubt.Poisoned(source);
      }
      if (result.isNarrow() && fits(whole) && whole < 0x1p63) {
        item.set(result.slot(), (long) whole & Bits.mask(result.bits()), doubt);
      } else {
        item.set(result, clamp(whole), doubt);
      }
    }

    private boolean fits(double whole) {
      double limit = Math.scalb(1.0, signed ? result.bits() - 1 : result.bits());
      return Double.isFinite(whole) && whole >= (signed ? -limit : 0) && whole < limit;
    }

    private BigInteger clamp(double whole) {
      if (fits(whole)) {
        return new BigDecimal(whole).toBigInteger();
      }
      BigInteger largest = Bits.ones(signed ? result.bits() - 1 : result.bits());
      return whole > 0 ? largest : whole < 0 && signed ? largest.not() : BigInteger.ZERO;
    }

    private boolean isDecided(WorkItem item, double whole) {
      boolean decided = isBounded(operand, item);
      for (double sample : operand.samples(item)) {
        double other = FloatFields.truncate(sample);
        decided &= fits(other) == fits(whole) && clamp(other).equals(clamp(whole));
      }
      return decided;
    }
  }

  record FromInteger(
      Instruction source, boolean signed, boolean nonNegative, FloatRegister result, Scalar operand)
      implements Step {
    @Override
    public void run(WorkItem item) {
      int top = operand.bits() - 1;
      boolean signBit = (item.bits(operand.slot() + top / 64) >> top % 64 & 1) != 0;
      Doubt doubt = item.doubt(operand);
      if (doubt == null && nonNegative && signBit) {
        doubt = new Doubt.Poisoned(source);
      }
      item.set(result.slot(), result.format().encode(toDouble(item)), doubt);
    }

    private double toDouble(WorkItem item) {
      if (operand.bits() <= 53) {
        long value = item.bits(operand.slot());
        return (double) (signed ? Bits.signed(value, operand.bits()) : value);
      }
      BigInteger unsigned = item.integer(operand);
      BigInteger value = signed ? Calculation.toSigned(unsigned, operand.bits()) : unsigned;
      int excess = value.abs().bitLength() - 53;
      if (excess <= 0 || result.format() == FloatFormat.DOUBLE) {
        return value.doubleValue();
      }
      // Round to odd, so that the rounding to the narrower format is the only one that counts.
      BigInteger kept = value.abs().shiftRight(excess);
      kept = value.getLowestSetBit() < excess ? kept.setBit(0) : kept;
      return value.signum() * Math.scalb(kept.doubleValue(), excess);
    }
  }
}
