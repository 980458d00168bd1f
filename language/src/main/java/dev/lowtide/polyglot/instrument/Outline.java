package dev.lowtide.polyglot.instrument;

import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The functions of a program, and the lines at which each can stop. */
public record Outline(List<Routine> routines) {
  /** A function. Its first statement is the one that runs first. */
  public record Routine(String name, SourceSection section, List<SourceSection> statements) {}

  /** A statement, by its place in these lists. */
  record Spot(int routine, int statement) {}

  /** Collects lines in any order. A function is known by any key. */
  static final class Builder {
    private record Draft(
        int index, String name, SourceSection head, Map<SourceSection, Spot> spots) {}

    private final Map<Object, Draft> drafts = new LinkedHashMap<>();

    Spot add(Object function, String name, SourceSection head, SourceSection statement) {
      Draft draft =
          drafts.computeIfAbsent(
              function, _ -> new Draft(drafts.size(), name, head, new LinkedHashMap<>()));
      return draft.spots.computeIfAbsent(statement, _ -> new Spot(draft.index, draft.spots.size()));
    }

    Outline build() {
      return new Outline(drafts.values().stream().map(Builder::finish).toList());
    }

    private static Routine finish(Draft draft) {
      Source source = draft.head.getSource();
      int start = draft.head.getCharIndex();
      int end = draft.head.getCharEndIndex();
      for (SourceSection statement : draft.spots.keySet()) {
        if (statement.getSource().equals(source)) {
          start = Math.min(start, statement.getCharIndex());
          end = Math.max(end, statement.getCharEndIndex());
        }
      }
      return new Routine(
          draft.name, source.createSection(start, end - start), List.copyOf(draft.spots.keySet()));
    }
  }
}
