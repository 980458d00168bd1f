/**
 * Runs a launch on a snapshot of the DAG, at any stage. Depends on {@code dag} and {@code launch},
 * and shares nothing with the reference interpreter or the emulator.
 */
package dev.lowtide.dag.evaluate;
