package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import java.util.Set;

/**
 * Which of the executions that IR allows a run follows, and how closely it is watched.
 *
 * @param tracksLatitude whether to work out what else each value might have been
 * @param fuses whether {@code fmuladd} rounds once
 * @param sample 0 to round every float to nearest, or the number of one of the {@link Samples}
 * @param contended the atomics whose results are known to depend on the order of work-items
 */
record Reading(boolean tracksLatitude, boolean fuses, int sample, Set<Instruction> contended) {
  static final Reading PLAIN = new Reading(false, true, 0, Set.of());
  static final Reading TRACKED = new Reading(true, true, 0, Set.of());
  static final Reading UNFUSED = new Reading(true, false, 0, Set.of());

  static Reading ofSample(int number) {
    return new Reading(true, true, number, Set.of());
  }

  Reading withContended(Set<Instruction> atomics) {
    return new Reading(tracksLatitude, fuses, sample, atomics);
  }
}
