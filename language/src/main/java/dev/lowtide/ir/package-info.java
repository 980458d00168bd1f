/**
 * The model of LLVM IR: types, values, instructions, functions and modules, with their layout,
 * control flow and printed form. It computes no values. Depends on {@code base}.
 */
package dev.lowtide.ir;
