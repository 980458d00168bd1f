package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.ExplodeLoop;

/** Leaves a shader's result in its registers. It is the last effect of all. */
public final class ReturnNode extends OutputNode {
  @Override
  @ExplodeLoop
  public void run(VirtualFrame frame, dev.lowtide.dag.WorkItem item) {
    for (int index = 1; index < operandCount(); index++) {
      item.asShader().result(index - 1, (int) readLong(frame, index));
    }
  }
}
