package dev.lowtide.reference;

import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.IntOpcode;

/**
 * The common integer operations on longs. Each handles only exact operands and a defined result,
 * and leaves all else to the {@code general} step, which follows {@link IntegerRules}.
 */
final class QuickIntegers {
  private QuickIntegers() {}

  /** An operation on up to three operands of one width, which is never poison. */
  interface Formula {
    long apply(long a, long b, long c, int bits);
  }

  /** The right operand is taken only from {@code lowestRight} to {@code spanOfRight} above that. */
  record Binary(
      IntOpcode opcode,
      Flags flags,
      int bits,
      int result,
      int left,
      int right,
      long lowestRight,
      long spanOfRight,
      Step general)
      implements Step {
    static Step of(
        IntOpcode opcode, Flags flags, Scalar result, Scalar left, Scalar right, Step general) {
      int bits = result.bits();
      // A divisor of 0 or -1 and a shift by the width or more need a closer look.
      boolean divides =
          switch (opcode) {
            case UDIV, UREM, SDIV, SREM -> true;
            default -> false;
          };
      long span =
          switch (opcode) {
            case SHL, LSHR, ASHR -> bits - 1;
            default -> divides ? Bits.mask(bits) - 2 : -1;
          };
      return !result.isNarrow() || (divides && bits == 1)
          ? general
          : new Binary(
              opcode,
              flags,
              bits,
              result.slot(),
              left.slot(),
              right.slot(),
              divides ? 1 : 0,
              span,
              general);
    }

    @Override
    public void run(WorkItem item) {
      long a = item.bits(left);
      long b = item.bits(right);
      if (item.areExact(left, right) && Long.compareUnsigned(b - lowestRight, spanOfRight) <= 0) {
        long value = compute(a, b) & Bits.mask(bits);
        if (flags.mask() == 0 || keepsPromises(a, b, value)) {
          item.set(result, value);
          return;
        }
      }
      general.run(item);
    }

    private long compute(long a, long b) {
      return switch (opcode) {
        case ADD -> a + b;
        case SUB -> a - b;
        case MUL -> a * b;
        case UDIV -> Long.divideUnsigned(a, b);
        case UREM -> Long.remainderUnsigned(a, b);
        case SDIV -> signed(a) / signed(b);
        case SREM -> signed(a) % signed(b);
        case SHL -> a << b;
        case LSHR -> a >>> b;
        case ASHR -> signed(a) >> b;
        case AND -> a & b;
        case OR -> a | b;
        case XOR -> a ^ b;
      };
    }

    private boolean keepsPromises(long a, long b, long value) {
      return switch (opcode) {
        case OR -> (a & b) == 0;
        case UDIV -> value * b == a;
        case SDIV -> signed(value) * signed(b) == signed(a);
        case LSHR, ASHR -> (a & Bits.mask((int) b)) == 0;
        default ->
            !(flags.has(Flag.NUW) && wrapsUnsigned(a, b, value))
                && !(flags.has(Flag.NSW) && wrapsSigned(signed(a), signed(b), signed(value)));
      };
    }

    private boolean wrapsUnsigned(long a, long b, long value) {
      return switch (opcode) {
        case ADD -> Long.compareUnsigned(value, a) < 0;
        case SUB -> Long.compareUnsigned(a, b) < 0;
        case MUL -> Math.unsignedMultiplyHigh(a, b) != 0 || a * b != value;
        default -> value >>> b != a;
      };
    }

    private boolean wrapsSigned(long a, long b, long value) {
      return switch (opcode) {
        case ADD -> ((a ^ value) & (b ^ value)) < 0;
        case SUB -> ((a ^ b) & (a ^ value)) < 0;
        case MUL -> Math.multiplyHigh(a, b) != value >> 63 || a * b != value;
        default -> value >> b != a;
      };
    }

    private long signed(long value) {
      return Bits.signed(value, bits);
    }
  }

  record Compare(
      Operation.IntPredicate predicate,
      boolean sameSign,
      int bits,
      int result,
      int left,
      int right,
      Step general)
      implements Step {
    @Override
    public void run(WorkItem item) {
      long a = Bits.signed(item.bits(left), bits);
      long b = Bits.signed(item.bits(right), bits);
      if (!item.areExact(left, right) || (sameSign && (a ^ b) < 0)) {
        general.run(item);
        return;
      }
      int order =
          IntegerRules.isSigned(predicate) ? Long.compare(a, b) : Long.compareUnsigned(a, b);
      item.set(result, IntegerRules.holds(predicate, order) ? 1 : 0);
    }
  }

  record Resize(boolean signed, Flags flags, Scalar result, Scalar operand, Step general)
      implements Step {
    @Override
    public void run(WorkItem item) {
      long a = item.bits(operand.slot());
      long extended = Bits.signed(a, operand.bits());
      long value = (signed ? extended : a) & Bits.mask(result.bits());
      if (item.doubt(operand.slot()) != null
          || (flags.has(Flag.NNEG) && extended < 0)
          || (flags.has(Flag.NUW) && value != a)
          || (flags.has(Flag.NSW) && Bits.signed(value, result.bits()) != extended)) {
        general.run(item);
      } else {
        item.set(result.slot(), value);
      }
    }
  }

  /** The check of a single range. */
  record Within(long low, long high, Scalar result, int operand, Step general) implements Step {
    @Override
    public void run(WorkItem item) {
      long value = item.bits(operand);
      long mask = Bits.mask(result.bits());
      if (item.doubt(operand) == null
          && Long.compareUnsigned((value - low) & mask, (high - low) & mask) < 0) {
        item.set(result.slot(), value);
      } else {
        general.run(item);
      }
    }
  }

  record Total(Formula formula, Scalar result, int a, int b, int c, Step general) implements Step {
    @Override
    public void run(WorkItem item) {
      if (item.areExact(a, b) && item.doubt(c) == null) {
        long value = formula.apply(item.bits(a), item.bits(b), item.bits(c), result.bits());
        item.set(result.slot(), value & Bits.mask(result.bits()));
      } else {
        general.run(item);
      }
    }
  }
}
