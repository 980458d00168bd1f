package dev.lowtide.check.fuzz;

import dev.lowtide.ir.IrType;

/**
 * A value of a generated kernel.
 *
 * @param text its name, or the constant that it is
 * @param uniform whether it is meant to be the same in all lanes; nothing defined rests on this
 */
record Datum(String text, IrType type, boolean uniform) {
  boolean isConstant() {
    return !text.startsWith("%");
  }

  int bits() {
    return bits(type);
  }

  /** The width of an integer or a float, or of a vector's elements. */
  static int bits(IrType type) {
    return type.scalar() instanceof IrType.FloatType real
        ? real.bits()
        : ((IrType.IntType) type.scalar()).bits();
  }

  @Override
  public String toString() {
    return type + " " + text;
  }
}
