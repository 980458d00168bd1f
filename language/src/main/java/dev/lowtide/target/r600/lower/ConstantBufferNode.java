package dev.lowtide.target.r600.lower;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.nodes.LaunchValueNode;

/** A dword of constant buffer 0, which an ALU instruction reads through the constant cache. */
public final class ConstantBufferNode extends DagNode {
  /** What the two windows of a clause cover when both lock two lines. */
  static final int CACHED_DWORDS = 256;

  private static final Access DWORD = new Access(Space.PARAMETER, 4, 4, false);

  private final int index;

  ConstantBufferNode(int index) {
    this.index = index;
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    writeLong(frame, 0, item.load(this, DWORD, 4L * index));
  }

  /** Which dword. */
  @Override
  public Integer attributes() {
    return index;
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.I32 && index < CACHED_DWORDS;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  /** Dwords 6 to 8 are the local size. */
  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return index / 3 == 2
        ? KnownBits.atMost(bits(), LaunchValueNode.MAXIMUM_LOCAL_SIZE)
        : KnownBits.unknown(bits());
  }
}
