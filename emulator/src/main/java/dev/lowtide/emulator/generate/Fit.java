package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.memory.Mapping;

/** The check of a patterned move, for a wave whose mapping is known. */
interface Fit {
  /** Whether all 64 lanes can move from this base. */
  boolean fits(Mapping mapping, long base);
}
