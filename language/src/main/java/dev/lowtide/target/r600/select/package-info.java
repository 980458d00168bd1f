/**
 * Turns a legal DAG into a row of operations on variables. Depends on {@code dag}, {@code nodes},
 * {@code target.amdgpu}, and R600's {@code lower} and {@code code}.
 */
package dev.lowtide.target.r600.select;
