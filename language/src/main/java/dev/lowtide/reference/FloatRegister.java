package dev.lowtide.reference;

import org.jspecify.annotations.Nullable;

/** A float in a register, and whether a denormal there counts as zero. */
record FloatRegister(int slot, FloatFormat format, boolean flushes) {
  double raw(WorkItem item) {
    return format.decode(item.bits(slot));
  }

  double read(WorkItem item) {
    return flush(raw(item));
  }

  double flush(double value) {
    return flushes ? format.flush(value) : value;
  }

  /** Rounds and flushes a result. */
  double fit(double value) {
    return flush(format.round(value));
  }

  /** What this float may be; null if it is exact, or if its doubt is no range. */
  @Nullable FloatRange range(WorkItem item) {
    return item.doubt(slot) instanceof FloatRange range && range.format() == format ? range : null;
  }

  /** The doubt of this float, unless it is a range. */
  @Nullable Doubt otherDoubt(WorkItem item) {
    return range(item) == null ? item.doubt(slot) : null;
  }

  /** The extremes of this float, not flushed. */
  double[] samples(WorkItem item) {
    FloatRange range = range(item);
    return range == null ? new double[] {raw(item)} : range.samples();
  }
}
