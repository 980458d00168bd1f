package dev.lowtide.debug;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.debug.Breakpoint;
import com.oracle.truffle.api.debug.DebuggerSession;
import com.oracle.truffle.api.debug.SuspendedEvent;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.polyglot.instrument.ExpressionNode;
import dev.lowtide.polyglot.instrument.Outline;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The user's breakpoints. They outlast a launch, while each launch has a session of its own. */
final class Breakpoints {
  private static final Pattern REQUEST =
      Pattern.compile("(?<place>.*?)(?:(?:^|\\s+)if\\b\\s*(?<condition>.*))?");
  private static final Pattern LINE = Pattern.compile("(?:(?<file>.+):)?(?<line>\\d{1,9})");

  private static final class Entry {
    private final SourceSection place;
    private final @Nullable String condition;
    private @Nullable Breakpoint installed;

    Entry(SourceSection place, @Nullable String condition) {
      this.place = place;
      this.condition = condition;
    }
  }

  private final Outline outline;
  private final SortedMap<Integer, List<String>> origins;
  private final SortedMap<Integer, Entry> entries = new TreeMap<>();
  private int lastNumber;
  private @Nullable DebuggerSession session;

  /** {@code origins} is as {@link Debuggee#origins} gives it. */
  Breakpoints(Outline outline, SortedMap<Integer, List<String>> origins) {
    this.origins = origins;
    this.outline = outline;
  }

  /** Puts them all into the session of a new launch. Null ends that. */
  void attach(@Nullable DebuggerSession newSession) {
    session = newSession;
    entries.values().forEach(this::install);
  }

  private void install(Entry entry) {
    entry.installed = null;
    if (session != null) {
      Breakpoint breakpoint = at(entry.place);
      breakpoint.setCondition(entry.condition);
      entry.installed = session.install(breakpoint);
    }
  }

  static Breakpoint at(SourceSection statement) {
    return Breakpoint.newBuilder(statement).build();
  }

  /**
   * Takes {@code [PLACE] [if CONDITION]}, and describes the new breakpoint.
   *
   * @param here the statement that stands for a missing place, and whose file a bare line is in
   */
  String add(String request, SourceSection here) {
    Matcher parts = REQUEST.matcher(request);
    if (!parts.matches()) {
      throw new CommandException("expected a line or a function, and perhaps 'if' and a condition");
    }
    String condition = parts.group("condition");
    if (condition != null) {
      ExpressionNode.requireSyntax(condition);
    }
    var entry =
        new Entry(
            parts.group("place").isEmpty() ? here : find(parts.group("place"), here), condition);
    entries.put(++lastNumber, entry);
    install(entry);
    return describe(lastNumber, entry);
  }

  /**
   * The first statement of a function, the first at or after a line, or the first instruction made
   * for one.
   */
  SourceSection find(String place, SourceSection here) {
    for (Map.Entry<Integer, List<String>> made : origins.entrySet()) {
      if (made.getValue().stream().anyMatch(origin -> ("/" + origin).endsWith("/" + place))) {
        return find(made.getKey().toString(), here);
      }
    }
    Matcher line = LINE.matcher(place);
    if (!line.matches()) {
      return outline.routines().stream()
          .filter(routine -> routine.name().equals(place.replaceFirst("^@", "")))
          .map(routine -> routine.statements().getFirst())
          .findFirst()
          .orElseThrow(() -> new CommandException("no function is named " + place));
    }
    String file = Objects.requireNonNullElse(line.group("file"), here.getSource().getName());
    int number = Integer.parseInt(line.group("line"));
    return outline.routines().stream()
        .flatMap(routine -> routine.statements().stream())
        .filter(statement -> ("/" + statement.getSource().getName()).endsWith("/" + file))
        .filter(statement -> statement.getStartLine() >= number)
        .min(Comparator.comparingInt(SourceSection::getStartLine))
        .orElseThrow(
            () ->
                new CommandException(
                    origins.isEmpty() || line.group("file") == null
                        ? file + " has no code at or after line " + number
                        : "no instruction was made for " + place));
  }

  /** Deletes one by its number, or with none, all. */
  void delete(String number) {
    List<Integer> numbers =
        entries.keySet().stream()
            .filter(key -> number.isEmpty() || key.toString().equals(number))
            .toList();
    if (numbers.isEmpty() && !number.isEmpty()) {
      throw new CommandException("no breakpoint has the number " + number);
    }
    for (Integer key : numbers) {
      Optional.ofNullable(requireNonNull(entries.remove(key)).installed)
          .ifPresent(Breakpoint::dispose);
    }
  }

  List<String> describeAll() {
    return entries.isEmpty()
        ? List.of("No breakpoints.")
        : entries.entrySet().stream()
            .map(entry -> describe(entry.getKey(), entry.getValue()))
            .toList();
  }

  private static String describe(int number, Entry entry) {
    return "Breakpoint "
        + number
        + " at "
        + Stop.place(entry.place)
        + (entry.condition == null ? "" : " if " + entry.condition);
  }

  /** Those that have caused a suspension, by number. */
  SortedMap<Integer, Breakpoint> hitBy(SuspendedEvent event) {
    SortedMap<Integer, Breakpoint> hit = new TreeMap<>();
    entries.forEach(
        (number, entry) -> {
          if (entry.installed != null && event.getBreakpoints().contains(entry.installed)) {
            hit.put(number, entry.installed);
          }
        });
    return hit;
  }
}
