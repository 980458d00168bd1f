package dev.lowtide.launcher.opencl;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Launcher;
import dev.lowtide.launcher.ExitCode;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Does to each launch what {@code --check} and {@code --capture} ask for. */
final class Inspector {
  private final DriverSettings settings;
  private final Findings findings;
  private final @Nullable Captures captures;
  private final Map<CheckResult.Verdict, Long> verdicts = new EnumMap<>(CheckResult.Verdict.class);

  Inspector(DriverSettings settings, Findings findings) {
    this.settings = settings;
    this.findings = findings;
    captures = settings.capture().map(Captures::new).orElse(null);
  }

  void noteLaunchOnMap(String argument) {
    if (settings.checks()) {
      findings.report(
          ExitCode.KERNEL_FAULT, "fault: " + argument + " is still mapped when the kernel runs");
    }
  }

  boolean isWanted() {
    return settings.checks() || captures != null;
  }

  /** Checks and captures a launch that is about to run. Returns whether it is known to be wrong. */
  boolean examine(Kernel kernel, Launcher launcher, @Nullable Object[] arguments) {
    if (!settings.checks()) {
      capture(kernel, launcher, arguments);
      return false;
    }
    CheckResult result = check(kernel, launcher, arguments);
    CheckResult.Verdict verdict = result.verdict();
    synchronized (this) {
      verdicts.merge(verdict, 1L, Long::sum);
    }
    if (verdict == CheckResult.Verdict.MATCH) {
      return false;
    }
    ExitCode code =
        switch (verdict) {
          case MISMATCH -> ExitCode.WRONG_RESULT;
          case UNDEFINED -> ExitCode.KERNEL_FAULT;
          default -> ExitCode.OK;
        };
    String text =
        "kernel %s: %s: %s%s%s\n%s"
            .formatted(
                result.name(),
                result.target().id(),
                nameOf(verdict),
                result.stage().isEmpty() ? "" : " at " + result.stage(),
                result.rule().isEmpty() ? "" : " in rule " + result.rule(),
                result.detail());
    findings.report(
        code,
        text,
        () ->
            SourceQuote.appendedTo(text, kernel.executable.sources)
                + capture(kernel, launcher, arguments));
    return code != ExitCode.OK;
  }

  /** A launch that cannot be checked still runs. */
  private CheckResult check(Kernel kernel, Launcher launcher, @Nullable Object[] arguments) {
    try {
      return launcher.check(arguments);
    } catch (BadInputException | OutOfMemoryError e) {
      String reason =
          e instanceof BadInputException
              ? String.valueOf(e.getMessage())
              : "the check needs more memory than the JVM has; raise -Xmx in LOWTIDE_JAVA_OPTIONS";
      return new CheckResult(
          kernel.info.name(), settings.target(), CheckResult.Verdict.INCONCLUSIVE, "", "", reason);
    }
  }

  /** Returns a line that says where the launch was saved, if it was. */
  private String capture(Kernel kernel, Launcher launcher, @Nullable Object[] arguments) {
    try {
      return captures == null
          ? ""
          : "\nsaved as " + captures.save(kernel, launcher.capture(arguments));
    } catch (IOException | BadInputException e) {
      findings.report(
          ExitCode.BAD_INPUT,
          "error: cannot save a launch: " + (e instanceof IOException ? e : e.getMessage()));
      return "";
    }
  }

  private static String nameOf(CheckResult.Verdict verdict) {
    return verdict.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Prints how many launches had each verdict. */
  synchronized void summarize() {
    if (!verdicts.isEmpty()) {
      long all = verdicts.values().stream().mapToLong(count -> count).sum();
      Findings.print(
          verdicts.entrySet().stream()
              .map(count -> count.getValue() + " " + nameOf(count.getKey()))
              .collect(
                  Collectors.joining(
                      ", ", "checked " + all + (all == 1 ? " launch: " : " launches: "), "")));
    }
  }
}
