package dev.lowtide.emulator.engine;

/**
 * How a block ends: in a state for the wave, and a choice of the next block. A label is any number
 * by which the ISA knows a block.
 *
 * @param tested a uniform value that picks the label
 */
public record Exit(Wave.State state, Pair tested, long ifZero, long otherwise) {
  static final long NOWHERE = Long.MIN_VALUE;

  public static final Exit END = new Exit(Wave.State.ENDED, Pair.ZERO, NOWHERE, NOWHERE);

  /** The wave goes on at {@link Wave#jumpTarget}. */
  public static final Exit JUMP = new Exit(Wave.State.JUMPING, Pair.ZERO, NOWHERE, NOWHERE);

  public static Exit to(long label) {
    return branch(Pair.ZERO, label, label);
  }

  public static Exit branch(Pair tested, long ifZero, long otherwise) {
    return new Exit(Wave.State.RUNNING, tested, ifZero, otherwise);
  }

  public static Exit barrier(long next) {
    return new Exit(Wave.State.AT_BARRIER, Pair.ZERO, next, next);
  }
}
