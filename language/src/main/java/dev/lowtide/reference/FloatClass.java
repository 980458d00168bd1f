package dev.lowtide.reference;

/** The classes of {@code llvm.is.fpclass}, in the order of the bits of its mask. */
enum FloatClass {
  SIGNALLING_NAN,
  QUIET_NAN,
  NEGATIVE_INFINITY,
  NEGATIVE_NORMAL,
  NEGATIVE_SUBNORMAL,
  NEGATIVE_ZERO,
  POSITIVE_ZERO,
  POSITIVE_SUBNORMAL,
  POSITIVE_NORMAL,
  POSITIVE_INFINITY;

  /** The numbers' classes lie in a row on the number line. */
  static FloatClass of(FloatFormat format, long bits) {
    double value = format.decode(bits);
    if (value == Double.NEGATIVE_INFINITY) {
      return NEGATIVE_INFINITY;
    } else if (value <= -format.smallestNormal()) {
      return NEGATIVE_NORMAL;
    } else if (value < 0) {
      return NEGATIVE_SUBNORMAL;
    } else if (value == 0) {
      return (bits & format.signBit()) != 0 ? NEGATIVE_ZERO : POSITIVE_ZERO;
    } else if (value < format.smallestNormal()) {
      return POSITIVE_SUBNORMAL;
    } else if (value < Double.POSITIVE_INFINITY) {
      return POSITIVE_NORMAL;
    } else if (value == Double.POSITIVE_INFINITY) {
      return POSITIVE_INFINITY;
    }
    return format.isSignalling(bits) ? SIGNALLING_NAN : QUIET_NAN;
  }

  @SuppressWarnings("EnumOrdinal") // The order is the mask's.
  int bit() {
    return 1 << ordinal();
  }

  boolean isIn(long mask) {
    return (mask & bit()) != 0;
  }
}
