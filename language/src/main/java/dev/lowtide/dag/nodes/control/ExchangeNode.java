package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WaveView;
import dev.lowtide.dag.WorkItem;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads what the active lanes gave to the {@link OfferNode} before it. Its operands are a chain,
 * this lane's offer again, and a selector; its results are the value and a chain.
 */
public final class ExchangeNode extends DagNode {
  /** What a lane gets. */
  public enum Kind {
    /** The offer of the first active lane. */
    FIRST,
    /** That of the lane that the selector names in all of them. */
    LANE,
    /** That of the lane which the selector, a pattern of {@code ds_swizzle_b32}, pairs it with. */
    SWIZZLE,
    /** The mask of the lanes whose offer is not zero. */
    BALLOT
  }

  private final Kind kind;

  public ExchangeNode(Kind kind) {
    this.kind = kind;
  }

  public Value offer() {
    return operand(1);
  }

  public Value selector() {
    return operand(2);
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    writeLong(frame, 0, exchange(item.wave(), (int) readLong(frame, 2)) & type().mask());
  }

  @TruffleBoundary
  private long exchange(WaveView wave, int selector) {
    return switch (kind) {
      case FIRST -> wave.offered(Long.numberOfTrailingZeros(wave.active()));
      case LANE -> offerOf(wave, selector, junk(0));
      case SWIZZLE -> offerOf(wave, source(wave.lane(), selector), 0);
      case BALLOT ->
          IntStream.range(0, Long.SIZE)
              .mapToLong(lane -> offerOf(wave, lane, 0) == 0 ? 0 : 1L << lane)
              .sum();
    };
  }

  private static long offerOf(WaveView wave, int lane, long ifInactive) {
    return (wave.active() >>> lane & 1) == 0 ? ifInactive : wave.offered(lane & (Long.SIZE - 1));
  }

  private static int source(int lane, int pattern) {
    boolean inQuads = (short) pattern < 0;
    int changing = inQuads ? 3 : 31;
    int chosen =
        inQuads
            ? pattern >>> ((lane & 3) << 1)
            : ((pattern & lane) | pattern >>> 5) ^ pattern >>> 10;
    return (lane & ~changing) | (chosen & changing);
  }

  @Override
  public Kind attributes() {
    return kind;
  }

  @Override
  public boolean isShareable() {
    return false;
  }

  @Override
  public boolean isDivergenceSource() {
    return kind == Kind.SWIZZLE;
  }

  @Override
  public boolean isAlwaysUniform() {
    return kind != Kind.SWIZZLE;
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  @Override
  public boolean isWellTyped() {
    return types()
            .equals(List.of(kind == Kind.BALLOT ? ValueType.I64 : ValueType.I32, ValueType.CHAIN))
        && operands().stream()
            .map(Value::type)
            .toList()
            .equals(List.of(ValueType.CHAIN, ValueType.I32, ValueType.I32));
  }
}
