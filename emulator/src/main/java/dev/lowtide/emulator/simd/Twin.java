package dev.lowtide.emulator.simd;

import jdk.incubator.vector.IntVector;

/**
 * A {@link Computation} for a vector of lanes. It is only an optimization, and a test holds it to
 * the original. For a narrow computation the operands are a, b and c; for a wide one they are the
 * halves of a and of b.
 */
@FunctionalInterface
public interface Twin {
  /** The result, or its low half. */
  IntVector apply(IntVector a, IntVector b, IntVector c, IntVector d, int mode);

  /** The high half of a 64-bit result. */
  default IntVector high(IntVector a, IntVector b, IntVector c, IntVector d) {
    return a;
  }
}
