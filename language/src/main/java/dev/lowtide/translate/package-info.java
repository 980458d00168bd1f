/**
 * Builds the DAG of a prepared kernel, an instruction at a time. Depends on {@code ir}, {@code
 * library}, {@code prepare}, {@code dag}, {@code nodes}, and the nodes of {@code target.amdgpu}.
 */
package dev.lowtide.translate;
