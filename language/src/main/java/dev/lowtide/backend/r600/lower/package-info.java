/**
 * R600's own nodes, and the rules that make them. Depends on {@code dag}, {@code dag.nodes} and
 * {@code backend.amdgpu}.
 */
package dev.lowtide.backend.r600.lower;
