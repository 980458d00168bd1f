package dev.lowtide.emulator.expression;

/**
 * What an expression does with its operands, which have one sort unless it says otherwise. None can
 * fail. Float arithmetic is IEEE 754's, and leaves open which NaN it gives.
 */
public enum Operator {
  CONSTANT,
  /** A register that the lanes share. */
  SCALAR,
  /** A register with a value in each lane. */
  ROW,
  /** A value that the expression's user knows how to get. */
  GIVEN,
  /** A uniform operand plus each lane's entry in a {@link Pattern}. */
  PATTERNED,
  /** The mask of the active lanes in which the operand is true. */
  BALLOT,
  /** Each lane's bit of a uniform mask. */
  LANE_BIT,
  /** A plain Java function, for what would be awkward as an expression. */
  CALL,

  ADD,
  SUBTRACT,
  MULTIPLY,
  /** The high half of the product of two unsigned 32-bit numbers. */
  MULTIPLY_HIGH,
  /** Signed. Of floats, -0 is below +0, and a NaN wins. */
  MINIMUM,
  MAXIMUM,
  ABSOLUTE,

  AND,
  OR,
  XOR,
  /** The amount is 32 bits wide, and counts modulo the width of the value. */
  SHIFT_LEFT,
  SHIFT_RIGHT,
  SHIFT_RIGHT_SIGNED,
  BIT_COUNT,
  LEADING_ZEROS,

  NEGATE,
  DIVIDE,
  SQUARE_ROOT,
  FUSED_MULTIPLY_ADD,
  /** A denormal becomes a zero of its sign. */
  FLUSH,
  /** Any NaN becomes the one quiet NaN. */
  CANONICAL,

  EQUAL,
  LESS,
  AT_MOST,
  /** Less, without signs. */
  BELOW,
  /** The second operand if the first is true, else the third. */
  SELECT,

  /** The same number as a 32-bit integer or a float, by {@link Sort#encode}. */
  CONVERT,
  /** The same bits, as a float or an integer. */
  REINTERPRET,
  /** 64 bits from their low half and their high half. */
  JOIN,
  LOW,
  HIGH;

  public boolean isShift() {
    return this == SHIFT_LEFT || this == SHIFT_RIGHT || this == SHIFT_RIGHT_SIGNED;
  }

  /** The result for one lane's operands, the first of which has the sort {@code in}. */
  long apply(Sort in, Sort out, long a, long b, long c) {
    if (this == REINTERPRET) {
      return a;
    }
    if (this == CONVERT) {
      return out.encode(in.number(a));
    }
    return in.isFloat() ? onFloats(in, a, b, c) : out.wrap(onIntegers(in, a, b, c));
  }

  private long onIntegers(Sort sort, long a, long b, long c) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case MULTIPLY_HIGH -> (sort.unsigned(a) * sort.unsigned(b)) >>> 32;
      case MINIMUM -> Math.min(a, b);
      case MAXIMUM -> Math.max(a, b);
      case ABSOLUTE -> Math.abs(a);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHIFT_LEFT -> a << (b & (sort.width - 1));
      case SHIFT_RIGHT -> sort.unsigned(a) >>> (b & (sort.width - 1));
      case SHIFT_RIGHT_SIGNED -> a >> (b & (sort.width - 1));
      case BIT_COUNT -> Long.bitCount(sort.unsigned(a));
      case LEADING_ZEROS -> Long.numberOfLeadingZeros(sort.unsigned(a)) - (64 - sort.width);
      case EQUAL -> truth(a == b);
      case LESS -> truth(a < b);
      case AT_MOST -> truth(a <= b);
      case BELOW -> truth(Long.compareUnsigned(a, b) < 0);
      case SELECT -> a != 0 ? b : c;
      case JOIN -> b << 32 | sort.unsigned(a);
      case LOW -> a;
      case HIGH -> a >> 32;
      default -> throw new IllegalArgumentException(this + " takes no " + sort);
    };
  }

  /** A double has so many bits that rounding to it first changes no float's sum or quotient. */
  private long onFloats(Sort sort, long a, long b, long c) {
    double x = sort.number(a);
    double y = sort.number(b);
    return switch (this) {
      case ADD -> sort.encode(x + y);
      case SUBTRACT -> sort.encode(x - y);
      case MULTIPLY -> sort.encode(x * y);
      case DIVIDE -> sort.encode(x / y);
      case SQUARE_ROOT -> sort.encode(Math.sqrt(x));
      case FUSED_MULTIPLY_ADD ->
          sort.encode(
              sort == Sort.F32
                  ? Math.fma((float) x, (float) y, (float) sort.number(c))
                  : Math.fma(x, y, sort.number(c)));
      case MINIMUM -> sort.encode(Math.min(x, y));
      case MAXIMUM -> sort.encode(Math.max(x, y));
      case ABSOLUTE -> a & ~sort.signBit();
      case NEGATE -> a ^ sort.signBit();
      case FLUSH ->
          Math.abs(x) < (sort == Sort.F32 ? Float.MIN_NORMAL : Double.MIN_NORMAL)
              ? a & sort.signBit()
              : a;
      case CANONICAL -> !Double.isNaN(x) ? a : sort == Sort.F32 ? 0x7fc00000 : 0x7ff8L << 48;
      case EQUAL -> truth(x == y);
      case LESS -> truth(x < y);
      case AT_MOST -> truth(x <= y);
      default -> throw new IllegalArgumentException(this + " takes no " + sort);
    };
  }

  private static long truth(boolean holds) {
    return holds ? -1 : 0;
  }
}
