/**
 * What an executor is asked to do (a kernel, a grid and arguments), piglit's notation for it, and
 * the comparison with expected values. Depends on {@code base}.
 */
package dev.lowtide.launch;
