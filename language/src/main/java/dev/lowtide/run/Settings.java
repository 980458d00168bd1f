package dev.lowtide.run;

import dev.lowtide.base.Gpu;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.run.tools.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How programs are built.
 *
 * @param compiler {@link Build#OUR_COMPILER}, or the name or path of an llc
 * @param ours our compiler for each GPU, with any rules of the user's
 * @param llcSeconds the processor time that one run of llc may take
 * @param llcArguments further words of llc's command
 * @param object a file of machine code that takes the place of any compiler's
 */
public record Settings(
    String compiler,
    List<String> clangOptions,
    Function<Gpu, Compiler> ours,
    int llcSeconds,
    List<String> llcArguments,
    @Nullable Path object) {
  /** Our compiler, with its own rules. */
  public static final Settings DEFAULT =
      new Settings(Build.OUR_COMPILER, List.of(), gpu -> Compiler.of(gpu));

  public Settings(String compiler, List<String> clangOptions, Function<Gpu, Compiler> ours) {
    this(compiler, clangOptions, ours, Toolchain.TIME_LIMIT_SECONDS, List.of(), null);
  }

  public Settings withLlcSeconds(int seconds) {
    return new Settings(compiler, clangOptions, ours, seconds, llcArguments, object);
  }

  Settings withClangOptions(List<String> options) {
    return new Settings(compiler, options, ours, llcSeconds, llcArguments, object);
  }

  public boolean usesLlc() {
    return !compiler.equals(Build.OUR_COMPILER);
  }
}
