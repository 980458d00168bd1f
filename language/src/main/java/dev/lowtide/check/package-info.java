/**
 * Runs launches on the reference, the DAG and the emulator, and finds the first stage or rewrite
 * that differs. Depends on {@code run}, {@code check.inputs}, {@code reference} and the compiler.
 */
package dev.lowtide.check;
