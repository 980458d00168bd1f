package dev.lowtide.dag.nodes.floating;

import dev.lowtide.dag.Value;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;

/** What {@link Floats} is to a node's execution, this is to its term. */
public final class FloatTerms {
  private FloatTerms() {}

  /** A denormal made a zero of its sign, if arithmetic on {@code like} does that. */
  public static Bits flush(Bits x, Value like) {
    return Floats.flushes(like) ? FloatSort.of(like.bits()).flush(x) : x;
  }

  /** A result of arithmetic. If it is a NaN, it may be any NaN. */
  public static Bits withAnyNan(Bits result, Bits open) {
    FloatSort sort = FloatSort.of(result.width());
    return sort.isNan(result).choose(sort.isNan(open).choose(open, sort.quietNan()), result);
  }
}
