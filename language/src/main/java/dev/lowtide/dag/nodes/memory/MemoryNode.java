package dev.lowtide.dag.nodes.memory;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.AccessNode;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.integer.AddNode;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Function;

/**
 * A node that touches memory. Its first operands are a chain and an address; its last result is a
 * chain.
 */
public abstract class MemoryNode extends AccessNode {
  private final Access access;

  /** In a snapshot: the access in parts of up to {@link #partBytes}, in which it runs. */
  @CompilationFinal(dimensions = 1)
  private Access[] runParts = {};

  protected MemoryNode(Access access) {
    this.access = access;
  }

  public final Access access() {
    return access;
  }

  /** The most bytes that a running node moves at once. */
  protected int partBytes() {
    return Long.BYTES;
  }

  @Override
  protected final void prepare() {
    runParts = new Access[Math.ceilDiv(access.bytes(), partBytes())];
    Arrays.setAll(
        runParts,
        index ->
            access.part(
                index * partBytes(), Math.min(partBytes(), access.bytes() - index * partBytes())));
  }

  protected final int partCount() {
    return runParts.length;
  }

  protected final Access part(int index) {
    return runParts[index];
  }

  /** Whether a vector's elements are whole bytes, and none lies in two parts. */
  static boolean hasPlainElements(ValueType type) {
    return type.isVector() && type.bits() >= Byte.SIZE && Long.SIZE % type.bits() == 0;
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

  /** The address without its constant part. */
  public final Value base() {
    return hasOffset() ? address().node().operand(0) : address();
  }

  /** The constant part of the address. */
  final long offset() {
    return hasOffset() ? address().node().operand(1).signed().longValue() : 0;
  }

  private boolean hasOffset() {
    DagNode sum = address().node();
    return (sum instanceof AddNode || sum instanceof PointerAddNode) && sum.operand(1).isConstant();
  }

  /**
   * Whether this is an access to one or two dwords that the target has, and which may become part
   * of another.
   */
  final boolean isMergeable(Builder b) {
    return !access.isVolatile()
        && (access.bytes() == 4 || access.bytes() == 8)
        && action(b.target().actions()) != Action.EXPAND;
  }

  /** Whether this accesses as many bytes as the other does, right after those. */
  final boolean follows(MemoryNode other) {
    return access.space() == other.access.space()
        && access.bytes() == other.access.bytes()
        && base() == other.base()
        && offset() == other.offset() + access.bytes();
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
