package dev.lowtide.reference;

import dev.lowtide.base.Message;

/** How another executor's buffers stand to what IR allows. */
public sealed interface Comparison {
  /** Every byte is equal, or differs in a way that IR allows. */
  record Match() implements Comparison {}

  /**
   * The first value that is wrong: a float, or else an aligned word.
   *
   * @param argument the index of the buffer among the arguments
   * @param offset of the first byte that is wrong
   */
  record Mismatch(int argument, int offset, String expected, String actual) implements Comparison {
    public String describe() {
      return "argument %s differs at byte %s: expected %s, got %s"
          .formatted(argument, offset, expected, actual);
    }
  }

  /** Nothing is surely wrong, but a difference could not be judged. */
  record Inconclusive(Message reason) implements Comparison {}
}
