package example;

import dev.lowtide.rules.Lowering;
import dev.lowtide.rules.Op;
import dev.lowtide.rules.Term;

/**
 * A lowering with a slip in it, for {@code check} to find.
 *
 * <pre>lowtide check examples/rules/remainder.ll --rules examples/rules/WrongRemainder.java</pre>
 */
public final class WrongRemainder {
  private WrongRemainder() {}

  @Lowering(
      name = "example.wrong-remainder",
      on = Op.SREM,
      identity = "x % y = |x| - |x| / |y| * |y|, with the sign of x")
  static Term remainder(Term t) {
    Term x = t.operand(0).apply(Op.ABS);
    Term y = t.operand(1).apply(Op.ABS);
    Term quotient = x.apply(Op.UREM, y); // The slip: this must be UDIV.
    Term magnitude = x.apply(Op.SUB, quotient.apply(Op.MUL, y));
    Term sign = t.operand(0).apply(Op.ASHR, t.bits() - 1);
    return magnitude.apply(Op.XOR, sign).apply(Op.SUB, sign);
  }
}
