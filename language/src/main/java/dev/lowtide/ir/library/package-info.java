/**
 * The routines that stand in for operations which no target has. They are LLVM IR, in this
 * package's resources, and are always inlined. Depends on {@code base}, {@code ir} and {@code
 * ir.parser}.
 */
package dev.lowtide.ir.library;
