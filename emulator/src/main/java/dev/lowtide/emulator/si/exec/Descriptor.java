package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.engine.Wave;

/** A buffer's resource descriptor: four SGPRs that say where it is and how it is laid out. */
record Descriptor(long low, long high) {
  private static final long SWIZZLE = 1L << 63;
  private static final long ADD_LANE = 1L << 55;

  static Descriptor read(Wave wave, int first) {
    return new Descriptor(wave.pair(first), wave.pair(first + 2));
  }

  /**
   * Scratch memory, in which the 64 lanes' elements lie side by side. Its format is that of a
   * 32-bit float.
   */
  static Descriptor scratch(long base, int elementSizeCode) {
    return new Descriptor(
        base | SWIZZLE,
        0xffffffffL | 0x27facL << 32 | (long) elementSizeCode << 51 | 3L << 53 | ADD_LANE);
  }

  /** Addresses wrap at 48 bits, and llc counts on it: it puts negative offsets here. */
  long base() {
    return low << 16 >> 16;
  }

  int stride() {
    return (int) (low >> 48) & 0x3fff;
  }

  boolean isSwizzled() {
    return (low & SWIZZLE) != 0;
  }

  long records() {
    return high & 0xffffffffL;
  }

  /**
   * Which component, from 4, or which constant, 0 or 1, a formatted access gives as its {@code
   * index}th.
   */
  int selector(int index) {
    return (int) (high >> (32 + 3 * index)) & 7;
  }

  int numberFormat() {
    return (int) (high >> 44) & 7;
  }

  int dataFormat() {
    return (int) (high >> 47) & 15;
  }

  int elementSize() {
    return 2 << ((int) (high >> 51) & 3);
  }

  boolean addsLane() {
    return (high & ADD_LANE) != 0;
  }

  /**
   * Whether an access is in range. One that is not reads zero or is dropped, and that is no fault.
   */
  boolean covers(long index, long offset, long scalarOffset, boolean isIndexed) {
    if (stride() == 0) {
      return offset < records() - scalarOffset;
    }
    return index < records() && (offset < stride() || !(isIndexed || addsLane()));
  }

  /** How far from the base a record's byte lies. */
  long locate(long index, long offset) {
    if (!isSwizzled()) {
      return (index * stride() + offset) & 0xffffffffL;
    }
    int indexBits = 3 + ((int) (high >> 53) & 3);
    long withinElement = offset & (elementSize() - 1);
    long withinBlock = index & ((1 << indexBits) - 1);
    return (((index >> indexBits) * stride() + offset - withinElement) << indexBits)
        + withinBlock * elementSize()
        + withinElement;
  }
}
