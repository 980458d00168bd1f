package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.ValueType;
import dev.lowtide.term.Bits;
import java.util.List;

/** One of the registers in which a shader finds a parameter. */
public final class InputNode extends DagNode {
  private final int parameter;
  private final int register;
  private final boolean isScalar;

  /** {@code register} counts from the parameter's first. */
  public InputNode(int parameter, int register, boolean isScalar) {
    this.parameter = parameter;
    this.register = register;
    this.isScalar = isScalar;
  }

  public int parameter() {
    return parameter;
  }

  public int register() {
    return register;
  }

  @Override
  public void run(VirtualFrame frame, dev.lowtide.dag.WorkItem item) {
    writeLong(frame, 0, Integer.toUnsignedLong(item.asShader().input(parameter, register)));
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    return open;
  }

  @Override
  public String attributes() {
    return parameter + "." + register;
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.I32;
  }

  @Override
  public boolean isDivergenceSource() {
    return !isScalar;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }
}
