package dev.lowtide.launcher;

import dev.lowtide.api.Options;
import dev.lowtide.api.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how a program is built. */
final class BuildFlags {
  static final class TargetName implements CommandLine.ITypeConverter<Target> {
    @Override
    public Target convert(String name) {
      return Stream.of(Target.values())
          .filter(
              target -> target.id().equalsIgnoreCase(name) || target.chip().equalsIgnoreCase(name))
          .findFirst()
          .orElseThrow(
              () ->
                  new CommandLine.TypeConversionException(
                      "expected si or r600, found '" + name + "'"));
    }
  }

  @Option(
      names = "--target",
      paramLabel = "si|r600",
      converter = TargetName.class,
      description =
          "The GPU; tahiti and cypress mean the same. Default: the triple's, else si (check and fuzz take both).")
  @Nullable Target target;

  @Mixin CompilerFlags compiler = new CompilerFlags();

  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro for OpenCL C.")
  List<String> macros = new ArrayList<>();

  @Option(names = "-I", paramLabel = "FOLDER", description = "Look there for OpenCL C headers.")
  List<String> folders = new ArrayList<>();

  @Option(
      names = "-O",
      paramLabel = "0|1|2|3",
      description = "How much clang optimizes. Default: 2.")
  @Nullable String level;

  @Option(names = "-g", description = "Have clang add debug information.")
  boolean debug;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many files, or work-groups, at once. Default: all cores.")
  int threads = Runtime.getRuntime().availableProcessors();

  /** The options for each of so many files, which share the threads. */
  Options options(int files) {
    if (threads < 1) {
      throw new UsageException("--threads must be at least 1");
    }
    List<String> clang = new ArrayList<>();
    macros.forEach(macro -> clang.add("-D" + macro));
    folders.forEach(folder -> clang.add("-I" + folder));
    if (level != null) {
      clang.add("-O" + level);
    }
    if (debug) {
      clang.add("-g");
    }
    Options options =
        Options.defaults()
            .withCompiler(compiler.name)
            .withLlcArguments(compiler.llcArguments)
            .withClangOptions(clang)
            .withThreads(Math.max(1, threads / Math.max(1, files)));
    compiler.requireFit();
    options = compiler.rules.isEmpty() ? options : options.withRules(compiler.rules);
    return target == null ? options : options.withTarget(target);
  }
}
