package dev.lowtide.dag.translate;

import dev.lowtide.dag.Space;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.memory.FenceNode;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.MemoryAccess.Ordering;
import dev.lowtide.ir.Operation;

/** An atomic access gets its ordering from fences: one before it releases, one after acquires. */
final class Fences {
  private Fences() {}

  static void emit(Translation translation, Ordering ordering, String scope) {
    boolean spansGroups = scope.isEmpty() || scope.equals("one-as") || scope.startsWith("agent");
    var fence = new FenceNode(acquires(ordering) && spansGroups);
    translation.addEffect(translation.builder().make(fence, ValueType.CHAIN, translation.chain()));
  }

  static void before(Translation translation, MemoryAccess how, Space space) {
    if (releases(how.ordering()) && isShared(how, space)) {
      emit(translation, Ordering.RELEASE, how.scope());
    }
  }

  static void afterRead(Translation translation, MemoryAccess how, Space space) {
    if (acquires(how.ordering()) && isShared(how, space)) {
      emit(translation, Ordering.ACQUIRE, space == Space.LOCAL ? "workgroup" : how.scope());
    }
  }

  static MemoryAccess ofBothOutcomes(Operation.CompareExchange exchange) {
    MemoryAccess how = exchange.access();
    return acquires(exchange.onFailure())
        ? new MemoryAccess(how.alignment(), how.isVolatile(), Ordering.ACQ_REL, how.scope())
        : how;
  }

  /** A wave's own accesses stay in order. */
  private static boolean isShared(MemoryAccess how, Space space) {
    return (space == Space.GLOBAL || space == Space.LOCAL)
        && !how.scope().startsWith("wavefront")
        && !how.scope().startsWith("singlethread");
  }

  private static boolean acquires(Ordering ordering) {
    return ordering == Ordering.ACQUIRE || ordering.compareTo(Ordering.ACQ_REL) >= 0;
  }

  private static boolean releases(Ordering ordering) {
    return ordering.compareTo(Ordering.RELEASE) >= 0;
  }
}
