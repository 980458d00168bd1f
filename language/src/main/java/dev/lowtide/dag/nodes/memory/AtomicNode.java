package dev.lowtide.dag.nodes.memory;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.WorkItem;
import java.util.List;

/** Changes an integer in memory indivisibly, giving the old value and a chain. */
public final class AtomicNode extends MemoryNode {
  /** What is stored, given the old value and the operand. */
  public enum Update {
    EXCHANGE,
    /** Stores the operand if the old value equals a further operand. */
    COMPARE_EXCHANGE,
    ADD,
    SUBTRACT,
    AND,
    OR,
    XOR,
    SIGNED_MINIMUM,
    SIGNED_MAXIMUM,
    UNSIGNED_MINIMUM,
    UNSIGNED_MAXIMUM,
    /** Counts up, and wraps to 0 from the operand. */
    INCREMENT,
    /** Counts down, and wraps to the operand from 0. */
    DECREMENT
  }

  private final Update update;

  public AtomicNode(Update update, Access access) {
    super(access);
    this.update = update;
  }

  public Update update() {
    return update;
  }

  public Value value() {
    return operand(2);
  }

  /** What a compare-exchange looks for. */
  public Value expected() {
    return operand(3);
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    long value = readLong(frame, 2);
    long expected = update == Update.COMPARE_EXCHANGE ? readLong(frame, 3) : 0;
    writeLong(
        frame,
        0,
        item.update(this, access(), readLong(frame, 1), old -> updated(old, value, expected)));
  }

  private long updated(long old, long value, long expected) {
    boolean below = Long.compareUnsigned(old, value) < 0;
    boolean less = Scalars.signExtend(old, bits()) < Scalars.signExtend(value, bits());
    return switch (update) {
      case EXCHANGE -> value;
      case COMPARE_EXCHANGE -> old == expected ? value : old;
      case ADD -> old + value;
      case SUBTRACT -> old - value;
      case AND -> old & value;
      case OR -> old | value;
      case XOR -> old ^ value;
      case SIGNED_MINIMUM -> less ? old : value;
      case SIGNED_MAXIMUM -> less ? value : old;
      case UNSIGNED_MINIMUM -> below ? old : value;
      case UNSIGNED_MAXIMUM -> below ? value : old;
      case INCREMENT -> below ? old + 1 : 0;
      case DECREMENT -> old == 0 || Long.compareUnsigned(old, value) > 0 ? value : old - 1;
    };
  }

  @Override
  public Object attributes() {
    return List.of(update, access());
  }

  @Override
  public boolean isWellTyped() {
    return super.isWellTyped()
        && type().isInteger()
        && type().isNarrow()
        && value().type() == type();
  }

  @Override
  public boolean isDivergenceSource() {
    return true;
  }
}
