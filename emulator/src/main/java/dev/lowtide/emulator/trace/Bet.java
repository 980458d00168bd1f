package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.expression.Expression;

/** An assumption that a trace makes because the wave that it followed bore it out. */
public record Bet(Question question, Object answer) {
  /**
   * What tells one occasion for a bet from another, in all traces from one place.
   *
   * @param position that of the micro-op
   * @param subject the part of the micro-op that was being specialized
   * @param number counts the questions about that part
   */
  public record Question(int position, Expression subject, int number) {}
}
