package dev.lowtide.launcher;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.lowtide.api.CheckReport;
import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Proof;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a verdict as text or as JSON, and gives its exit code. */
record VerdictPrinter(Path file, boolean json, Terminal terminal) {
  private static final int SHOWN_LINES = 24;

  ExitCode print(CheckResult result) {
    terminal.print(json ? members(result).toString() : text(result));
    return code(result);
  }

  /** With what the verdict rests on. */
  ExitCode print(CheckReport report) {
    terminal.print(json ? members(report).toString() : text(report));
    return code(report.result());
  }

  /** With how many steps were proved. */
  ExitCode print(Proof proof) {
    JsonObject record = members(proof.report());
    record.addProperty("steps", proof.steps());
    record.addProperty("steps_proved", proof.provedSteps());
    terminal.print(json ? record.toString() : text(proof.report()));
    return code(proof.report().result());
  }

  private static ExitCode code(CheckResult result) {
    return switch (result.verdict()) {
      case MATCH, PROVED -> ExitCode.OK;
      case MISMATCH -> ExitCode.WRONG_RESULT;
      case UNDEFINED -> ExitCode.KERNEL_FAULT;
      case INCONCLUSIVE, COMPILER_FAILED -> ExitCode.UNDECIDED;
    };
  }

  static String verdict(CheckResult result) {
    return result.verdict().name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private JsonObject members(CheckResult result) {
    var record = new JsonObject();
    record.addProperty("file", file.toString());
    record.addProperty("name", result.name());
    record.addProperty("target", result.target().id());
    record.addProperty("verdict", verdict(result));
    record.addProperty("stage", nullIfEmpty(result.stage()));
    record.addProperty("rule", nullIfEmpty(result.rule()));
    record.addProperty("detail", nullIfEmpty(result.detail()));
    return record;
  }

  private JsonObject members(CheckReport report) {
    var dropped = new JsonObject();
    report.dropped().forEach(dropped::addProperty);
    JsonObject record = members(report.result());
    record.addProperty("launches", report.launches());
    record.add("dropped", dropped);
    record.addProperty("bytes", report.bytes());
    record.addProperty("coverage", report.coverage());
    record.add("lines_not_run", array(report.linesNotRun()));
    record.add("rules_not_fired", array(report.rulesNotFired()));
    record.add("notes", array(report.notes()));
    record.addProperty("pass", nullIfEmpty(report.pass()));
    return record;
  }

  static JsonArray array(List<String> texts) {
    var array = new JsonArray();
    texts.forEach(array::add);
    return array;
  }

  private String text(CheckResult result) {
    return "%s: %s: %s: %s%s%s%s"
        .formatted(
            file,
            result.name(),
            result.target().id(),
            verdict(result),
            prefixed(" at ", result.stage()),
            prefixed(" in rule ", result.rule()),
            prefixed("\n", result.detail()).replace("\n", "\n  "));
  }

  private String text(CheckReport report) {
    List<String> lines = new ArrayList<>(List.of(text(report.result())));
    lines.add(
        String.format(
            Locale.ROOT,
            "compared %s and %s%s; %d%% of the IR ran",
            counted(report.launches(), "launch", "launches"),
            counted(report.bytes(), "defined byte", "defined bytes"),
            prefixed(
                "; dropped ",
                report.dropped().entrySet().stream()
                    .map(cause -> cause.getValue() + " " + cause.getKey())
                    .collect(Collectors.joining(", "))),
            (int) (100 * report.coverage())));
    lines.addAll(report.notes());
    // A mismatch ends the search, so what has not run by then says nothing.
    if (report.result().verdict() != CheckResult.Verdict.MISMATCH) {
      lines.add(prefixed("code that never ran is at ", places(report.linesNotRun())));
      lines.add(prefixed("rules that never fired: ", String.join(", ", report.rulesNotFired())));
    }
    return lines.stream().filter(line -> !line.isEmpty()).collect(Collectors.joining("\n  "));
  }

  /** Names a file once for a run of its lines. */
  private static String places(List<String> places) {
    List<String> shown = new ArrayList<>();
    String last = "";
    for (String place : places.subList(0, Math.min(places.size(), SHOWN_LINES))) {
      String prefix = place.substring(0, place.lastIndexOf(':') + 1);
      shown.add(prefix.equals(last) ? place.substring(prefix.length()) : place);
      last = prefix;
    }
    int rest = places.size() - shown.size();
    return String.join(", ", shown) + (rest > 0 ? " and " + rest + " more lines" : "");
  }

  private static String counted(long count, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
  }

  private static @Nullable String nullIfEmpty(String text) {
    return text.isEmpty() ? null : text;
  }

  private static String prefixed(String prefix, String text) {
    return text.isEmpty() ? "" : prefix + text;
  }
}
