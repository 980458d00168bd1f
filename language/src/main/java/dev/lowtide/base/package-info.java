/**
 * What every other package speaks of: places in the input, errors and the two GPUs. Depends on
 * nothing.
 */
package dev.lowtide.base;
