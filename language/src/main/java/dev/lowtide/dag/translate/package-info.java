/**
 * Builds the DAG of a prepared kernel, an instruction at a time. Depends on {@code ir}, {@code
 * ir.library}, {@code ir.prepare}, {@code dag}, {@code dag.nodes}, and the nodes of {@code
 * backend.amdgpu}.
 */
package dev.lowtide.dag.translate;
