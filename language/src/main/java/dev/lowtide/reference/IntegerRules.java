package dev.lowtide.reference;

import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.IntOpcode;
import dev.lowtide.ir.Operation.Range;
import java.math.BigInteger;
import java.util.List;

/** What the integer instructions mean, at any width. */
final class IntegerRules {
  private IntegerRules() {}

  static Calculation.Rule binary(IntOpcode opcode, Flags flags) {
    return c ->
        switch (opcode) {
          case ADD, SUB, MUL -> arithmetic(c, opcode, flags);
          case UDIV, UREM -> divide(c, false, opcode == IntOpcode.UREM, flags);
          case SDIV, SREM -> divide(c, true, opcode == IntOpcode.SREM, flags);
          case SHL, LSHR, ASHR -> shift(c, opcode, flags);
          case AND, OR, XOR -> logic(c, opcode, flags);
        };
  }

  static Calculation.Rule compare(Operation.IntPredicate predicate, Flags flags) {
    return c -> {
      boolean signed = isSigned(predicate);
      c.poisonIf(
          flags.has(Flag.SAMESIGN) && (c.signed(0).signum() < 0) != (c.signed(1).signum() < 0));
      if (isDecided(c, predicate)) {
        c.opens(BigInteger.ZERO);
      }
      return holds(predicate, c.operand(0, signed).compareTo(c.operand(1, signed)))
          ? BigInteger.ONE
          : BigInteger.ZERO;
    };
  }

  /** Truncates or extends. */
  static Calculation.Rule resize(boolean signed, Flags flags) {
    return c -> {
      c.poisonIf(flags.has(Flag.NNEG) && c.signed(0).signum() < 0);
      c.poisonIf(flags.has(Flag.NUW) && !Calculation.fits(c.unsigned(0), c.resultBits(), false));
      c.poisonIf(flags.has(Flag.NSW) && !Calculation.fits(c.signed(0), c.resultBits(), true));
      c.opens(signed ? Calculation.toSigned(c.open(0), c.bits()) : c.open(0));
      c.pointsInto(c.pointee(0));
      return c.operand(0, signed);
    };
  }

  /** Keeps a value that lies in one of {@code ranges}, and poisons any other. */
  static Calculation.Rule within(List<Range> ranges) {
    return c -> {
      BigInteger all = Bits.ones(c.bits());
      boolean inside = false;
      for (Range range : ranges) {
        BigInteger length = range.high().subtract(range.low()).and(all);
        inside |= c.unsigned(0).subtract(range.low()).and(all).compareTo(length) < 0;
      }
      c.poisonIf(!inside);
      c.opens(c.open(0));
      return c.unsigned(0);
    };
  }

  static boolean isSigned(Operation.IntPredicate predicate) {
    return switch (predicate) {
      case SGT, SGE, SLT, SLE -> true;
      default -> false;
    };
  }

  /** Whether a predicate holds of operands whose comparison gave {@code order}. */
  static boolean holds(Operation.IntPredicate predicate, int order) {
    return switch (predicate) {
      case EQ -> order == 0;
      case NE -> order != 0;
      case UGT, SGT -> order > 0;
      case UGE, SGE -> order >= 0;
      case ULT, SLT -> order < 0;
      case ULE, SLE -> order <= 0;
    };
  }

  /** The unbounded result of an addition, subtraction or multiplication. */
  static BigInteger exactly(Calculation c, IntOpcode opcode, boolean signed) {
    BigInteger left = c.operand(0, signed);
    BigInteger right = c.operand(1, signed);
    return opcode == IntOpcode.ADD
        ? left.add(right)
        : opcode == IntOpcode.SUB ? left.subtract(right) : left.multiply(right);
  }

  private static BigInteger arithmetic(Calculation c, IntOpcode opcode, Flags flags) {
    BigInteger value = exactly(c, opcode, false);
    c.poisonIf(flags.has(Flag.NUW) && !Calculation.fits(value, c.bits(), false));
    c.poisonIf(flags.has(Flag.NSW) && !Calculation.fits(exactly(c, opcode, true), c.bits(), true));
    // A carry only moves up: the bits below the lowest open one stay exact.
    BigInteger open = c.open(0).or(c.open(1));
    c.opens(open.or(open.negate()));
    if (opcode == IntOpcode.MUL) {
      for (int i = 0; i < 2; i++) {
        if (c.isExact(i) && c.unsigned(i).signum() == 0) {
          c.opens(BigInteger.ZERO);
        }
      }
    } else if (c.isExact(1)) {
      c.pointsInto(c.pointee(0));
    } else if (opcode == IntOpcode.ADD && c.isExact(0)) {
      c.pointsInto(c.pointee(1));
    } else if (opcode == IntOpcode.SUB && inOneObject(c)) {
      c.opens(BigInteger.ZERO);
    }
    return value;
  }

  private static BigInteger divide(Calculation c, boolean signed, boolean remainder, Flags flags) {
    if (!c.canDivideBy(1)) {
      return BigInteger.ONE.negate();
    }
    BigInteger[] both = c.operand(0, signed).divideAndRemainder(c.operand(1, signed));
    c.undefinedIf(
        !Calculation.fits(both[0], c.bits(), signed),
        "signed division of the smallest integer by -1");
    c.poisonIf(flags.has(Flag.EXACT) && both[1].signum() != 0);
    if (remainder && !signed && c.isExact(1)) {
      c.opens(Bits.ones(c.unsigned(1).subtract(BigInteger.ONE).bitLength()));
    }
    return both[remainder ? 1 : 0];
  }

  private static BigInteger shift(Calculation c, IntOpcode opcode, Flags flags) {
    BigInteger width = BigInteger.valueOf(c.bits());
    c.poisonIf(c.unsigned(1).compareTo(width) >= 0);
    int amount = c.unsigned(1).mod(width).intValue();
    boolean signed = opcode == IntOpcode.ASHR;
    int left = opcode == IntOpcode.SHL ? amount : -amount;
    BigInteger value = c.operand(0, signed).shiftLeft(left);
    c.poisonIf(flags.has(Flag.NUW) && !Calculation.fits(value, c.bits(), false));
    c.poisonIf(
        flags.has(Flag.NSW) && !Calculation.fits(c.signed(0).shiftLeft(left), c.bits(), true));
    c.poisonIf(flags.has(Flag.EXACT) && c.unsigned(0).and(Bits.ones(amount)).signum() != 0);
    if (c.isExact(1)) {
      c.opens((signed ? Calculation.toSigned(c.open(0), c.bits()) : c.open(0)).shiftLeft(left));
    }
    return value;
  }

  private static BigInteger logic(Calculation c, IntOpcode opcode, Flags flags) {
    BigInteger left = c.unsigned(0);
    BigInteger right = c.unsigned(1);
    BigInteger open = c.open(0).or(c.open(1));
    c.poisonIf(flags.has(Flag.DISJOINT) && left.and(right).signum() != 0);
    if (opcode == IntOpcode.AND) {
      c.opens(open.and(left.or(c.open(0))).and(right.or(c.open(1))));
      return left.and(right);
    } else if (opcode == IntOpcode.OR) {
      c.opens(open.andNot(left.andNot(c.open(0))).andNot(right.andNot(c.open(1))));
      return left.or(right);
    }
    c.opens(open);
    return left.xor(right);
  }

  /** Whether a comparison comes out the same whatever the open bits are. */
  private static boolean isDecided(Calculation c, Operation.IntPredicate predicate) {
    if (inOneObject(c)) {
      return true;
    }
    if (predicate == Operation.IntPredicate.EQ || predicate == Operation.IntPredicate.NE) {
      boolean distinct =
          (c.pointee(0) != null && (c.pointee(1) != null || isNull(c, 1)))
              || (c.pointee(1) != null && isNull(c, 0));
      return distinct
          || c.unsigned(0).xor(c.unsigned(1)).andNot(c.open(0).or(c.open(1))).signum() != 0;
    }
    // Flipping the sign bit turns the signed order into the unsigned one.
    BigInteger sign =
        isSigned(predicate) ? BigInteger.ONE.shiftLeft(c.bits() - 1) : BigInteger.ZERO;
    BigInteger left = c.unsigned(0).xor(sign);
    BigInteger right = c.unsigned(1).xor(sign);
    return holds(predicate, left.andNot(c.open(0)).compareTo(right.or(c.open(1))))
        == holds(predicate, left.or(c.open(0)).compareTo(right.andNot(c.open(1))));
  }

  /**
   * Whether an operand is an address that the other's object cannot have: -1, or 0 outside local
   * and private memory.
   */
  private static boolean isNull(Calculation c, int operand) {
    Memory object = c.pointee(1 - operand);
    boolean mayBeAtZero =
        c.bits() == Integer.SIZE
            && object != null
            && (object.kind() == Memory.Kind.LOCAL || object.kind() == Memory.Kind.PRIVATE);
    return c.isExact(operand)
        && c.signed(operand).bitLength() == 0
        && !(mayBeAtZero && c.signed(operand).signum() == 0);
  }

  private static boolean inOneObject(Calculation c) {
    Memory first = c.pointee(0);
    return first != null && first.equals(c.pointee(1));
  }
}
