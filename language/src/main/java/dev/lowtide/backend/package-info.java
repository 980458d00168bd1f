/**
 * From a legal DAG to machine code. {@code si} and {@code r600} are the two back ends, and neither
 * knows the other. They share the nodes and rules of {@code amdgpu}, and the register assignment
 * and ELF output of {@code common}.
 */
package dev.lowtide.backend;
