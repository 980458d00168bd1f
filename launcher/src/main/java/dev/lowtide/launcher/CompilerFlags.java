package dev.lowtide.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The flags that say whose machine code is used. */
final class CompilerFlags {
  @Option(
      names = "--compiler",
      paramLabel = "NAME",
      description = "Whose machine code: lowtide (default), llc-19, or the path of an llc.")
  String name = "lowtide";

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

  boolean isOurs() {
    return name.equals("lowtide");
  }

  /** Refuses the flags that are for another compiler. */
  void requireFit() {
    if (!rules.isEmpty() && !isOurs()) {
      throw new UsageException(
          "--rules adds to our compiler, so it cannot go with --compiler " + name);
    }
    if (!llcArguments.isEmpty() && isOurs()) {
      throw new UsageException("--llc-arg needs an llc, such as --compiler llc-19");
    }
  }
}
