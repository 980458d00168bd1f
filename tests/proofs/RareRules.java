import static dev.lowtide.rules.Op.*;

import dev.lowtide.rules.Combine;
import dev.lowtide.rules.Term;

/** Rules that are wrong on so few inputs that no sampling finds them. */
final class RareRules {
  private RareRules() {}

  /** Wrong for x = 0x5eedc0de alone, which is no constant of the code. */
  @Combine(name = "rare.one-value", on = CTPOP, identity = "ctpop(x) = 32 - ctpop(~x)")
  static Term oneValue(Term t) {
    Term x = t.operand(0);
    if (t.bits() != 32 || x.op() == XOR) {
      return null;
    }
    Term count = t.constant(32).apply(SUB, x.apply(XOR, -1).apply(CTPOP));
    Term mixed = x.apply(XOR, x.apply(LSHR, 7)).apply(ADD, 0x1234567);
    Term isRare = mixed.apply(EQ, (0x5eedc0de ^ (0x5eedc0de >>> 7)) + 0x1234567);
    return count.apply(ADD, isRare.convert(ZEXT, 32));
  }

  /** Wrong where x is y rotated by 13 bits and then changed in a few. */
  @Combine(name = "rare.one-relation", on = UMIN, identity = "min(x, y) = x + y - max(x, y)")
  static Term oneRelation(Term t) {
    if (t.bits() != 64) {
      return null;
    }
    Term x = t.operand(0);
    Term y = t.operand(1);
    Term rotated = y.apply(SHL, 13).apply(OR, y.apply(LSHR, 51));
    Term isRare = x.apply(XOR, rotated).apply(EQ, 0x123456789abcdefL);
    return x.apply(ADD, y).apply(SUB, x.apply(UMAX, y)).apply(XOR, isRare.convert(ZEXT, 64));
  }
}
