package dev.lowtide.check.fuzz;

import dev.lowtide.ir.IrType;
import java.math.BigInteger;

/** Selects that keep an operand where the IR defines an operation on it exactly. */
final class Guards {
  private final Code code;

  Guards(Code code) {
    this.code = code;
  }

  Datum divisor(boolean signed, Datum x, Datum y) {
    Datum bad = code.compare("icmp eq", y, Code.constant(y.type(), 0));
    if (signed) {
      Datum least =
          code.compare(
              "icmp eq", x, Code.constant(x.type(), () -> BigInteger.ONE.shiftLeft(x.bits() - 1)));
      bad =
          code.binary(
              "or",
              bad,
              code.binary("and", least, code.compare("icmp eq", y, Code.constant(y.type(), -1))));
    }
    return code.select(bad, Code.constant(y.type(), 1), y);
  }

  /** A conversion out of range is poison, which a select may leave unchosen. */
  Datum toInteger(boolean signed, Datum x, IrType type) {
    double limit = Math.scalb(1.0, Datum.bits(type) - (signed ? 1 : 0));
    Datum low =
        code.compare(
            signed && Datum.bits(type) < 16 ? "fcmp oge" : "fcmp ogt",
            x,
            Code.constant(x.type(), signed ? -limit : -1));
    Datum fits =
        code.binary("and", low, code.compare("fcmp olt", x, Code.constant(x.type(), limit)));
    return code.select(
        fits, code.cast(signed ? "fptosi" : "fptoui", x, type), Code.constant(type, 0));
  }

  /** The sign and payload of a NaN are open. */
  Datum number(Datum x) {
    return code.select(code.compare("fcmp uno", x, x), Code.constant(x.type(), -3), x);
  }

  Datum finite(Datum x) {
    return within(x, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  /** Where an approximate function is good to a few ulps. */
  Datum mild(Datum x) {
    return within(x, 1.25, 4);
  }

  private Datum within(Datum x, double low, double high) {
    Datum above = code.compare("fcmp ogt", x, Code.constant(x.type(), low));
    Datum inside =
        code.binary("and", above, code.compare("fcmp olt", x, Code.constant(x.type(), high)));
    return code.select(inside, x, Code.constant(x.type(), 2));
  }
}
