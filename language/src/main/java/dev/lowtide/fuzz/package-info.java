/**
 * Generates kernels whose every result the IR defines, checks them, and keeps the failures. Depends
 * on {@code inputs}, {@code check} and {@code reduce}.
 */
package dev.lowtide.fuzz;
