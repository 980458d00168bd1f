package dev.lowtide.debug;

import com.oracle.truffle.api.source.SourceSection;

/** How far a kernel that goes on is to run, unless a breakpoint or a fault comes first. */
sealed interface Motion {
  /** To the end. */
  record Onward() implements Motion {}

  /**
   * To the statement after so many.
   *
   * @param deepest how many functions may be under way there
   */
  record Lines(int count, int deepest) implements Motion {}

  /** Until fewer than so many functions are under way. */
  record Outward(int depth) implements Motion {}

  /** To this statement in the chosen work-item, past any breakpoints. */
  record Seeking(SourceSection statement) implements Motion {}
}
