package dev.lowtide.emulator.expression;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How 32-bit values differ from lane to lane: what each lane adds to a base that they share. The
 * work-items' ids follow a pattern, and so do most indices and addresses.
 */
public final class Pattern {
  public static final int LANES = 64;
  public static final Pattern UNIFORM = split(_ -> 0).pattern;
  public static final Pattern CONSECUTIVE = split(lane -> lane).pattern;

  /** Values as a base and a pattern. */
  public record Split(int base, Pattern pattern) {}

  private final int[] offsets;
  private final long span;
  private final boolean ascends;

  private Pattern(int[] offsets, long span, boolean ascends) {
    this.offsets = offsets;
    this.span = span;
    this.ascends = ascends;
  }

  /** The base is the least value, as seen from lane 0's, so values may wrap around. */
  public static Split split(IntUnaryOperator values) {
    int first = values.applyAsInt(0);
    int[] offsets = new int[LANES];
    int least = 0;
    int greatest = 0;
    boolean ascends = true;
    for (int lane = 1; lane < LANES; lane++) {
      offsets[lane] = values.applyAsInt(lane) - first;
      ascends &= offsets[lane] >= greatest;
      least = Math.min(least, offsets[lane]);
      greatest = Math.max(greatest, offsets[lane]);
    }
    for (int lane = 0; lane < LANES; lane++) {
      offsets[lane] -= least;
    }
    return new Split(first + least, new Pattern(offsets, (long) greatest - least, ascends));
  }

  public int at(int lane) {
    return offsets[lane];
  }

  /** Writes out the values for a base. */
  public void addTo(int base, int[] values, int start) {
    for (int lane = 0; lane < LANES; lane++) {
      values[start + lane] = base + offsets[lane];
    }
  }

  /** Whether these are the values for a base. */
  public boolean describes(int base, int[] values, int start) {
    for (int lane = 0; lane < LANES; lane++) {
      if (values[start + lane] != base + offsets[lane]) {
        return false;
      }
    }
    return true;
  }

  public int[] toArray() {
    return offsets.clone();
  }

  /** The greatest offset. The least is 0. */
  public long span() {
    return span;
  }

  /** The least distance between two lanes of a compact pattern. */
  public int pitch() {
    int[] sorted = toArray();
    Arrays.sort(sorted);
    int pitch = Integer.MAX_VALUE;
    for (int i = 1; i < LANES; i++) {
      pitch = Math.min(pitch, sorted[i] - sorted[i - 1]);
    }
    return pitch;
  }

  /** Whether each aligned run of so many lanes has its offsets {@code stride} apart. */
  public boolean isStrided(int stride, int lanes) {
    for (int lane = 0; lane < LANES; lane++) {
      if (offsets[lane] != offsets[lane & -lanes] + stride * (lane % lanes)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the offsets are so small that sums and differences of two of them cannot wrap. */
  public boolean isCompact() {
    return span < 1 << 30;
  }

  /** Whether each bit of the lane's number adds a fixed amount, which is rarely so by chance. */
  public boolean isRegular() {
    for (int lane = 1; lane < LANES; lane++) {
      if (offsets[lane] - offsets[lane & (lane - 1)] != offsets[lane & -lane] - offsets[0]) {
        return false;
      }
    }
    return true;
  }

  /** The least offset of some lanes of a compact pattern, or 0 if there are none. */
  public int lowest(long lanes) {
    int lowest = lanes == 0 ? 0 : offsets[Long.numberOfTrailingZeros(lanes)];
    for (long left = ascends ? 0 : lanes; left != 0; left &= left - 1) {
      lowest = Math.min(lowest, offsets[Long.numberOfTrailingZeros(left)]);
    }
    return lowest;
  }

  public int highest(long lanes) {
    int highest = lanes == 0 ? 0 : offsets[LANES - 1 - Long.numberOfLeadingZeros(lanes)];
    for (long left = ascends ? 0 : lanes; left != 0; left &= left - 1) {
      highest = Math.max(highest, offsets[Long.numberOfTrailingZeros(left)]);
    }
    return highest;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Pattern pattern && Arrays.equals(offsets, pattern.offsets);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(offsets);
  }

  @Override
  public String toString() {
    return Arrays.toString(offsets);
  }
}
