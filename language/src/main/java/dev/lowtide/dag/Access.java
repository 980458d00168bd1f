package dev.lowtide.dag;

import java.util.Locale;

/** Which memory a node reads or writes. The address is a multiple of {@code alignment}. */
public record Access(Space space, int bytes, int alignment, boolean isVolatile) {
  /** The access to {@code size} bytes that starts {@code offset} bytes into this one. */
  public Access part(int offset, int size) {
    return new Access(space, size, Integer.lowestOneBit(alignment | offset), isVolatile);
  }

  @Override
  public String toString() {
    return (isVolatile ? "volatile " : "")
        + bytes
        + " "
        + space.name().toLowerCase(Locale.ROOT)
        + " bytes, align "
        + alignment;
  }
}
