/**
 * Comparisons, choices, branches and phis, and the values that enter and leave a kernel. Depends on
 * {@code dag} and the other nodes.
 */
package dev.lowtide.dag.nodes.control;
