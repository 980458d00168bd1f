package dev.lowtide.reference;

/** What a run does about two accesses that no barrier orders. */
enum Races {
  /** They are a fault, unless the work-group has seen an atomic that may order them. */
  REPORTED,
  /** The source has no race, so the optimizer added one of them, and its value is never used. */
  RULED_OUT,
  /** They are a fault in local memory only, and that starts as zeros instead of uninitialized. */
  IN_LOCAL_MEMORY,

  /** They are a fault unless {@link AtomicChains} order them. This needs a single thread. */
  TRACED,
  /** The same, with the last work-group and the last work-item first. */
  TRACED_BACKWARDS
}
