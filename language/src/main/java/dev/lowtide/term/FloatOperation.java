package dev.lowtide.term;

import java.math.BigInteger;
import java.util.List;

/**
 * An operation of SMT-LIB's floats, with its spelling and its value.
 *
 * @param from the format of the operands, if they are floats
 */
record FloatOperation(Kind kind, Round rounding, FloatSort from, FloatSort to)
    implements Operation {
  enum Kind {
    ADD("fp.add"),
    MULTIPLY("fp.mul"),
    DIVIDE("fp.div"),
    FUSED_MULTIPLY_ADD("fp.fma"),
    SQUARE_ROOT("fp.sqrt"),
    ROUND_TO_WHOLE("fp.roundToIntegral"),
    CONVERT("(_ to_fp %s)"),
    FROM_SIGNED("(_ to_fp %s)"),
    FROM_UNSIGNED("(_ to_fp_unsigned %s)");

    private final String pattern;

    Kind(String pattern) {
      this.pattern = pattern;
    }
  }

  boolean takesFloats() {
    return kind != Kind.FROM_SIGNED && kind != Kind.FROM_UNSIGNED;
  }

  /** Whether the first two operands can change places. */
  boolean commutes() {
    return kind == Kind.ADD || kind == Kind.MULTIPLY || kind == Kind.FUSED_MULTIPLY_ADD;
  }

  /** Operands and result are of SMT-LIB's float sorts. */
  String text(List<String> operands) {
    return "(%s %s %s)"
        .formatted(
            kind.pattern.formatted(to.indices()), rounding.spelling, String.join(" ", operands));
  }

  BigInteger value(Bits term, List<BigInteger> operands) {
    if (!takesFloats()) {
      BigInteger bits = operands.getFirst();
      int width = term.operands.getFirst().width();
      return Real.of(kind == Kind.FROM_SIGNED ? Operator.signed(bits, width) : bits)
          .encode(to, rounding);
    }
    List<Real> numbers = operands.stream().map(bits -> Real.decode(from, bits)).toList();
    Real x = numbers.getFirst();
    Real last = numbers.getLast();
    Real result =
        switch (kind) {
          case ADD -> x.plus(last, rounding);
          case MULTIPLY -> x.times(last);
          case DIVIDE -> x.over(last);
          case FUSED_MULTIPLY_ADD -> x.times(numbers.get(1)).plus(last, rounding);
          case SQUARE_ROOT -> x.root();
          case ROUND_TO_WHOLE -> x.roundedAt(0, rounding);
          case CONVERT, FROM_SIGNED, FROM_UNSIGNED -> x;
        };
    return result.encode(to, rounding);
  }
}
