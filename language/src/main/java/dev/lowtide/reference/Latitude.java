package dev.lowtide.reference;

/** What IR leaves open. Where two reasons meet in one value, the later one is kept. */
enum Latitude {
  NEVER_WRITTEN("uninitialized memory"),
  UNDEF("undef"),
  UNINITIALIZED("uninitialized memory"),
  ADDRESS("the address of an object"),
  LAYOUT("how local variables are laid out"),
  HALF_MODE("whether halves round as floats or as doubles do"),
  CONVERGENCE("which lanes meet in a loop with several entries"),
  FREEZE("the value that freeze chooses"),
  ANSWER("which of two answers an intrinsic gives"),
  NAN_BITS("the sign or payload of a NaN"),
  ZERO_SIGN("the sign of a zero"),
  DENORMAL("whether a denormal is flushed"),
  FUSION("whether fmuladd is fused"),
  ACCURACY("the error that !fpmath allows"),
  FLOAT_BITS("a part of an inexact float"),
  APPROXIMATION("the error of an approximate function"),
  FAST_MATH("what fast-math flags allow"),
  ATOMIC_ORDER("the order of atomic operations");

  private final String description;

  Latitude(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  /** Whether any bits at all are right, and it is undefined to let them steer the kernel. */
  boolean isUndefined() {
    return compareTo(UNINITIALIZED) <= 0;
  }

  /**
   * Whether a float outside its range is wrong. If not, IR gives no bound and the range is ours.
   */
  boolean isBounded() {
    return compareTo(ACCURACY) <= 0;
  }

  Latitude max(Latitude other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
