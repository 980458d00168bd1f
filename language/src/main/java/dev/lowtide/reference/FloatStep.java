package dev.lowtide.reference;

import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;

/**
 * A function of up to three floats. One of fewer has its first operand in the other places.
 *
 * @param arity how many operands the function has
 */
record FloatStep(
    Instruction source,
    FloatFunction function,
    Flags flags,
    int arity,
    FloatRegister result,
    FloatRegister a,
    FloatRegister b,
    FloatRegister c)
    implements Step {

  @Override
  public void run(WorkItem item) {
    long value = function.kind() == FloatFunction.Kind.SIGN ? withSign(item) : rounded(item);
    boolean plain =
        flags.mask() == 0 && item.areExact(a.slot(), b.slot()) && item.doubt(c.slot()) == null;
    boolean exact = plain && !item.dispatch().tracksLatitude();
    Doubt doubt = exact ? null : FloatDoubts.of(this, item, result.format().decode(value));
    item.set(result.slot(), value, doubt);
    if (doubt != null && item.dispatch().sample() != 0) {
      choose(item, doubt);
    } else if (doubt instanceof FloatRange range && !range.isOnlyNaN()) {
      item.dispatch().noteFloatLatitude();
    }
  }

  /**
   * Gives one of the results that are allowed, which is then exact unless IR has no bound for it.
   * Equal operands give equal results, as on a machine.
   */
  private void choose(WorkItem item, Doubt doubt) {
    boolean isInherited = doubt instanceof Doubt.OpenBits;
    Doubt own = isInherited ? FloatDoubts.ofItself(this, item) : doubt;
    if (own instanceof FloatRange range && !range.mayBeNaN()) {
      long operands = (item.bits(a.slot()) * 31 + item.bits(b.slot())) * 31 + item.bits(c.slot());
      double chosen = range.choose(item.dispatch().sample(), operands);
      Doubt left = range.reason().isBounded() ? null : new Doubt.OpenBits(range.reason());
      item.set(result.slot(), result.format().encode(chosen), isInherited ? doubt : left);
    }
  }

  /** {@code x * y + z} with a rounding of its own for the product. */
  double unfused(double x, double y, double z) {
    return a.flush(result.fit(x * y)) + z;
  }

  private long rounded(WorkItem item) {
    double x = a.read(item);
    double y = b.read(item);
    double z = c.read(item);
    double value =
        function == FloatFunction.FMULADD && !item.dispatch().fuses()
            ? unfused(x, y, z)
            : function.apply(result.format(), x, y, z);
    return result.format().encode(result.flushes() ? result.fit(value) : value);
  }

  private long withSign(WorkItem item) {
    long sign = result.format().signBit();
    long value = item.bits(a.slot());
    return switch (function) {
      case NEGATE -> value ^ sign;
      case ABSOLUTE -> value & ~sign;
      case COPY_SIGN -> (value & ~sign) | (item.bits(b.slot()) & sign);
      default -> value;
    };
  }
}
