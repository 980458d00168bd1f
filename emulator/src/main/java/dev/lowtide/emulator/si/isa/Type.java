package dev.lowtide.emulator.si.isa;

/**
 * What an operand holds. It decides the operand's width, how a constant widens to it, and where its
 * sign is.
 */
public enum Type {
  B32,
  F16,
  F32,
  B64,
  /** A literal is sign-extended. */
  I64,
  /** A literal is the high half. */
  F64;

  public int dwords() {
    return this == B64 || this == I64 || this == F64 ? 2 : 1;
  }

  public boolean isFloat() {
    return this == F16 || this == F32 || this == F64;
  }
}
