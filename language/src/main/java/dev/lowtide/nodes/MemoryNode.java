package dev.lowtide.nodes;

import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Function;

/**
 * A node that touches memory. Its first operands are a chain and an address; its last result is a
 * chain.
 */
public abstract class MemoryNode extends DagNode {
  private final Access access;

  protected MemoryNode(Access access) {
    this.access = access;
  }

  public final Access access() {
    return access;
  }

  public final Value chain() {
    return operand(0);
  }

  public final Value address() {
    return operand(1);
  }

  @Override
  public Object attributes() {
    return access;
  }

  @Override
  public boolean isShareable() {
    return false;
  }

  @Override
  public boolean isWellTyped() {
    return chain().type() == ValueType.CHAIN
        && address().type() == graph().target().pointerType(access.space());
  }

  /** The type in which so many bytes move between memory and registers. */
  static ValueType carrier(int bytes) {
    return bytes <= 4 ? ValueType.I32 : ValueType.I32.times(bytes / 4);
  }

  /** The access cut into the largest parts that the target does not expand, by offset. */
  final SequencedMap<Integer, Access> parts(Function<Access, Action> action) {
    SequencedMap<Integer, Access> parts = new LinkedHashMap<>();
    int offset = 0;
    while (offset < access.bytes()) {
      int size = Math.min(16, Integer.highestOneBit(access.bytes() - offset));
      while (size > 1 && action.apply(access.part(offset, size)) == Action.EXPAND) {
        size /= 2;
      }
      parts.put(offset, access.part(offset, size));
      offset += size;
    }
    return parts;
  }
}
