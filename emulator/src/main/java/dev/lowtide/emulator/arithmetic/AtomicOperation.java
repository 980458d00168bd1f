package dev.lowtide.emulator.arithmetic;

/**
 * What an atomic instruction leaves in memory. 32-bit values come sign-extended, which keeps their
 * unsigned order.
 */
public enum AtomicOperation {
  EXCHANGE,
  ADD,
  SUBTRACT,
  REVERSE_SUBTRACT,
  INCREMENT,
  DECREMENT,
  MIN_SIGNED,
  MAX_SIGNED,
  MIN_UNSIGNED,
  MAX_UNSIGNED,
  AND,
  OR,
  XOR,
  /** Clears the bits of the first operand, then sets those of the second. */
  MASKED_OR,
  /** Stores the second operand if memory equals the first. */
  COMPARE_STORE,
  COMPARE_STORE_FLOAT,
  MIN_FLOAT,
  MAX_FLOAT;

  public boolean hasTwoOperands() {
    return this == MASKED_OR || this == COMPARE_STORE || this == COMPARE_STORE_FLOAT;
  }

  public long apply(long old, long first, long second, int size) {
    return switch (this) {
      case EXCHANGE -> first;
      case ADD -> old + first;
      case SUBTRACT -> old - first;
      case REVERSE_SUBTRACT -> first - old;
      case INCREMENT -> Long.compareUnsigned(old, first) >= 0 ? 0 : old + 1;
      case DECREMENT -> old == 0 || Long.compareUnsigned(old, first) > 0 ? first : old - 1;
      case MIN_SIGNED -> Math.min(old, first);
      case MAX_SIGNED -> Math.max(old, first);
      case MIN_UNSIGNED -> Long.compareUnsigned(old, first) < 0 ? old : first;
      case MAX_UNSIGNED -> Long.compareUnsigned(old, first) > 0 ? old : first;
      case AND -> old & first;
      case OR -> old | first;
      case XOR -> old ^ first;
      case MASKED_OR -> (old & ~first) | second;
      case COMPARE_STORE -> old == first ? second : old;
      case COMPARE_STORE_FLOAT -> number(old, size) == number(first, size) ? second : old;
      case MIN_FLOAT ->
          number(first, size) < number(old, size) || Double.isNaN(number(old, size)) ? first : old;
      case MAX_FLOAT ->
          number(first, size) > number(old, size) || Double.isNaN(number(old, size)) ? first : old;
    };
  }

  private static double number(long bits, int size) {
    return size == 8 ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
  }
}
