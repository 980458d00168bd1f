/**
 * Float arithmetic, rounding and the elementary functions. Depends on {@code dag} and the other
 * nodes.
 */
package dev.lowtide.dag.nodes.floating;
