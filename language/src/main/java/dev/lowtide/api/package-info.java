/**
 * Lowtide for Java programs: compile, run, test and check GPU kernels. Start at {@link
 * dev.lowtide.api.Program}.
 *
 * <pre>{@code
 * Program program = Program.load(Path.of("saxpy.ll"), Options.defaults());
 * RunResult result = program.run(program.launches().getFirst());
 * byte[] y = result.buffers().getFirst().bytes();
 * }</pre>
 *
 * <p>This is the only package that is exported. It depends on {@code run} and {@code check}.
 */
package dev.lowtide.api;
