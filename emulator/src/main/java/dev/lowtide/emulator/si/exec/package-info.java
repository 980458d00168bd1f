/**
 * Holds SI code to the hardware's rules, translates it into the engine's micro-ops, and starts
 * waves as LLVM's ABI has it. Depends on the other {@code si} packages, {@code engine} and {@code
 * dispatch}.
 */
package dev.lowtide.emulator.si.exec;
