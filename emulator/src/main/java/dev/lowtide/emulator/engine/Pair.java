package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.arithmetic.Bits;
import java.util.List;

/** A 64-bit operand. */
public record Pair(Operand low, Operand high) {
  public static final Pair ZERO = constant(0);
  public static final Pair EXEC = scalars(Wave.EXEC);

  public static Pair constant(long value) {
    return new Pair(Operand.constant((int) value), Operand.constant(Bits.high(value)));
  }

  public static Pair scalars(int first) {
    return new Pair(Operand.scalar(first), Operand.scalar(first + 1));
  }

  public static Pair extend(Operand low) {
    return new Pair(low, Operand.ZERO);
  }

  public long uniform(Wave wave) {
    return Bits.join(low.uniform(wave), high.uniform(wave));
  }

  public List<Operand> halves() {
    return List.of(low, high);
  }
}
