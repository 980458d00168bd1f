package dev.lowtide.run;

import dev.lowtide.base.Gpu;
import dev.lowtide.pipeline.Compiler;
import java.util.List;
import java.util.function.Function;

/**
 * How programs are built.
 *
 * @param compiler {@link Build#OUR_COMPILER}, or the name or path of an llc
 * @param ours our compiler for each GPU, with any rules of the user's
 */
public record Settings(String compiler, List<String> clangOptions, Function<Gpu, Compiler> ours) {
  /** Our compiler, with its own rules. */
  public static final Settings DEFAULT =
      new Settings(Build.OUR_COMPILER, List.of(), gpu -> Compiler.of(gpu));

  public boolean usesLlc() {
    return !compiler.equals(Build.OUR_COMPILER);
  }
}
