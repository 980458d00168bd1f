package dev.lowtide.reference;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * A float that lies from {@code low} to {@code high}, with -0 below +0, or that may be any NaN. One
 * that can only be a NaN has {@code low} above {@code high}.
 */
record FloatRange(FloatFormat format, double low, double high, boolean mayBeNaN, Latitude reason)
    implements Doubt {

  /** How many floats a range may span for every one of them to count as a right result. */
  private static final int NARROW = 256;

  boolean isOnlyNaN() {
    return low > high;
  }

  boolean contains(double value) {
    return Double.isNaN(value)
        ? mayBeNaN
        : Double.compare(low, value) <= 0 && Double.compare(value, high) <= 0;
  }

  /** Whether {@code value} is right. The inside of a wide range says too little to tell. */
  boolean vouchesFor(double value) {
    return contains(value)
        && (Double.isNaN(value)
            || value == low
            || value == high
            || rank(high) <= rank(low) + NARROW);
  }

  /**
   * The value that one of the {@link Samples} takes: the first the low end, the second the high
   * end, and the others one that {@code salt} decides. Only an error allows those between the ends.
   */
  double choose(int sample, long salt) {
    double share =
        sample <= 2 ? sample - 1 : new SplittableRandom(salt * 1009 + sample).nextDouble(-0.2, 1.2);
    boolean isInside = share > 0 && share < 1 && high > low && Double.isFinite(high - low);
    if (isInside && reason.compareTo(Latitude.ACCURACY) >= 0) {
      return low + share * (high - low);
    }
    return share < 0.5 ? low : high;
  }

  /** The values at which a function that is monotone on each side of zero has its extremes. */
  double[] samples() {
    double[] samples = new double[6];
    int count = 0;
    if (!isOnlyNaN()) {
      samples[count++] = low;
      samples[count++] = high;
      if (contains(-0.0) && contains(0.0)) {
        samples[count++] = -0.0;
        samples[count++] = 0.0;
      }
    }
    if (mayBeNaN) {
      samples[count++] = Double.NaN;
      samples[count++] = Double.longBitsToDouble(0xfff8L << 48);
    }
    return Arrays.copyOf(samples, count);
  }

  /** The bits in which the floats of this range can differ. */
  long openMask() {
    if (!reason.isBounded() || (mayBeNaN && !isOnlyNaN())) {
      return -1;
    }
    if (isOnlyNaN()) {
      return format.signBit() | format.fractionMask();
    }
    if (low == 0 && high == 0) {
      return format.signBit();
    }
    long difference = format.encode(low) ^ format.encode(high);
    return Bits.mask(64 - Long.numberOfLeadingZeros(difference));
  }

  private long rank(double value) {
    long magnitude = format.encode(value) & ~format.signBit();
    return value < 0 ? -magnitude : magnitude;
  }
}
