/** Integer arithmetic, logic, shifts and bit counts. Depends on {@code dag} and the other nodes. */
package dev.lowtide.dag.nodes.integer;
