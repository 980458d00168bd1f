/**
 * Proves a function's rewrites and its machine code with a solver, and turns a counterexample into
 * a launch that {@code check} replays.
 */
package dev.lowtide.check.prove;
