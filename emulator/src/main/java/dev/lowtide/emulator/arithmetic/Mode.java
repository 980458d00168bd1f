package dev.lowtide.emulator.arithmetic;

import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.expression.Expression;

/**
 * A wave's float mode: the bits of SI's MODE register, and above them the launch's approximation
 * bias.
 */
public final class Mode {
  public static final int ROUNDING = 0xf;
  public static final int SINGLE_DENORMALS_IN = 1 << 4;
  public static final int SINGLE_DENORMALS_OUT = 1 << 5;
  public static final int DOUBLE_DENORMALS_IN = 1 << 6;
  public static final int DOUBLE_DENORMALS_OUT = 1 << 7;
  public static final int DX10_CLAMP = 1 << 8;
  public static final int IEEE = 1 << 9;

  /** The bits that a kernel can read and write. */
  public static final int REGISTER = 0x7ffff;

  static final int TOWARD_ZERO = 1 << 24;
  static final int AWAY_FROM_ZERO = 1 << 25;

  /** The scalar that holds the mode. */
  public static final Expression BITS = Expression.scalar(128);

  private Mode() {}

  /** Whether the wave's mode has any of these bits. */
  public static Expression has(int bits) {
    return BITS.has(bits);
  }

  public static int of(LaunchOptions.Bias bias) {
    return switch (bias) {
      case NEAREST -> 0;
      case TOWARD_ZERO -> TOWARD_ZERO;
      case AWAY_FROM_ZERO -> AWAY_FROM_ZERO;
    };
  }
}
