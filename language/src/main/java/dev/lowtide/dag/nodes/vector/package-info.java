/** Building vectors, and taking them apart. Depends on {@code dag} and the other nodes. */
package dev.lowtide.dag.nodes.vector;
