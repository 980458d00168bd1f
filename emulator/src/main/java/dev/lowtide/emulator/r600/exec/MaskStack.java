package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;

/**
 * The CF stack at one point of the program. Control flow is structured, so its shape is known
 * there, and each frame's masks have fixed places among the scalars. The methods emit the micro-ops
 * that change the masks, and return the new shape.
 *
 * @param frames a letter for each frame, from the bottom: P for a push, L for a loop
 */
record MaskStack(MicrocodeBuilder builder, int base, int entries, String frames) {
  /**
   * The exec mask before the frame; for a loop also the lanes that have left it, and those that
   * wait for its next round.
   */
  private static final int FRAME_SCALARS = 6;

  private static final Expression EXEC = Wave.EXEC;
  private static final Expression NONE = Expression.ofLong(0);

  /** How many scalars a stack of so many entries may need. */
  static int scalars(int entries) {
    return FRAME_SCALARS * 4 * entries;
  }

  MaskStack push() {
    MaskStack pushed = grown("P");
    builder.assign(saved(frames.length()), EXEC);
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
      builder.assign(EXEC, restored(frames.length() - count));
    }
    return popped;
  }

  /** Sets the condition to the exec mask, and pops if that is empty. */
  void popIfIdle(int count) {
    builder.assign(Registers.CONDITION, EXEC);
    if (count > 0) {
      builder.assign(EXEC, EXEC.eq(0).select(restored(without(count).frames.length()), EXEC));
    }
  }

  /** Swaps the active lanes for those that the last push saw active and that are now waiting. */
  void invert() {
    builder.assign(EXEC, restored(without(1).frames.length()).and(EXEC.not()));
  }

  MaskStack enterLoop() {
    MaskStack entered = grown("L");
    int loop = frames.length();
    builder.assign(saved(loop), EXEC);
    builder.assign(broken(loop), NONE);
    builder.assign(continued(loop), NONE);
    return entered;
  }

  /**
   * Switches off some lanes until the loop's end or its next round, and sets the condition to those
   * still in this round.
   */
  void leaveRound(Expression lanes, boolean leavesLoop) {
    int loop = innermostLoop().frames.length() - 1;
    Expression parked = leavesLoop ? broken(loop) : continued(loop);
    builder.assign(parked, parked.or(lanes));
    builder.assign(EXEC, EXEC.and(parked.not()));
    builder.assign(Registers.CONDITION, restored(loop));
  }

  /** Applies a clause's exec mask, as a break or a continue for the lanes that it lacks. */
  void leaveRoundUnless(Expression staying, boolean leavesLoop) {
    leaveRound(EXEC.and(staying.not()), leavesLoop);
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
    builder.assign(Registers.CONDITION, EXEC.or(continued(loop)));
    builder.assign(continued(loop), NONE);
    builder.assign(EXEC, Registers.CONDITION.eq(0).select(saved(loop), Registers.CONDITION));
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
  private Expression restored(int frame) {
    int loop = frames.lastIndexOf('L', frame);
    return loop < 0 ? saved(frame) : saved(frame).and(broken(loop).or(continued(loop)).not());
  }

  private MaskStack shaped(String newFrames) {
    return new MaskStack(builder, base, entries, newFrames);
  }

  private Expression saved(int frame) {
    return Expression.pair(base + FRAME_SCALARS * frame);
  }

  private Expression broken(int frame) {
    return Expression.pair(base + FRAME_SCALARS * frame + 2);
  }

  private Expression continued(int frame) {
    return Expression.pair(base + FRAME_SCALARS * frame + 4);
  }
}
