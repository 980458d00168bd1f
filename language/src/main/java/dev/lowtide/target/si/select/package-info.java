/**
 * Turns a legal DAG into SI instructions on variables, with control flow on the exec mask. Depends
 * on {@code dag}, {@code nodes}, {@code target.amdgpu} and {@code target.si.code}.
 */
package dev.lowtide.target.si.select;
