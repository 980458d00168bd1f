package dev.lowtide.run.tools;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.IrModule;
import java.util.List;

/**
 * The passes that llc has run on one program, as its own log tells them.
 *
 * @param passes those that print the program, in order
 * @param optional the passes that {@code -opt-bisect-limit} counts, in its order
 */
public record LlcPipeline(List<Pass> passes, List<Pass> optional) {
  /**
   * One run of a pass.
   *
   * @param name as {@code -stop-after} takes it
   * @param isOnIr whether it comes before instruction selection
   * @param before the whole module of IR, or one function of machine instructions
   */
  public record Pass(String name, boolean isOnIr, String before, String after) {
    public boolean changes() {
      return !before.equals(after);
    }
  }

  /** Runs llc, and has it print the program around each pass over one of {@code functions}. */
  public static LlcPipeline of(
      Llc llc, IrModule module, String text, Gpu gpu, List<String> functions) {
    List<String> words =
        List.of(
            "-print-before-all",
            "-print-after-all",
            "-print-module-scope",
            "-filter-print-funcs=" + String.join(",", functions),
            "-opt-bisect-limit=-1");
    return PassLog.read(llc.with(words).log(module, text, gpu));
  }
}
