package dev.lowtide.emulator.arithmetic;

/**
 * What an instruction computes in one lane. Both speed tiers run this one definition. It never
 * throws, and it is held in a constant, because the interpreter keeps a loop for each one that it
 * meets.
 */
public sealed interface Computation {
  /** A function of up to three 32-bit operands and the {@link Mode}. */
  @FunctionalInterface
  non-sealed interface Narrow extends Computation {
    int apply(int a, int b, int c, int mode);
  }

  /**
   * A function with a 64-bit operand or result, or with a fourth operand. 32-bit operands come
   * zero-extended.
   */
  @FunctionalInterface
  non-sealed interface Wide extends Computation {
    long apply(long a, long b, long c, int flag, int mode);
  }
}
