package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One integer operation at any width, as it is being carried out. A rule reads the operands, gives
 * the value, and says here when it is poison and which of its bits are open. Unless it says
 * otherwise, one open bit in an operand opens the whole result.
 */
final class Calculation {
  /** The meaning of an integer operation. Only the low bits of the value are kept. */
  interface Rule {
    BigInteger apply(Calculation c);
  }

  /** Runs a rule. */
  record General(Instruction source, Rule rule, Scalar result, List<Scalar> operands)
      implements Step {
    @Override
    public void run(WorkItem item) {
      Calculation calculation = new Calculation(item, this);
      calculation.finish(rule.apply(calculation));
    }
  }

  private final WorkItem item;
  private final General step;
  private @Nullable Doubt cause;
  private @Nullable BigInteger openResult;
  private @Nullable Memory pointee;
  private boolean poisoned;

  private Calculation(WorkItem item, General step) {
    this.item = item;
    this.step = step;
    for (Scalar operand : step.operands()) {
      cause = Doubt.mix(cause, item.doubt(operand));
    }
  }

  /** The width of the first operand. */
  int bits() {
    return step.operands().getFirst().bits();
  }

  int resultBits() {
    return step.result().bits();
  }

  BigInteger unsigned(int operand) {
    return item.integer(step.operands().get(operand));
  }

  BigInteger signed(int operand) {
    return toSigned(unsigned(operand), step.operands().get(operand).bits());
  }

  BigInteger operand(int operand, boolean signed) {
    return signed ? signed(operand) : unsigned(operand);
  }

  static BigInteger toSigned(BigInteger unsigned, int bits) {
    return unsigned.testBit(bits - 1)
        ? unsigned.subtract(BigInteger.ONE.shiftLeft(bits))
        : unsigned;
  }

  static boolean fits(BigInteger value, int bits, boolean signed) {
    return signed ? value.bitLength() < bits : value.signum() >= 0 && value.bitLength() <= bits;
  }

  /** The open bits of an operand. */
  BigInteger open(int operand) {
    Scalar scalar = step.operands().get(operand);
    BigInteger mask = BigInteger.ZERO;
    for (int i = 0; cause != null && i < scalar.words(); i++) {
      long word = Doubt.maskOf(item.doubt(scalar.slot() + i)) & Bits.mask(scalar.word(i).bits());
      mask = mask.or(Bits.unsigned(word).shiftLeft(64 * i));
    }
    return mask;
  }

  boolean isExact(int operand) {
    return open(operand).signum() == 0;
  }

  /** The object whose address an operand is. */
  @Nullable Memory pointee(int operand) {
    Scalar scalar = step.operands().get(operand);
    return scalar.isNarrow() && item.doubt(scalar.slot()) instanceof Memory memory ? memory : null;
  }

  void poisonIf(boolean condition) {
    poisoned |= condition;
  }

  void undefinedIf(boolean condition, String message) {
    if (condition) {
      item.undefined(step.source(), message);
    }
  }

  /** Reports a divisor that is zero, or that could be, and tells whether to go on dividing. */
  boolean canDivideBy(int operand) {
    Doubt doubt = item.doubt(step.operands().get(operand));
    boolean mayBeZero = unsigned(operand).andNot(open(operand)).signum() == 0;
    if (doubt == null || !mayBeZero || item.requireDefined(doubt, step.source(), "the divisor")) {
      undefinedIf(unsigned(operand).signum() == 0, "division by zero");
    }
    return unsigned(operand).signum() != 0;
  }

  /** Says that no other bits of the result are open. */
  void opens(BigInteger mask) {
    openResult = mask;
  }

  /** Says that the result is an address in {@code memory}, if that is not null. */
  void pointsInto(@Nullable Memory memory) {
    pointee = memory != null ? memory : pointee;
  }

  private void finish(BigInteger value) {
    Scalar result = step.result();
    if (cause == null) {
      item.set(result, value, poisoned ? new Doubt.Poisoned(step.source()) : null);
    } else if (pointee != null
        && result.isNarrow()
        && result.bits() >= 32
        && !(cause instanceof Doubt.Poisoned)) {
      item.set(result, value, pointee);
    } else {
      // Poison that open bits bring about is not certain, so it only opens the rest.
      item.set(result, value, cause);
      for (int i = 0; openResult != null && !poisoned && i < result.words(); i++) {
        long mask = openResult.shiftRight(64 * i).longValue() & Bits.mask(result.word(i).bits());
        item.set(result.slot() + i, item.bits(result.slot() + i), Doubt.restrict(cause, mask));
      }
    }
  }
}
