package dev.lowtide.launcher;

import dev.lowtide.api.Lowtide;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code lowtide} command. */
@Command(
    name = "lowtide",
    description =
        "A compiler back end for AMD's R600 and Southern Islands GPUs that checks its own work.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      " 0:all good",
      " 1:a wrong result, or a failed test",
      " 2:bad or unsupported input",
      " 3:the kernel is at fault",
      " 4:check or prove could not decide",
      "70:a bug in Lowtide"
    })
public final class Main {
  /** By name, in the order of the help. */
  private static final List<Map.Entry<String, Class<?>>> COMMANDS =
      List.of(
          Map.entry("compile", CompileCommand.class),
          Map.entry("run", RunCommand.class),
          Map.entry("test", TestCommand.class),
          Map.entry("check", CheckCommand.class),
          Map.entry("prove", ProveCommand.class),
          Map.entry("opencl", OpenClCommand.class),
          Map.entry("fuzz", FuzzCommand.class),
          Map.entry("reduce", ReduceCommand.class),
          Map.entry("explain", ExplainCommand.class),
          Map.entry("debug", DebugCommand.class),
          Map.entry("rules", RulesCommand.class),
          Map.entry("disasm", DisasmCommand.class),
          Map.entry("doctor", DoctorCommand.class),
          Map.entry("completion", CompletionCommand.class));

  /** The start script reads this option, since the JVM loads Graal at its start or never. */
  enum Jit {
    ON,
    OFF,
    AUTO
  }

  @CommandLine.Option(
      names = "--jit",
      paramLabel = "on|off|auto",
      scope = ScopeType.INHERIT,
      description =
          "Whether Graal is loaded, which costs seconds at the start. The emulator is as fast without it, so auto (default) is off.")
  Jit jit = Jit.AUTO;

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"lowtide " + Lowtide.version()};
    }
  }

  private Main() {}

  /** Runs a command and exits with its code. */
  public static void main(String[] arguments) {
    // picocli would load these to convert types that no option has.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.exit(run(arguments, System.out, System.err));
  }

  /** Runs a command, and returns its exit code. */
  public static int run(String[] arguments, PrintStream out, PrintStream err) {
    if (arguments.length > 0 && arguments[0].equals("help")) {
      return run(
          arguments.length == 1 ? new String[] {"--help"} : new String[] {arguments[1], "--help"},
          out,
          err);
    }
    var terminal = new Terminal(out, err);
    var commandLine =
        withCommands(arguments.length == 0 ? "" : arguments[0])
            .setOut(new PrintWriter(out, true, StandardCharsets.UTF_8))
            .setErr(new PrintWriter(err, true, StandardCharsets.UTF_8))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setOverwrittenOptionsAllowed(true)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((problem, _) -> explain(problem, terminal));
    commandLine.setExecutionStrategy(
        parsed -> {
          if (parsed.isUsageHelpRequested()) {
            Examples.gather(commandLine);
          }
          Integer help = CommandLine.executeHelpRequest(parsed);
          if (help != null) {
            return help;
          }
          if (!(parsed.asCommandLineList().getLast().getCommand() instanceof Job job)) {
            commandLine.usage(commandLine.getErr());
            return ExitCode.BAD_INPUT.number;
          }
          return job.status(terminal.guarded("lowtide", () -> job.run(terminal)));
        });
    int code = commandLine.execute(arguments);
    if (out.checkError()) {
      terminal.note("lowtide: error: cannot write to standard output");
      return code == ExitCode.OK.number ? ExitCode.BAD_INPUT.number : code;
    }
    return code;
  }

  /**
   * Describing a command is most of a short run's time, so only the one that is called is added.
   * Any other word gives all.
   */
  static CommandLine withCommands(String called) {
    var commandLine = new CommandLine(new Main());
    List<Map.Entry<String, Class<?>>> named =
        COMMANDS.stream().filter(command -> command.getKey().equals(called)).toList();
    for (var command : named.isEmpty() ? COMMANDS : named) {
      commandLine.addSubcommand(command.getKey(), command.getValue());
    }
    // What follows a program's name is the program's own, even without --.
    Optional.ofNullable(commandLine.getSubcommands().get("opencl"))
        .ifPresent(opencl -> opencl.setStopAtPositional(true));
    return commandLine;
  }

  private static int explain(ParameterException problem, Terminal terminal) {
    CommandLine command = problem.getCommandLine();
    terminal.note("lowtide: error: " + problem.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(problem, command.getErr());
    terminal.note("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.BAD_INPUT.number;
  }
}
