package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.RootNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive blocks that Truffle compiles together. Its size is bounded, however large the kernel
 * is.
 */
final class Segment extends RootNode {
  /** A call target starts the Truffle runtime, which a short job does better without. */
  private static final long STEPS_BEFORE_CALL_TARGET = 100_000;

  @Children private final Block[] blocks;
  private final int first;
  private final Routine.Style style;
  private long interpretedSteps;
  private @Nullable CallTarget target;

  Segment(List<Block> blocks, Routine.Style style) {
    super(null);
    this.blocks = blocks.toArray(new Block[0]);
    this.first = blocks.getFirst().number;
    this.style = style;
  }

  /** Runs a wave until it leaves the segment, stops running, or is due to pause. */
  void run(Wave wave) {
    CallTarget known = target;
    if (known != null) {
      known.call(null, new Object[] {wave});
      return;
    }
    long before = wave.steps;
    interpret(wave);
    interpretedSteps += wave.steps - before;
    if (interpretedSteps > STEPS_BEFORE_CALL_TARGET && style.isTiered()) {
      target = getCallTarget();
    }
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Wave wave = (Wave) frame.getArguments()[0];
    if (CompilerDirectives.hasNextTier()) {
      long before = wave.steps;
      interpret(wave);
      LoopNode.reportLoopCount(this, (int) (wave.steps - before));
    } else {
      int next = wave.block;
      while (holds(next) && wave.steps < wave.pause) {
        next = sweep(wave, next);
      }
    }
    return wave;
  }

  @TruffleBoundary
  private void interpret(Wave wave) {
    int next = wave.block;
    while (holds(next) && wave.steps < wave.pause) {
      next = blocks[next - first].execute(wave, style.isFused());
    }
  }

  /** Follows branches for as long as they go forwards. Any control flow is one loop around this. */
  @ExplodeLoop
  private int sweep(Wave wave, int start) {
    int next = start;
    for (Block block : blocks) {
      if (next == block.number) {
        next = block.execute(wave, CompilerDirectives.inCompiledCode());
      }
    }
    return next;
  }

  private boolean holds(int block) {
    return block >= first && block < first + blocks.length;
  }

  @Override
  public String getName() {
    return "segment at " + blocks[0].site.describe();
  }

  @Override
  public String toString() {
    return getName();
  }
}
