package dev.lowtide.dag.nodes.memory;

import dev.lowtide.dag.nodes.OrderNode;

/** Waits for the rest of the work-group. It is the last effect of its block. */
public final class BarrierNode extends OrderNode {
  @Override
  public boolean isBarrier() {
    return true;
  }
}
