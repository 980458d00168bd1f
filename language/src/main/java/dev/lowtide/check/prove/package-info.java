/**
 * Proves a function's rewrites with a solver, and turns a counterexample into a launch that {@code
 * check} replays.
 */
package dev.lowtide.check.prove;
