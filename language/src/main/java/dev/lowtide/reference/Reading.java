package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import java.util.Set;

/**
 * Which of the executions that IR allows a run follows, and how closely it is watched.
 *
 * @param tracksLatitude whether to work out what else each value might have been
 * @param fuses whether {@code fmuladd} rounds once
 * @param contended the atomics whose results are known to depend on the order of work-items
 */
record Reading(boolean tracksLatitude, boolean fuses, Set<Instruction> contended) {
  static final Reading PLAIN = new Reading(false, true, Set.of());
}
