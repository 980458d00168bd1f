/**
 * Conversions between types, and the glue that joins a split value to its halves. Depends on {@code
 * dag} and the other nodes.
 */
package dev.lowtide.dag.nodes.convert;
