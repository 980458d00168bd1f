/**
 * The SelectionDAG: a Truffle tree in which each block owns its nodes once, and operands are leaves
 * that name their producers. Holds the graph, its analyses and the interface to a target; the
 * operations are in {@code dag.nodes}. Depends on {@code base} and Truffle.
 */
package dev.lowtide.dag;
