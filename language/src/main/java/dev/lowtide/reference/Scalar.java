package dev.lowtide.reference;

/** An integer, float or pointer in registers: one for each 64 bits, the lowest at {@code slot}. */
record Scalar(int slot, int bits) {
  int words() {
    return (bits + 63) / 64;
  }

  boolean isNarrow() {
    return bits <= 64;
  }

  Scalar word(int index) {
    return new Scalar(slot + index, Math.min(64, bits - 64 * index));
  }
}
