/**
 * Holds Evergreen code to the hardware's limits, translates it into the engine's micro-ops, and
 * starts waves as LLVM's ABI has it. Depends on the other {@code r600} packages, {@code engine} and
 * {@code dispatch}.
 */
package dev.lowtide.emulator.r600.exec;
