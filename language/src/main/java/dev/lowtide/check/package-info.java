/**
 * Runs a launch on the reference, the DAG and the emulator, and finds the first stage that differs.
 * Depends on {@code run} and {@code reference}.
 */
package dev.lowtide.check;
