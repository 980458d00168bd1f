package dev.lowtide.dag.evaluate;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.RootNode;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.FrameLayout;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.launch.Size3;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A kernel as Truffle compiles it. One call runs a work-group: each work-item in turn runs up to
 * its next barrier, in the one frame. See {@link Keeping} for what it needs afterwards.
 */
final class KernelRoot extends RootNode {
  private final Graph graph;
  private final FrameLayout layout;
  private final Keeping keeping;
  @Children private final DagNode[] constants;
  @Child private Flow body;

  /** The blocks at which a turn can start. */
  @CompilationFinal(dimensions = 1)
  private final int[] starts;

  private final boolean isCompilable;
  private final boolean exchanges;

  KernelRoot(Snapshot snapshot) {
    super(null, snapshot.frame().descriptor());
    graph = snapshot.graph();
    layout = snapshot.frame();
    exchanges = WaveTurns.areNeededBy(graph);
    keeping = new Keeping(snapshot);
    constants =
        snapshot.graph().blocks().stream()
            .flatMap(block -> block.nodes().stream())
            .filter(node -> node.runs() == DagNode.Runs.ONCE)
            .toArray(DagNode[]::new);
    body = new FlowBuilder(layout, keeping).build(snapshot.graph().body());
    starts =
        IntStream.concat(
                IntStream.of(0),
                graph.blocks().stream()
                    .filter(BlockBody::hasBarrier)
                    .mapToInt(block -> block.index() + 1))
            .toArray();
    isCompilable =
        body.isCompilable()
            && IntStream.of(starts).map(this::reachOfTurn).sum() <= 2 * Flow.MOST_COMPILED_NODES;
  }

  /** How many nodes lie between a block and the next barriers. */
  private int reachOfTurn(int start) {
    BitSet reached = new BitSet();
    Deque<Block> pending = new ArrayDeque<>(List.of(graph.block(start)));
    int nodes = 0;
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (!reached.get(block.index())) {
        reached.set(block.index());
        nodes += block.nodes().size();
        pending.addAll(BlockBody.hasBarrier(block) ? List.of() : block.successors());
      }
    }
    return nodes;
  }

  /** Null unless the lanes of a wave exchange values. */
  @Nullable WaveTurns newWaveTurns(ItemState[] states) {
    return exchanges ? new WaveTurns(graph, states) : null;
  }

  /** Room for what one work-item keeps. */
  ItemState newItem(int number, Size3 localId) {
    var stack = new Segment("private memory", 0, new byte[graph.layout().privateBytes()]);
    return new ItemState(number, localId, stack, keeping);
  }

  static GroupRunner runnerOf(VirtualFrame frame) {
    return (GroupRunner) frame.getArguments()[0];
  }

  @Override
  public String getName() {
    return graph.getName();
  }

  @Override
  public String toString() {
    return graph.getName();
  }

  @Override
  protected boolean prepareForCompilation(boolean rootCompilation, int tier, boolean lastTier) {
    return isCompilable;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    GroupRunner runner = runnerOf(frame);
    layout.forgetAll(frame);
    loadConstants(frame, runner);
    int turns = 0;
    while (!runner.hasEnded()) {
      turns += runRound(frame, runner);
    }
    LoopNode.reportLoopCount(this, turns < 0 ? Integer.MAX_VALUE : turns);
    return runner;
  }

  /**
   * The work-items of a group mostly wait at the same barrier. So compiled code has a loop for each
   * start, with nothing in it but the way from there to the next barriers.
   */
  @ExplodeLoop
  private int runRound(VirtualFrame frame, GroupRunner runner) {
    int turns = 0;
    for (int start : starts) {
      turns += runTurns(frame, runner, start);
    }
    return turns;
  }

  private int runTurns(VirtualFrame frame, GroupRunner runner, int start) {
    int turns = 0;
    while (runner.beginTurnAt(start)) {
      body.run(frame, runner, start);
      layout.forget(frame);
      runner.endTurn();
      turns++;
    }
    return turns;
  }

  @ExplodeLoop
  private void loadConstants(VirtualFrame frame, GroupRunner runner) {
    for (DagNode constant : constants) {
      constant.run(frame, runner);
    }
  }
}
