package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.memory.Region;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The lane offsets at which an instruction's access is sure to be inside one region, in terms of
 * their two halves. It turns the checks for most lanes into 32-bit arithmetic on values that do not
 * change.
 *
 * @param high the high half that an offset must have
 * @param lowest the least low half, unsigned
 * @param count how many low halves, from that one on, are in the window
 * @param shift what makes an index into the bytes of a low half
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a region.
record Window(byte[] bytes, int high, int lowest, int count, int shift) {
  private static final VarHandle DWORDS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** The window in the region for offsets with this high half. */
  static Window of(Region region, long base, int high, int size) {
    long shift = base + ((long) high << 32) - region.base();
    long lowest = Math.max(0, -shift);
    long highest = Math.min(0xffffffffL, region.bytes().length - size - shift);
    return new Window(
        region.bytes(),
        high,
        (int) lowest,
        (int) Math.clamp(highest - lowest + 1, 0, region.bytes().length),
        (int) shift);
  }

  /** Whether an offset with the right high half is in the window, and aligned. */
  boolean holds(int low) {
    return ((low + shift) & 3) == 0 && Integer.compareUnsigned(low - lowest, count) < 0;
  }

  int dword(int index) {
    return (int) DWORDS.get(bytes, index);
  }

  /**
   * Loads dword {@code part} of the access, and returns the lanes that the window does not hold.
   */
  long gather(long lanes, int[] lows, int[] highs, int part, int[] result) {
    int start = shift + 4 * part;
    long outside = 0;
    for (long left = lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      if (highs[lane] == high && holds(lows[lane])) {
        result[lane] = dword(lows[lane] + start);
      } else {
        outside |= 1L << lane;
      }
    }
    return outside;
  }

  /**
   * Stores a dword, lowest lane first, and returns the lanes from the first that the window does
   * not hold.
   */
  long scatter(long lanes, int[] lows, int[] highs, int[] data) {
    for (long left = lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      if (highs[lane] != high || !holds(lows[lane])) {
        return left;
      }
      DWORDS.set(bytes, lows[lane] + shift, data[lane]);
    }
    return 0;
  }
}
