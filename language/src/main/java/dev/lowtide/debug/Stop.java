package dev.lowtide.debug;

import com.oracle.truffle.api.debug.DebugException;
import com.oracle.truffle.api.debug.DebugStackFrame;
import com.oracle.truffle.api.debug.DebugValue;
import com.oracle.truffle.api.debug.SuspendedEvent;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A kernel that stands still, and the questions that it answers. */
final class Stop {
  private final SuspendedEvent event;
  private final List<DebugStackFrame> frames = new ArrayList<>();
  private int selected;

  Stop(SuspendedEvent event) {
    this.event = event;
    for (DebugStackFrame frame : event.getStackFrames()) {
      if (!frame.isInternal() && frame.getSourceSection() != null) {
        frames.add(frame);
      }
    }
  }

  static String place(SourceSection section) {
    return section.getSource().getName() + ":" + section.getStartLine();
  }

  /** A line of a source with its number. */
  static String quote(Source source, int line) {
    return line + "\t" + source.getCharacters(line).toString().stripTrailing();
  }

  SuspendedEvent event() {
    return event;
  }

  /** How many functions are under way. */
  int depth() {
    return frames.size();
  }

  boolean isAtFault() {
    return event.getException() != null;
  }

  int selected() {
    return selected;
  }

  void select(int frame) {
    if (frame < 0 || frame >= frames.size()) {
      throw new CommandException(
          "there is no frame " + frame + "; they go from 0 to " + (frames.size() - 1));
    }
    selected = frame;
  }

  SourceSection statement() {
    return frames.get(selected).getSourceSection();
  }

  String function() {
    return frames.get(selected).getName();
  }

  String line() {
    return quote(statement().getSource(), statement().getStartLine());
  }

  List<String> backtrace() {
    return IntStream.range(0, frames.size())
        .mapToObj(
            i ->
                "#"
                    + i
                    + "  "
                    + frames.get(i).getName()
                    + " at "
                    + place(frames.get(i).getSourceSection()))
        .toList();
  }

  DebugValue evaluate(String expression) {
    try {
      return frames.get(selected).eval(expression);
    } catch (DebugException e) {
      throw asCommandException(e);
    }
  }

  /** Most of SI's registers are never used, so neighbours with one value share a line. */
  List<String> variables(boolean areRegisters) {
    List<String> names = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (DebugValue variable : frames.get(selected).getScope().getDeclaredValues()) {
      names.add(variable.getName());
      values.add(variable.toDisplayString());
    }
    List<String> lines = new ArrayList<>();
    for (int first = 0, last = 0; first < names.size(); first = ++last) {
      while (areRegisters
          && last + 1 < names.size()
          && values.get(last + 1).equals(values.get(first))
          && (names.get(first) + names.get(last + 1)).matches("([sv])\\d+\\1\\d+")) {
        last++;
      }
      lines.add(
          names.get(first)
              + (last > first ? " to " + names.get(last) : "")
              + " = "
              + values.get(first));
    }
    return lines;
  }

  private static RuntimeException asCommandException(DebugException failure) {
    return failure.isInternalError()
        ? failure
        : new CommandException(String.valueOf(failure.getMessage()));
  }
}
