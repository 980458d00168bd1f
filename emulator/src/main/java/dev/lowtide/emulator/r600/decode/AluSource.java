package dev.lowtide.emulator.r600.decode;

/** An operand of an ALU instruction. A selector below 128 is a GPR's number. */
public record AluSource(
    int selector, int channel, boolean isRelative, boolean isNegated, boolean isAbsolute) {
  public static final int KCACHE0 = 128;
  public static final int KCACHE1 = 160;
  public static final int QUEUE_A = 219;
  public static final int QUEUE_B = 220;
  public static final int POP_A = 221;
  public static final int POP_B = 222;
  public static final int HW_WAVE_ID = 231;
  public static final int SIMD_ID = 232;
  public static final int SE_ID = 233;
  public static final int ZERO = 248;
  public static final int ONE = 249;
  public static final int ONE_INT = 250;
  public static final int MINUS_ONE_INT = 251;
  public static final int HALF = 252;
  public static final int LITERAL = 253;
  public static final int PV = 254;
  public static final int PS = 255;

  public boolean isGpr() {
    return selector < KCACHE0;
  }

  public boolean isKcache() {
    return selector >= KCACHE0 && selector < KCACHE1 + 32;
  }

  /** Which of its window's 32 constants a kcache operand is. */
  public int kcacheIndex() {
    return selector % 32;
  }

  /** Whether it is a kcache operand, an inline constant or a literal. */
  public boolean isConstant() {
    return isKcache() || (selector >= ZERO && selector <= LITERAL);
  }
}
