package dev.lowtide.launcher;

import dev.lowtide.api.Debugger;
import dev.lowtide.api.Executor;
import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "debug",
    description =
        "Step through a launch, with gdb's commands from standard input, or from an editor.",
    footer =
        "%nExample:%n  printf 'break 12\\nrun\\ninfo locals\\n' | lowtide debug examples/prefix-sum.cl")
final class DebugCommand implements Job {
  @Parameters(
      paramLabel = "FILE",
      description =
          "A .cl, .ll, .bc, .program_test or .o file. Of several launches, it takes the first.")
  Path file = Path.of("-");

  @Mixin LaunchFlags launchFlags = new LaunchFlags();

  @Option(
      names = "--on",
      paramLabel = "ir|emulator",
      description =
          "Whether to step a work-item's lines, or a wave's instructions. Default: ir, but emulator for an object or with --compiler.")
  @Nullable Executor executor;

  @Option(
      names = "--work-item",
      paramLabel = "X[,Y[,Z]]",
      description = "Stop only in the work-item with this global id, and at any fault.")
  @Nullable String workItem;

  @Option(
      names = "--dap",
      paramLabel = "PORT",
      description = "Wait for an editor on this port of the loopback address; 0 picks a free one.")
  @Nullable Integer port;

  @Mixin RunFlags flags = new RunFlags();

  @Mixin BuildFlags build = new BuildFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    if (flags.json) {
      throw new UsageException("debug has no --json; for a program to talk to it, use --dap");
    }
    if (port == null && file.toString().equals("-")) {
      throw new UsageException(
          "debug reads its commands from standard input, so the program must be a file");
    }
    return terminal.guarded(file, () -> debug(terminal));
  }

  private ExitCode debug(Terminal terminal) {
    Executor usual = build.compiler.isOurs() ? Executor.IR : Executor.EMULATOR;
    Program program =
        Program.load(
            file,
            flags
                .applyTo(build.options(1))
                .withExecutor(Objects.requireNonNullElse(executor, usual)));
    List<KernelLaunch> launches = launchFlags.launchesOf(program, file);
    if (launches.size() > 1) {
      terminal.note(
          file
              + ": of "
              + launches.size()
              + " launches, this is the first: "
              + launches.getFirst().name());
    }
    Debugger debugger = program.debugger(launches.getFirst());
    debugger = workItem == null ? debugger : debugger.withWorkItem(workItem);
    if (port != null) {
      debugger.serve(port, terminal.out(), terminal.err());
      return ExitCode.OK;
    }
    return debugger.converse(System.in, terminal.out(), terminal.err(), terminal.isScreen())
        ? ExitCode.KERNEL_FAULT
        : ExitCode.OK;
  }
}
