/**
 * Loads a user's rules, and shows them the DAG through the interface of {@code rules}. Depends on
 * {@code dag.rewrite} and on the nodes.
 */
package dev.lowtide.pipeline.userrules;
