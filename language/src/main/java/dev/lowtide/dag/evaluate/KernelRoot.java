package dev.lowtide.dag.evaluate;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.RootNode;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.FrameLayout;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.launch.Size3;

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

  KernelRoot(Snapshot snapshot) {
    super(null, snapshot.frame().descriptor());
    graph = snapshot.graph();
    layout = snapshot.frame();
    keeping = new Keeping(snapshot);
    constants =
        snapshot.graph().blocks().stream()
            .flatMap(block -> block.nodes().stream())
            .filter(node -> node.runs() == DagNode.Runs.ONCE)
            .toArray(DagNode[]::new);
    body = new FlowBuilder(layout, keeping).build(snapshot.graph().body());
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
    return body.isCompilable();
  }

  @Override
  public Object execute(VirtualFrame frame) {
    GroupRunner runner = runnerOf(frame);
    loadConstants(frame, runner);
    layout.forget(frame);
    int turns = 0;
    while (runner.beginTurn()) {
      body.run(frame, runner);
      layout.forget(frame);
      runner.endTurn();
      turns++;
    }
    LoopNode.reportLoopCount(this, turns < 0 ? Integer.MAX_VALUE : turns);
    return runner;
  }

  @ExplodeLoop
  private void loadConstants(VirtualFrame frame, GroupRunner runner) {
    for (DagNode constant : constants) {
      constant.run(frame, runner);
    }
  }
}
