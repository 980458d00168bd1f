package dev.lowtide.polyglot.instrument;

import dev.lowtide.base.GlobalId;
import dev.lowtide.base.KernelFault;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What runs as one thread of control: a work-item, or a wave. It always stands at a statement of
 * each function that is under way. Depth 0 is the kernel's.
 */
abstract class Strand {
  /** A fault that has happened, and is yet to be thrown by a statement. */
  private @Nullable KernelFault pending;

  /**
   * How many functions are under way. At a barrier that stays as it was, and at the end it is 0.
   */
  abstract int depth();

  abstract Outline.Spot spotAt(int depth);

  /** Whether the turn is over, and the strand will go on in another. */
  abstract boolean isWaiting();

  /**
   * What it has just jumped to, or null. Within one line, the same again means a loop's next round.
   */
  abstract @Nullable Object landing();

  /** The work-item of each lane. */
  abstract List<GlobalId> workItems();

  /** The mask of the lanes that take part in the next instruction. */
  abstract long activeLanes();

  abstract SequencedMap<String, Supplier<Datum>> variables(int depth);

  /** Runs what comes before the turn's first statement. */
  abstract void arrive();

  /** Runs to the next instruction that belongs to a statement. */
  abstract void step();

  /**
   * Starts a turn. No statement is under way, so the one at which the strand stood gets any fault.
   */
  final void beginTurn() {
    try {
      arrive();
    } catch (KernelFault fault) {
      if (depth() == 0) {
        throw fault;
      }
      pending = fault;
    }
  }

  final void advance() {
    if (pending != null) {
      throw pending;
    }
    step();
  }

  final void blame(KernelFault fault) {
    pending = fault;
  }

  final boolean isAtFault() {
    return pending != null;
  }

  final boolean isRunning() {
    return depth() > 0 && (isAtFault() || !isWaiting());
  }
}
