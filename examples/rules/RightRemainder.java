package example;

import dev.lowtide.rules.Combine;
import dev.lowtide.rules.Lowering;
import dev.lowtide.rules.Op;
import dev.lowtide.rules.Term;

/**
 * A lowering and a combine that are right.
 *
 * <pre>lowtide check examples/rules/remainder.ll --rules examples/rules/RightRemainder.java</pre>
 */
public final class RightRemainder {
  private RightRemainder() {}

  @Lowering(name = "example.remainder", on = Op.SREM, identity = "x % y = x - x / y * y")
  static Term remainder(Term t) {
    Term x = t.operand(0);
    Term y = t.operand(1);
    return x.apply(Op.SUB, x.apply(Op.SDIV, y).apply(Op.MUL, y));
  }

  @Combine(
      name = "example.remainder-twice",
      on = {Op.SREM, Op.UREM},
      identity = "x % y % y = x % y")
  static Term twice(Term t) {
    Term inner = t.operand(0);
    return inner.op() == t.op() && inner.operand(1).equals(t.operand(1)) ? inner : null;
  }
}
