package dev.lowtide.backend.r600.lower;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.TermItem;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.control.LaunchValueNode;
import dev.lowtide.term.Bits;
import java.util.List;

/**
 * A dword of the parameters or of a constant buffer, which an ALU instruction reads through the
 * constant cache.
 */
public final class ConstantBufferNode extends DagNode implements Effect {
  /** What the lines that a clause can lock reach. */
  static final int CACHED_DWORDS = 1 << 14;

  private static final Access DWORD = new Access(Space.PARAMETER, 4, 4, false);

  private final Space space;
  private final int index;

  ConstantBufferNode(Space space, int index) {
    this.space = space;
    this.index = index;
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    writeLong(
        frame,
        0,
        space == Space.PARAMETER
            ? item.load(this, DWORD, 4L * index)
            : Integer.toUnsignedLong(item.asShader().constant(space, index)));
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    return space == Space.PARAMETER && index / 3 == 2 ? LaunchValueNode.localSizeTerm(open) : open;
  }

  @Override
  public List<Bits> state(TermItem item, List<Bits> inputs) {
    return List.of(item.load(new Access(space, 4, 4, false), Bits.of(Integer.SIZE, 4L * index)));
  }

  /** The parameters are in buffer 0. */
  public int buffer() {
    return Math.max(space.constantBuffer(), 0);
  }

  /** Which dword. */
  public int index() {
    return index;
  }

  @Override
  public Object attributes() {
    return space == Space.PARAMETER ? index : "cb" + buffer() + " " + index;
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.I32 && index < CACHED_DWORDS;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  /** Dwords 6 to 8 of the parameters are the local size. */
  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return space == Space.PARAMETER && index / 3 == 2
        ? KnownBits.atMost(bits(), LaunchValueNode.MAXIMUM_LOCAL_SIZE)
        : KnownBits.unknown(bits());
  }
}
