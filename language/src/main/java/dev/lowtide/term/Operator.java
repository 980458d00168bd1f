package dev.lowtide.term;

import java.math.BigInteger;
import java.util.List;

/** The operations of SMT-LIB's bit-vectors, with their spellings and their values. */
enum Operator implements Operation {
  CONSTANT(""),
  VARIABLE(""),
  EXTRACT(""),
  SIGN_EXTEND(""),
  CONCATENATE("(concat %s %s)"),
  ADD("(bvadd %s %s)"),
  SUBTRACT("(bvsub %s %s)"),
  MULTIPLY("(bvmul %s %s)"),
  DIVIDE("(bvudiv %s %s)"),
  REMAINDER("(bvurem %s %s)"),
  SIGNED_DIVIDE("(bvsdiv %s %s)"),
  SIGNED_REMAINDER("(bvsrem %s %s)"),
  AND("(bvand %s %s)"),
  OR("(bvor %s %s)"),
  XOR("(bvxor %s %s)"),
  SHIFT_LEFT("(bvshl %s %s)"),
  SHIFT_RIGHT("(bvlshr %s %s)"),
  SHIFT_RIGHT_ARITHMETIC("(bvashr %s %s)"),
  EQUAL("(ite (= %s %s) #b1 #b0)"),
  LESS("(ite (bvult %s %s) #b1 #b0)"),
  SIGNED_LESS("(ite (bvslt %s %s) #b1 #b0)"),
  CHOOSE("(ite (= %s #b1) %s %s)");

  private final String pattern;

  Operator(String pattern) {
    this.pattern = pattern;
  }

  String text(Bits term, List<String> operands) {
    return switch (this) {
      case CONSTANT -> "(_ bv" + term.number + " " + term.width() + ")";
      case EXTRACT ->
          "((_ extract %s %s) %s)"
              .formatted(term.number.intValue() + term.width() - 1, term.number, operands.get(0));
      case SIGN_EXTEND ->
          "((_ sign_extend %s) %s)"
              .formatted(term.width() - term.operands.get(0).width(), operands.get(0));
      default -> pattern.formatted(operands.toArray());
    };
  }

  /** The value of a term with operands, before it is cut to the term's width. */
  BigInteger value(Bits term, List<BigInteger> operands) {
    int width = term.operands.getLast().width();
    BigInteger x = operands.getFirst();
    BigInteger y = operands.getLast();
    boolean byZero = y.signum() == 0;
    int distance = y.min(BigInteger.valueOf(width)).intValue();
    return switch (this) {
      case CONSTANT, VARIABLE -> throw new IllegalArgumentException("a leaf has no operands");
      case EXTRACT -> x.shiftRight(term.number.intValue());
      case SIGN_EXTEND -> signed(x, width);
      case CONCATENATE -> x.shiftLeft(width).or(y);
      case ADD -> x.add(y);
      case SUBTRACT -> x.subtract(y);
      case MULTIPLY -> x.multiply(y);
      case DIVIDE -> byZero ? BigInteger.valueOf(-1) : x.divide(y);
      case REMAINDER -> byZero ? x : x.remainder(y);
      case SIGNED_DIVIDE ->
          byZero
              ? BigInteger.valueOf(x.testBit(width - 1) ? 1 : -1)
              : signed(x, width).divide(signed(y, width));
      case SIGNED_REMAINDER -> byZero ? x : signed(x, width).remainder(signed(y, width));
      case AND -> x.and(y);
      case OR -> x.or(y);
      case XOR -> x.xor(y);
      case SHIFT_LEFT -> x.shiftLeft(distance);
      case SHIFT_RIGHT -> x.shiftRight(distance);
      case SHIFT_RIGHT_ARITHMETIC -> signed(x, width).shiftRight(distance);
      case EQUAL -> truth(x.equals(y));
      case LESS -> truth(x.compareTo(y) < 0);
      case SIGNED_LESS -> truth(signed(x, width).compareTo(signed(y, width)) < 0);
      case CHOOSE -> x.testBit(0) ? operands.get(1) : y;
    };
  }

  boolean multiplies() {
    return switch (this) {
      case MULTIPLY, DIVIDE, REMAINDER, SIGNED_DIVIDE, SIGNED_REMAINDER -> true;
      default -> false;
    };
  }

  static BigInteger signed(BigInteger bits, int width) {
    return bits.testBit(width - 1) ? bits.subtract(BigInteger.ONE.shiftLeft(width)) : bits;
  }

  private static BigInteger truth(boolean holds) {
    return holds ? BigInteger.ONE : BigInteger.ZERO;
  }
}
