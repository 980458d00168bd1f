package dev.lowtide.run.tools;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.UserFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Compiles OpenCL C to IR that has all its built-in functions. For most programs that is one run of
 * clang with libclc. One that needs {@linkplain BuiltinLibrary our library} is compiled again in
 * steps, so the others never pay for it.
 */
public final class FrontEnd {

  private FrontEnd() {}

  /** The IR for {@code source}, the text of {@code file}, optimized as the options say. */
  public static String compile(Path file, String source, Gpu gpu, List<String> options) {
    return compile(List.of(new TranslationUnit(file, source, List.of())), gpu, options);
  }

  /** The same for units that are linked. Each gets {@code options} after its own. */
  public static String compile(List<TranslationUnit> units, Gpu gpu, List<String> options) {
    return compile(units, gpu, options, "", List.of());
  }

  /**
   * The IR that does just what the source says, with its lines and its names. Built-in functions
   * are inlined, so they have the line of their call. Barriers and asynchronous copies are left
   * undefined.
   */
  public static String unoptimized(List<TranslationUnit> units, Gpu gpu, List<String> options) {
    return unoptimized(units, gpu, options, "-gline-tables-only");
  }

  /** The same with all debug information: scopes, variables and types too. */
  public static String forDebugging(Path file, String source, Gpu gpu, List<String> options) {
    return unoptimized(List.of(new TranslationUnit(file, source, List.of())), gpu, options, "-g");
  }

  private static String unoptimized(
      List<TranslationUnit> units, Gpu gpu, List<String> options, String debugLevel) {
    List<String> flags = new ArrayList<>(List.of("-O0", "-w", InlineHelpers.OPTION));
    flags.addAll(List.of("-g0", debugLevel));
    // Only this gives lifetimes at -O0. They make a variable of a loop's body unset in each round.
    flags.addAll(List.of("-Xclang", "-fsanitize-address-use-after-scope"));
    return compile(units, gpu, options, BuiltinLibrary.read("observed"), flags);
  }

  private static String compile(
      List<TranslationUnit> units,
      Gpu gpu,
      List<String> options,
      String prelude,
      List<String> flags) {
    Clang clang = units.getFirst().clang(gpu, options);
    String direct =
        units.size() > 1 ? "" : clang.withLibclc(BuiltinLibrary.tripwires() + prelude, flags);
    if (!direct.isEmpty()
        && !BuiltinLibrary.hasUndefinedCalls(direct)
        && !LibclcRepairs.areNeededBy(direct)) {
      return direct;
    }
    List<String> first = new ArrayList<>(flags);
    first.addAll(Clang.NO_PASSES);
    first.add(InlineHelpers.OPTION);
    List<String> parts =
        units.stream()
            .map(unit -> InlineHelpers.internalize(unit.clang(gpu, options).alone(prelude, first)))
            .toList();
    String program =
        PrintfLowering.apply(
            UserFiles.nameOf(units.getFirst().file()),
            parts.size() == 1 ? parts.getFirst() : clang.join(parts));
    return clang.link(program, BuiltinLibrary.sourceFor(program), flags);
  }
}
