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
 * <p>Only this package and {@link dev.lowtide.rules} are exported. It depends on {@code run},
 * {@code check} and what builds on them.
 */
package dev.lowtide.api;
