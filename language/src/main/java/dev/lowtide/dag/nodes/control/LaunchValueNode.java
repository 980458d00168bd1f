package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.term.Bits;
import java.util.List;

/** An id, a size or an address that the launch provides. */
public final class LaunchValueNode extends DagNode {
  /** No work-group is larger in any dimension. */
  public static final int MAXIMUM_LOCAL_SIZE = 1024;

  private final LaunchValue value;

  LaunchValueNode(LaunchValue value) {
    this.value = value;
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    writeLong(frame, 0, item.launchValue(value));
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    return switch (value.in(0)) {
      case LOCAL_ID_X -> open.isBelow(MAXIMUM_LOCAL_SIZE).choose(open, open.constant(0));
      case LOCAL_SIZE_X -> localSizeTerm(open);
      default -> open;
    };
  }

  /** Any size that a work-group can have in one dimension. */
  public static Bits localSizeTerm(Bits open) {
    return open.isBelow(MAXIMUM_LOCAL_SIZE + 1).choose(open, open.constant(1));
  }

  @Override
  public LaunchValue attributes() {
    return value;
  }

  @Override
  public boolean isWellTyped() {
    return value.isPointer() || type() == ValueType.I32;
  }

  @Override
  public boolean isDivergenceSource() {
    return value.in(0) == LaunchValue.LOCAL_ID_X;
  }

  /** Ids come in registers and addresses are known, but a target has to say where the sizes are. */
  @Override
  public Action action(ActionTable table) {
    return isDivergenceSource() || value.in(0) == LaunchValue.GROUP_ID_X || value.isPointer()
        ? Action.LEGAL
        : Action.CUSTOM;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return switch (value.in(0)) {
      case LOCAL_ID_X -> KnownBits.atMost(bits(), MAXIMUM_LOCAL_SIZE - 1);
      case LOCAL_SIZE_X -> KnownBits.atMost(bits(), MAXIMUM_LOCAL_SIZE);
      default -> KnownBits.unknown(bits());
    };
  }
}
