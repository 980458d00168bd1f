package dev.lowtide.run.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads what llc prints around its passes. One that works on regions, such as {@code
 * structurizecfg}, prints no module, and R600's instruction selection prints nothing at all. What
 * those have done shows in the text before the next pass.
 */
final class PassLog {
  /** llc has no name for this pass on R600. */
  private static final String SELECTION = "isel";

  private static final Pattern EVENT =
      Pattern.compile(
          "(?m)^(?:BISECT: running pass \\(\\d+\\) (?<optional>.*?) on \\w+ .*"
              + "|(?<machine># )?\\*\\*\\* IR Dump (?<when>Before|After) (?<title>.*?) \\((?<name>[\\w-]*)\\) \\*\\*\\*(?::| \\(.*\\))?)");

  private final List<LlcPipeline.Pass> passes = new ArrayList<>();
  private final List<LlcPipeline.Pass> optional = new ArrayList<>();
  private String program = "";
  private String ir = "";
  private boolean isOnIr = true;

  /** The last pass that printed no module. */
  private String silent = "";

  /** The optional pass that has just started, by the name or the title that llc announces. */
  private String announced = "";

  private PassLog() {}

  static LlcPipeline read(String log) {
    var reader = new PassLog();
    List<MatchResult> events = EVENT.matcher(log).results().toList();
    for (int index = 0; index < events.size(); index++) {
      int end = index + 1 < events.size() ? events.get(index + 1).start() : log.length();
      reader.take(events.get(index), log.substring(events.get(index).end(), end).strip());
    }
    return new LlcPipeline(reader.passes, reader.optional);
  }

  private void take(MatchResult event, String text) {
    if (event.group("optional") != null) {
      announced = event.group("optional");
      optional.add(new LlcPipeline.Pass(announced, isOnIr, "", ""));
      return;
    }
    String title = event.group("title");
    String name = event.group("name").isEmpty() ? title : event.group("name");
    boolean isMachine = event.group("machine") != null;
    if (!isMachine && !text.startsWith("; ModuleID")) {
      silent = name;
    } else if (event.group("when").equals("After")) {
      add(name, !isMachine, text, announced.equals(name) || announced.equals(title));
    } else if (isMachine && isOnIr && text.contains("\nbb.0")) {
      add(SELECTION, false, text, announced.startsWith("Unnamed pass"));
    } else if (!isMachine && !silent.isEmpty() && !text.equals(ir)) {
      add(silent, true, text, false);
    } else if (!isMachine && ir.isEmpty()) {
      ir = text;
      program = text;
    }
  }

  private void add(String name, boolean leavesIr, String text, boolean isOptional) {
    String before = leavesIr ? ir : program;
    // Most passes change nothing, and then share one text.
    program = text.equals(before) ? before : text;
    ir = leavesIr ? program : ir;
    isOnIr = leavesIr;
    passes.add(new LlcPipeline.Pass(name, leavesIr, before, program));
    if (isOptional) {
      optional.set(optional.size() - 1, passes.getLast());
    }
    silent = "";
    announced = "";
  }
}
