/** Reads and verifies the text of LLVM IR. Depends on {@code ir} and {@code base}. */
package dev.lowtide.ir.parser;
