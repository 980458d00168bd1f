package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.RoutineBuilder;
import java.util.List;

/**
 * The CF stack at one point of the program. Control flow is structured, so its shape is known
 * there, and each frame's masks have fixed places among the scalars. The methods emit the steps
 * that change the masks, and return the new shape.
 *
 * @param frames a letter for each frame, from the bottom: P for a push, L for a loop
 */
record MaskStack(RoutineBuilder builder, int base, int entries, String frames) {
  /**
   * The exec mask before the frame; for a loop also the lanes that have left it, and those that
   * wait for its next round.
   */
  private static final int FRAME_SCALARS = 6;

  private interface Masks {
    long apply(long a, long b, long c);
  }

  /** How many scalars a stack of so many entries may need. */
  static int scalars(int entries) {
    return FRAME_SCALARS * 4 * entries;
  }

  MaskStack push() {
    MaskStack pushed = grown("P");
    builder.copy(saved(frames.length()), Pair.EXEC);
    return pushed;
  }

  /** The shape after so many pops. */
  MaskStack without(int count) {
    if (count > frames.length() || frames.indexOf('L', frames.length() - count) >= 0) {
      throw Refusal.illegal(
          "it pops "
              + count
              + " from the stack, which holds only "
              + (frames.length() - frames.lastIndexOf('L') - 1)
              + " pushes here");
    }
    return shaped(frames.substring(0, frames.length() - count));
  }

  MaskStack pop(int count) {
    MaskStack popped = without(count);
    if (count > 0) {
      restore(Pair.EXEC, frames.length() - count);
    }
    return popped;
  }

  /** Sets the condition to the exec mask, and pops if that is empty. */
  void popIfIdle(int count) {
    builder.copy(Registers.CONDITION, Pair.EXEC);
    if (count > 0) {
      restore(Registers.NEXT_EXEC, without(count).frames.length());
      set(
          Pair.EXEC,
          Pair.EXEC,
          Registers.NEXT_EXEC,
          Pair.ZERO,
          (exec, restored, _) -> exec == 0 ? restored : exec);
    }
  }

  /** Swaps the active lanes for those that the last push saw active and that are now waiting. */
  void invert() {
    restore(Registers.NEXT_EXEC, without(1).frames.length());
    set(Pair.EXEC, Registers.NEXT_EXEC, Pair.EXEC, Pair.ZERO, (all, exec, _) -> all & ~exec);
  }

  MaskStack enterLoop() {
    MaskStack entered = grown("L");
    int loop = frames.length();
    builder.copy(saved(loop), Pair.EXEC);
    builder.copy(broken(loop), Pair.ZERO);
    builder.copy(continued(loop), Pair.ZERO);
    return entered;
  }

  /**
   * Switches off some lanes until the loop's end or its next round, and sets the condition to those
   * still in this round.
   */
  void leaveRound(Pair lanes, boolean leavesLoop) {
    int loop = innermostLoop().frames.length() - 1;
    Pair parked = leavesLoop ? broken(loop) : continued(loop);
    set(parked, parked, lanes, Pair.ZERO, (a, b, _) -> a | b);
    set(Pair.EXEC, Pair.EXEC, parked, Pair.ZERO, (exec, gone, _) -> exec & ~gone);
    restore(Registers.CONDITION, loop);
  }

  /** Applies a clause's exec mask, as a break or a continue for the lanes that it lacks. */
  void leaveRoundUnless(Pair staying, boolean leavesLoop) {
    set(Registers.CONDITION, Pair.EXEC, staying, Pair.ZERO, (exec, stay, _) -> exec & ~stay);
    leaveRound(Registers.CONDITION, leavesLoop);
  }

  /** The shape at the end of the innermost loop. */
  MaskStack innermostLoop() {
    if (frames.indexOf('L') < 0) {
      throw Refusal.illegal("it is in no loop");
    }
    return shaped(frames.substring(0, frames.lastIndexOf('L') + 1));
  }

  /**
   * Sets the condition to the lanes of the next round. If there are none, all that entered the loop
   * are active again.
   */
  MaskStack endRound() {
    int loop = frames.length() - 1;
    if (!frames.endsWith("L")) {
      throw Refusal.illegal("the top of the stack is no loop");
    }
    set(
        Registers.CONDITION,
        Pair.EXEC,
        continued(loop),
        Pair.ZERO,
        (exec, waiting, _) -> exec | waiting);
    builder.copy(continued(loop), Pair.ZERO);
    set(
        Pair.EXEC,
        Registers.CONDITION,
        saved(loop),
        Pair.ZERO,
        (next, all, _) -> next == 0 ? all : next);
    return shaped(frames.substring(0, loop));
  }

  /**
   * An entry has four elements. A loop takes all four and a push one, and Evergreen needs one more
   * while any push is there.
   */
  private MaskStack grown(String frame) {
    String grown = frames + frame;
    long pushes = grown.chars().filter(letter -> letter == 'P').count();
    long needed = Math.ceilDiv(4 * (grown.length() - pushes) + pushes + Math.min(pushes, 1), 4);
    if (needed > entries) {
      throw Refusal.illegal(
          "the stack needs " + needed + " entries here, and the kernel declares " + entries);
    }
    return shaped(grown);
  }

  /**
   * The lanes that a frame saved, less those that have since left the round of the loop around or
   * at it.
   */
  private void restore(Pair result, int frame) {
    int loop = frames.lastIndexOf('L', frame);
    set(
        result,
        saved(frame),
        loop < 0 ? Pair.ZERO : broken(loop),
        loop < 0 ? Pair.ZERO : continued(loop),
        (all, left, waiting) -> all & ~left & ~waiting);
  }

  private void set(Pair result, Pair a, Pair b, Pair c, Masks function) {
    int first = result.low().value();
    builder.scalar(
        List.of(a.low(), a.high(), b.low(), b.high(), c.low(), c.high()),
        result.halves(),
        wave ->
            wave.setPair(first, function.apply(a.uniform(wave), b.uniform(wave), c.uniform(wave))));
  }

  private MaskStack shaped(String newFrames) {
    return new MaskStack(builder, base, entries, newFrames);
  }

  private Pair saved(int frame) {
    return Pair.scalars(base + FRAME_SCALARS * frame);
  }

  private Pair broken(int frame) {
    return Pair.scalars(base + FRAME_SCALARS * frame + 2);
  }

  private Pair continued(int frame) {
    return Pair.scalars(base + FRAME_SCALARS * frame + 4);
  }
}
