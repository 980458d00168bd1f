package dev.lowtide.launcher.opencl;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.KernelFaultException;
import dev.lowtide.launcher.ExitCode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reports on standard error all that goes wrong. A finding that differs from an earlier one only in
 * its numbers is a repeat, and is counted.
 */
final class Findings {
  /** A number, unless it is part of a name or a place, or is an argument's. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\w:.]|argument )-?(?:\\d[\\w.]*+(?:(?<=[eE])[-+]\\d+)?|nan\\b|inf\\b)");

  private static final class Repeats {
    final String headline;
    long count;

    Repeats(String headline) {
      this.headline = headline;
    }
  }

  private final DriverSettings settings;
  private final Map<String, Repeats> seen = new LinkedHashMap<>();
  private ExitCode worst = ExitCode.OK;

  Findings(DriverSettings settings) {
    this.settings = settings;
  }

  /** Reports what a call of the API threw, and gives its error code. */
  Status failure(String function, Throwable thrown) {
    if (!(thrown instanceof CallFailure failure)) {
      return unexpected(function, thrown);
    }
    // Programs ask for each type of device in turn, and that is no mistake.
    if (settings.checks() && failure.status != Status.DEVICE_NOT_FOUND) {
      report(ExitCode.OK, function + ": CL_" + failure.status + ": " + failure.getMessage());
    }
    return failure.status;
  }

  /** The same for a command. One that gives a code of its own has made its report. */
  Status commandFailure(Command.Type type, Throwable thrown) {
    return thrown instanceof CallFailure failure
        ? failure.status
        : unexpected("CL_COMMAND_" + type, thrown);
  }

  private Status unexpected(String subject, Throwable thrown) {
    switch (thrown) {
      case BadInputException _ -> report(ExitCode.BAD_INPUT, String.valueOf(thrown.getMessage()));
      case OutOfMemoryError _ -> {
        report(
            ExitCode.BAD_INPUT,
            subject + ": the JVM is out of memory; raise -Xmx in LOWTIDE_JAVA_OPTIONS");
        return Status.OUT_OF_HOST_MEMORY;
      }
      default -> {
        var trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        report(
            ExitCode.OUR_BUG,
            subject + ": internal error. This is a bug in Lowtide; please report it.\n" + trace);
      }
    }
    return Status.OUT_OF_RESOURCES;
  }

  void fault(Kernel kernel, KernelFaultException fault) {
    String message = String.valueOf(fault.getMessage());
    // Where the machine code is at fault, the compiler is.
    ExitCode code =
        fault.kind().equals("illegal-code") ? ExitCode.WRONG_RESULT : ExitCode.KERNEL_FAULT;
    report(
        code,
        "fault: " + message,
        () -> SourceQuote.appendedTo("fault: " + message, kernel.executable.sources));
  }

  void warn(String warning) {
    report(ExitCode.OK, "warning: " + warning);
  }

  void report(ExitCode code, String text) {
    report(code, text, () -> text);
  }

  /** Prints the {@code full} form of a finding, unless it is a repeat. */
  synchronized void report(ExitCode code, String text, Supplier<String> full) {
    String key = NUMBER.matcher(text).replaceAll("");
    Repeats repeats = seen.get(key);
    if (repeats != null) {
      repeats.count++;
      return;
    }
    seen.put(key, new Repeats(text.lines().limit(2).collect(Collectors.joining(": "))));
    print(full.get());
    if (worst.and(code) != worst) {
      worst = code;
      settings.verdicts().ifPresent(this::record);
    }
  }

  /** At once, since the process may end without running its handlers. */
  private void record(Path file) {
    try {
      Files.writeString(file, worst + "\n", StandardOpenOption.APPEND);
    } catch (IOException e) {
      // The command has ended before this process, so nobody would read it.
    }
  }

  static void print(String text) {
    System.err.println("lowtide: " + text.strip().replace("\n", "\n  "));
  }

  /**
   * Prints the counts of repeats. Returns the exit code that the process should have in place of 0.
   */
  synchronized int close() {
    for (Repeats repeats : seen.values()) {
      if (repeats.count > 0) {
        print(repeats.count + " more like this: " + repeats.headline);
      }
    }
    return settings.verdicts().isPresent() ? 0 : worst.number;
  }
}
