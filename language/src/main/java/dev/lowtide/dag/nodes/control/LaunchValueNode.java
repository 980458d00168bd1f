package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.TermItem;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.term.Bits;
import java.util.List;

/** An id, a size or an address that the launch provides. */
public final class LaunchValueNode extends DagNode implements Effect {
  /** No work-group is larger in any dimension. */
  public static final int MAXIMUM_LOCAL_SIZE = 1024;

  private static final List<LaunchValue> SIZES =
      List.of(LaunchValue.GROUP_COUNT_X, LaunchValue.GLOBAL_SIZE_X, LaunchValue.LOCAL_SIZE_X);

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

  /** The sizes are what the ABI has in R600's parameters, or in SI's dispatch packet. */
  @Override
  public List<Bits> state(TermItem item, List<Bits> inputs) {
    int kind = SIZES.indexOf(value.in(0));
    if (kind < 0) {
      return List.of(item.launchValue(value, bits()));
    }
    if (graph().target().gpu() == Gpu.R600) {
      Bits sizes = item.load(new Access(Space.PARAMETER, 36, 4, false), Bits.of(bits(), 0));
      return List.of(sizes.element(3 * kind + value.dimension(), Integer.SIZE));
    }
    Bits packet =
        item.load(
            new Access(Space.CONSTANT, 24, 4, false),
            item.launchValue(LaunchValue.DISPATCH_POINTER, Long.SIZE));
    Bits local = packet.element(2 + value.dimension(), Short.SIZE).resize(false, bits());
    Bits global = packet.element(3 + value.dimension(), Integer.SIZE);
    item.assume(local.is(0).not());
    return List.of(List.of(global.divide(false, local), global, local).get(kind));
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
