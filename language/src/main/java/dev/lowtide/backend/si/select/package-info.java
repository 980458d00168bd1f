/**
 * Turns a legal DAG into SI instructions on variables, with control flow on the exec mask. Depends
 * on {@code dag}, {@code dag.nodes}, {@code backend.amdgpu} and {@code backend.si.code}.
 */
package dev.lowtide.backend.si.select;
