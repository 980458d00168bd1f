package dev.lowtide.dag;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.nodes.Node;
import org.jspecify.annotations.Nullable;

/**
 * An operand: a leaf of the Truffle tree that reads its producer's frame slot. This is how a tree,
 * where a node has one parent, can hold a DAG. A use of a chain only orders.
 */
public final class Use extends Node {
  private final Value value;
  private final int slot;

  @Nullable Use next;
  private @Nullable Use previous;

  Use(Value value) {
    this.value = value;
    this.slot = value.slot;
    next = value.firstUse;
    if (next != null) {
      next.previous = this;
    }
    value.firstUse = this;
    value.useCount++;
  }

  public Value value() {
    return value;
  }

  public DagNode user() {
    return (DagNode) getParent();
  }

  long readLong(VirtualFrame frame) {
    // A loop that is compiled on its own would not know that the slot never changes.
    return CompilerDirectives.inCompiledCode() && value.node().runs() == DagNode.Runs.ONCE
        ? value.node().fixedBits()
        : frame.getLongStatic(slot);
  }

  Object read(VirtualFrame frame) {
    return value.type().isNarrow() ? (Object) readLong(frame) : frame.getObjectStatic(slot);
  }

  /** Leaves the producer's use list. */
  void unlink() {
    if (previous == null) {
      value.firstUse = next;
    } else {
      previous.next = next;
    }
    if (next != null) {
      next.previous = previous;
    }
    value.useCount--;
  }
}
