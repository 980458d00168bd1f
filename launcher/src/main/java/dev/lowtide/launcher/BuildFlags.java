package dev.lowtide.launcher;

import dev.lowtide.api.Options;
import dev.lowtide.api.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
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

  @Option(
      names = "--compiler",
      paramLabel = "NAME",
      description = "Whose machine code: lowtide (default), llc-19, or the path of an llc.")
  String compiler = "lowtide";

  /** Takes the next word even if it looks like a flag of ours, as {@code -O0} does. */
  static final class AnyWord implements CommandLine.IParameterConsumer {
    @Override
    public void consumeParameters(
        Stack<String> words,
        CommandLine.Model.ArgSpec option,
        CommandLine.Model.CommandSpec command) {
      if (words.isEmpty()) {
        throw new CommandLine.ParameterException(command.commandLine(), "--llc-arg needs a word");
      }
      option.<List<String>>getValue().add(words.pop());
    }
  }

  @Option(
      names = "--llc-arg",
      paramLabel = "WORD",
      parameterConsumer = AnyWord.class,
      description = "One more word for llc, such as -O0 or -global-isel.")
  List<String> llcArguments = new ArrayList<>();

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description = "Add the rules of a .java or .jar file to our compiler.")
  List<Path> rules = new ArrayList<>();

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
            .withCompiler(compiler)
            .withLlcArguments(llcArguments)
            .withClangOptions(clang)
            .withThreads(Math.max(1, threads / Math.max(1, files)));
    requireFit(compiler, rules, llcArguments);
    options = rules.isEmpty() ? options : options.withRules(rules);
    return target == null ? options : options.withTarget(target);
  }

  /** Refuses the flags that are for another compiler. */
  static void requireFit(String compiler, List<Path> rules, List<String> llcArguments) {
    if (!rules.isEmpty() && !compiler.equals("lowtide")) {
      throw new UsageException(
          "--rules adds to our compiler, so it cannot go with --compiler " + compiler);
    }
    if (!llcArguments.isEmpty() && compiler.equals("lowtide")) {
      throw new UsageException("--llc-arg needs an llc, such as --compiler llc-19");
    }
  }
}
