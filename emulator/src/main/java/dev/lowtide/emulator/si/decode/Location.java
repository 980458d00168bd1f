package dev.lowtide.emulator.si.decode;

import dev.lowtide.emulator.si.isa.Type;

/**
 * An operand as the encoding names it.
 *
 * @param code the hardware's 9-bit number: scalar registers, then constants, then the VGPRs from
 *     256
 * @param dwords how many consecutive registers it takes
 * @param isImplicit whether assembly leaves it out
 */
public record Location(
    int code, int dwords, Type type, boolean isNegated, boolean isAbsolute, boolean isImplicit) {
  public static final int SGPRS = 104;
  public static final int VCC = 106;
  public static final int M0 = 124;
  public static final int EXEC = 126;
  public static final int ZERO = 128;
  public static final int VCCZ = 251;
  public static final int EXECZ = 252;
  public static final int SCC = 253;
  public static final int LITERAL = 255;
  public static final int V0 = 256;

  private static final int HALF = 240;

  static Location of(int code, Type type) {
    return new Location(code, type.dwords(), type, false, false, false);
  }

  public static Location registers(int code, int dwords) {
    return new Location(code, dwords, Type.B32, false, false, false);
  }

  Location implicit() {
    return new Location(code, dwords, type, isNegated, isAbsolute, true);
  }

  public boolean isScalarRegister() {
    return code < ZERO;
  }

  public boolean isVectorRegister() {
    return code >= V0;
  }

  public boolean isInlineInteger() {
    return code >= ZERO && code <= ZERO + 80;
  }

  public boolean isInlineFloat() {
    return code >= HALF && code < HALF + 8;
  }

  /** 0 to 64, then -1 to -16. */
  public int inlineInteger() {
    return code <= ZERO + 64 ? code - ZERO : ZERO + 64 - code;
  }

  /** 0.5, 1, 2 and 4, each followed by its negative. */
  public double inlineFloat() {
    return ((code & 1) == 0 ? 0.5 : -0.5) * (1 << ((code - HALF) / 2));
  }

  /** Whether SI has such an operand. */
  boolean exists() {
    if (isVectorRegister()) {
      return code + dwords <= 2 * V0;
    }
    if (isScalarRegister()) {
      return code + dwords <= SGPRS
          || (code == M0 && dwords == 1)
          || ((code >> 1 == VCC >> 1 || code >> 1 == EXEC >> 1) && (code & 1) + dwords <= 2);
    }
    return isInlineInteger() || isInlineFloat() || code == LITERAL || (code >= VCCZ && code <= SCC);
  }
}
