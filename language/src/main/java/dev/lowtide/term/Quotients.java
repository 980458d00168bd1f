package dev.lowtide.term;

import java.util.List;
import java.util.Optional;

/**
 * Hides how unsigned division works, since a solver is slow to compare two dividers bit by bit. All
 * that is left is that equal numbers give equal results at any width, and that these are no greater
 * than the dividend. Signed division is that of the magnitudes. What cannot hold so, never holds.
 */
public final class Quotients {
  /** A function of two unsigned numbers of one width, of which the second is not zero. */
  interface Divider {
    Bits of(Bits x, Bits y);
  }

  private final int widest;
  private final Divider quotients;
  private final Divider remainders;

  Quotients(int widest, Divider quotients, Divider remainders) {
    this.widest = widest;
    this.quotients = quotients;
    this.remainders = remainders;
  }

  /** A term that has tables in place of its divisions; empty if it has no division. */
  public static Optional<Bits> hidden(Bits term) {
    var formula = new Formula(term);
    int widest =
        formula.<Integer>fold(
            (part, below) -> below.stream().reduce(divides(part) ? part.width() : 0, Math::max));
    return widest == 0
        ? Optional.empty()
        : Optional.of(
            new Quotients(widest, new Table(widest)::at, new Table(widest)::at).in(formula));
  }

  private static boolean divides(Bits part) {
    return part.operator != Operator.MULTIPLY
        && part.operator instanceof Operator plain
        && plain.multiplies();
  }

  Bits in(Formula formula) {
    return formula.<Bits>fold(this::replaced);
  }

  private Bits replaced(Bits part, List<Bits> operands) {
    if (!divides(part)) {
      return part.on(operands);
    }
    Bits x = operands.getFirst();
    Bits y = operands.getLast();
    boolean signed =
        part.operator == Operator.SIGNED_DIVIDE || part.operator == Operator.SIGNED_REMAINDER;
    if (part.operator == Operator.DIVIDE || part.operator == Operator.SIGNED_DIVIDE) {
      return quotient(signed, x, y);
    }
    if (y.operator == Operator.CONSTANT) {
      return x.subtract(quotient(signed, x, y).multiply(y));
    }
    Bits rest =
        y.is(0).choose(size(signed, x), unsigned(remainders, size(signed, x), size(signed, y)));
    return signed ? negatedIf(x.sign(), rest) : rest;
  }

  private Bits quotient(boolean signed, Bits x, Bits y) {
    Bits whole =
        y.is(0).choose(x.constant(-1), unsigned(quotients, size(signed, x), size(signed, y)));
    return signed ? negatedIf(x.sign().xor(y.sign()), whole) : whole;
  }

  private Bits unsigned(Divider divider, Bits x, Bits y) {
    Bits dividend = x.resize(false, widest);
    Bits result = divider.of(dividend, y.resize(false, widest));
    return dividend.isLessThan(false, result).choose(x, result.field(0, x.width()));
  }

  private static Bits size(boolean signed, Bits x) {
    return signed ? negatedIf(x.sign(), x) : x;
  }

  private static Bits negatedIf(Bits truth, Bits x) {
    return truth.choose(x.constant(0).subtract(x), x);
  }
}
