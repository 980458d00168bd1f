/**
 * Runs clang, llvm-dis and llc under limits of time and memory, and turns their complaints into our
 * errors. Depends on {@code base} and {@code ir}.
 */
package dev.lowtide.run.tools;
