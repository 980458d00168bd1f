/**
 * Generates kernels whose every result the IR defines, checks them, and keeps the failures. Depends
 * on {@code check.inputs}, {@code check} and {@code check.reduce}.
 */
package dev.lowtide.check.fuzz;
