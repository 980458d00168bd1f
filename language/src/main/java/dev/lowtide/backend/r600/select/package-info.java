/**
 * Turns a legal DAG into a row of operations on variables. Depends on {@code dag}, {@code
 * dag.nodes}, {@code backend.amdgpu}, and R600's {@code lower} and {@code code}.
 */
package dev.lowtide.backend.r600.select;
