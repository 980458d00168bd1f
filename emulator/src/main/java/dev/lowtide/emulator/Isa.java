package dev.lowtide.emulator;

/** The instruction sets that the emulator runs. */
public enum Isa {
  /** Southern Islands, as on Tahiti. */
  SI,
  /** Evergreen with five ALU slots, as on Cypress. */
  R600
}
