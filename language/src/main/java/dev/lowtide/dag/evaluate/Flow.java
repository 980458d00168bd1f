package dev.lowtide.dag.evaluate;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RepeatingNode;
import com.oracle.truffle.api.profiles.CountingConditionProfile;
import dev.lowtide.dag.Block;
import java.util.List;

/**
 * A part of a kernel's structured control flow, over a run of blocks in program order.
 *
 * <p>A work-item that reaches a barrier returns out of the whole tree. On its next turn it comes
 * down again to the block after the barrier, and skips all that lies before that.
 */
abstract class Flow extends Node {
  /** Graal would work on a larger kernel or loop for minutes, and then give up. */
  static final int MOST_COMPILED_NODES = 4000;

  /** The index of the last block. */
  final int last;

  /** Whether a work-item can stop in this part, and so come back into the middle of it. */
  final boolean hasBarrier;

  /** How many nodes of the DAG it has. */
  private final int size;

  /** Whether every way through it, from its start, has a barrier. */
  private final boolean alwaysStops;

  Flow(int last, boolean hasBarrier, boolean alwaysStops, int size) {
    this.alwaysStops = alwaysStops;
    this.last = last;
    this.hasBarrier = hasBarrier;
    this.size = size;
  }

  final boolean isCompilable() {
    return size <= MOST_COMPILED_NODES;
  }

  /**
   * Returns whether the work-item got to the end, and did not stop at a barrier.
   *
   * @param from the first block that may run. It is a constant to Graal, which so leaves out all
   *     that is skipped.
   */
  abstract boolean run(VirtualFrame frame, GroupRunner item, int from);

  /** One block with at most one successor. */
  static final class Straight extends Flow {
    @Child private BlockBody block;

    Straight(BlockBody block, boolean endsInBarrier) {
      super(block.index(), endsInBarrier, block.hasBarrier(), block.size());
      this.block = block;
    }

    @Override
    boolean run(VirtualFrame frame, GroupRunner item, int from) {
      block.run(frame, item);
      block.leave(frame, item, 0);
      if (!hasBarrier) {
        return true;
      }
      block.forget(frame);
      if (block.hasBarrier()) {
        item.stopBefore(last + 1);
      }
      return !block.hasBarrier();
    }
  }

  /** Parts in a row. */
  static final class Sequence extends Flow {
    @Children private final Flow[] parts;

    Sequence(List<Flow> parts) {
      super(
          parts.isEmpty() ? -1 : parts.getLast().last,
          parts.stream().anyMatch(part -> part.hasBarrier),
          parts.stream().anyMatch(part -> part.alwaysStops),
          parts.stream().mapToInt(part -> part.size).sum());
      this.parts = parts.toArray(Flow[]::new);
    }

    @Override
    @ExplodeLoop
    boolean run(VirtualFrame frame, GroupRunner item, int from) {
      for (Flow part : parts) {
        if (part.last >= from && !part.run(frame, item, from)) {
          return false;
        }
      }
      return true;
    }
  }

  /** A block that branches, and its two arms. An arm that has never run is not compiled. */
  static final class Choice extends Flow {
    @Child private BlockBody head;
    @Child private Flow then;
    @Child private Flow otherwise;
    private final CountingConditionProfile taken = CountingConditionProfile.create();

    Choice(BlockBody head, Flow then, Flow otherwise) {
      super(
          otherwise.last,
          then.hasBarrier || otherwise.hasBarrier,
          then.alwaysStops && otherwise.alwaysStops,
          head.size() + then.size + otherwise.size);
      this.head = head;
      this.then = then;
      this.otherwise = otherwise;
    }

    @Override
    boolean run(VirtualFrame frame, GroupRunner item, int from) {
      if (from > head.index()) {
        return from <= then.last ? then.run(frame, item, from) : otherwise.run(frame, item, from);
      }
      head.run(frame, item);
      if (taken.profile(head.takesFirstExit(frame))) {
        head.leave(frame, item, 0);
        return then.run(frame, item, from);
      }
      head.leave(frame, item, 1);
      return otherwise.run(frame, item, from);
    }
  }

  /** A do-while loop. Truffle may replace it by compiled code between two trips. */
  static final class Repetition extends Flow {
    @Child private LoopNode loop;
    private final Trip trip;
    private final int first;

    /** {@code body} is all but the last block, {@code latch}, of the loop. */
    Repetition(Flow body, BlockBody latch, Block latchBlock) {
      super(latch.index(), body.hasBarrier, body.alwaysStops, body.size + latch.size());
      int back = latchBlock.successors().getFirst().index() <= latch.index() ? 0 : 1;
      first = latchBlock.successors().get(back).index();
      trip = new Trip(body, latch, back, first);
      loop = isCompilable() ? Truffle.getRuntime().createLoopNode(trip) : new InterpretedLoop(trip);
    }

    @Override
    boolean run(VirtualFrame frame, GroupRunner item, int from) {
      if (from > first) {
        // The turn starts within a trip.
        if (!trip.body.run(frame, item, from)) {
          return false;
        }
        if (!trip.repeats(frame, item)) {
          return true;
        }
      }
      if (super.alwaysStops) {
        return trip.body.run(frame, item, first);
      }
      loop.execute(frame);
      return !(hasBarrier && item.hasStopped());
    }
  }

  private static final class InterpretedLoop extends LoopNode {
    @Child private Trip trip;

    InterpretedLoop(Trip trip) {
      this.trip = trip;
    }

    @Override
    public RepeatingNode getRepeatingNode() {
      return trip;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      while (trip.executeRepeating(frame)) {
        // The trip does the work.
      }
      return RepeatingNode.BREAK_LOOP_STATUS;
    }
  }

  private static final class Trip extends Node implements RepeatingNode {
    @Child private Flow body;
    @Child private BlockBody latch;
    private final int backEdge;
    private final int first;

    Trip(Flow body, BlockBody latch, int backEdge, int first) {
      this.first = first;
      this.body = body;
      this.latch = latch;
      this.backEdge = backEdge;
    }

    @Override
    public boolean executeRepeating(VirtualFrame frame) {
      GroupRunner item = KernelRoot.runnerOf(frame);
      return body.run(frame, item, 0) && repeats(frame, item);
    }

    boolean repeats(VirtualFrame frame, GroupRunner item) {
      latch.run(frame, item);
      if (latch.takesFirstExit(frame) == (backEdge == 0)) {
        latch.leave(frame, item, backEdge);
        if (body.hasBarrier) {
          item.noteTrip(first, latch.index());
        }
        return true;
      }
      latch.leave(frame, item, 1 - backEdge);
      return false;
    }
  }
}
