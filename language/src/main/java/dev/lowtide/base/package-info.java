/**
 * What every other package speaks of: places in the input, errors, the two families of GPUs with
 * their chips, and structured control flow. Depends on nothing.
 */
package dev.lowtide.base;
