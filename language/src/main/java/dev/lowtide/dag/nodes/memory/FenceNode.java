package dev.lowtide.dag.nodes.memory;

import dev.lowtide.dag.nodes.OrderNode;
import org.jspecify.annotations.Nullable;

/** Completes earlier memory accesses before later ones start. */
public final class FenceNode extends OrderNode {
  private final boolean acquires;

  public FenceNode(boolean acquires) {
    this.acquires = acquires;
  }

  /** Whether later loads must see what other work-groups have released, whatever a cache holds. */
  public boolean acquires() {
    return acquires;
  }

  @Override
  public @Nullable Object attributes() {
    return acquires ? "acquire" : null;
  }
}
