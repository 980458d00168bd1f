/**
 * The nodes and rules that both GPUs share. Depends on {@code dag} and {@code dag.nodes}; knows
 * nothing of either machine's instructions.
 */
package dev.lowtide.backend.amdgpu;
