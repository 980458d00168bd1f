package dev.lowtide.dag.nodes.control;

import dev.lowtide.dag.nodes.OrderNode;

/** The chain at the start of a block. */
public final class EntryNode extends OrderNode {
  private final int blockIndex;

  EntryNode(int blockIndex) {
    this.blockIndex = blockIndex;
  }

  @Override
  public Object attributes() {
    return blockIndex;
  }

  @Override
  public Runs runs() {
    return Runs.NEVER;
  }
}
