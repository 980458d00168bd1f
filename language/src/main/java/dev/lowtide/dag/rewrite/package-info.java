/**
 * The driver that combines and legalizes a DAG, one numbered, named rewrite at a time. Depends on
 * {@code dag} and {@code dag.nodes}.
 */
package dev.lowtide.dag.rewrite;
