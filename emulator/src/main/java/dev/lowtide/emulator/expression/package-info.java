/**
 * The small typed language in which an instruction's meaning is written, once. The evaluator
 * computes it, and the generator turns it into bytecode. Depends on nothing.
 */
package dev.lowtide.emulator.expression;
