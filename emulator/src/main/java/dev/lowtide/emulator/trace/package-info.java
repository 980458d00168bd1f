/**
 * Follows a wave through its microcode, and writes down what the path does as expressions that are
 * specialized to what the wave shows. Depends on {@code engine} and what that depends on.
 */
package dev.lowtide.emulator.trace;
