/**
 * Loads, stores, atomics and barriers, with their addresses and the chains that order them. Depends
 * on {@code dag} and the other nodes.
 */
package dev.lowtide.dag.nodes.memory;
