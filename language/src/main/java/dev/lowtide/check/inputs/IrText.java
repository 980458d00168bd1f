package dev.lowtide.check.inputs;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Edits the text that a module was read from. All lines keep their numbers, so messages still name
 * the user's, and llc still gets the attributes that the parser drops.
 */
final class IrText {
  /** Brackets and commas in comments and in quoted names do not count. */
  private static final Pattern PUNCTUATION = Pattern.compile("\"[^\"]*\"|;.*|[,()<>\\[\\]{}]");

  private record Edit(int start, int end, String text) {}

  private final String text;
  private final int[] lineStarts;
  private final List<Edit> edits = new ArrayList<>();

  IrText(String text) {
    this.text = text;
    this.lineStarts =
        IntStream.range(0, text.length())
            .filter(at -> at == 0 || text.charAt(at - 1) == '\n')
            .toArray();
  }

  /** The matches on an instruction's line, up to its comment. */
  List<MatchResult> find(Pattern pattern, Instruction instruction) {
    int start = offsetOf(instruction.location());
    int end = start;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != ';') {
      end++;
    }
    return pattern.matcher(text).region(start, end).results().toList();
  }

  /** The matches in the declaration of a parameter. */
  List<MatchResult> find(Pattern pattern, IrFunction function, Parameter parameter) {
    List<Integer> marks = parameterMarks(function);
    return pattern
        .matcher(text)
        .region(marks.get(parameter.index()), marks.get(parameter.index() + 1))
        .results()
        .toList();
  }

  void replace(int start, int end, String replacement) {
    edits.add(new Edit(start, end, replacement));
  }

  void insertBefore(Instruction instruction, String instructions) {
    int start = offsetOf(instruction.location());
    replace(start, start, instructions);
  }

  /** After the first allocas, which would become dynamic behind a loop that llc inlines. */
  void insertAtStart(IrFunction function, String instructions) {
    insertBefore(
        function.entry().instructions().stream()
            .filter(first -> !(first.operation() instanceof Operation.Alloca))
            .findFirst()
            .orElseThrow(),
        instructions);
  }

  void insertAtEnds(IrFunction function, String instructions) {
    Reach.instructions(function)
        .filter(exit -> exit.operation() instanceof Operation.Return)
        .forEach(exit -> insertBefore(exit, instructions));
  }

  /** Has the instructions use another value in place of a parameter. */
  void renameUses(IrFunction function, Parameter parameter, String name) {
    var use = Pattern.compile(Pattern.quote(parameter.toString()) + "(?![-\\w.$])");
    Reach.instructions(function)
        .filter(user -> user.operands().contains(parameter))
        .flatMap(user -> find(use, user).stream())
        .forEach(match -> replace(match.start(), match.end(), name));
  }

  void addParameters(IrFunction function, String parameters) {
    int end = parameterMarks(function).getLast();
    replace(end, end, (function.parameters().isEmpty() ? "" : ", ") + parameters);
  }

  /** The text with all edits. */
  @Override
  public String toString() {
    var result = new StringBuilder(text);
    // From the end, so that edits at one place keep their order.
    edits.reversed().stream()
        .sorted(Comparator.comparingInt(Edit::start).reversed())
        .forEach(edit -> result.replace(edit.start(), edit.end(), edit.text()));
    return result.toString();
  }

  private int offsetOf(SourceLocation place) {
    return lineStarts[place.line() - 1] + place.column() - 1;
  }

  /** Where the parentheses around the parameters are, and the commas between them. */
  private List<Integer> parameterMarks(IrFunction function) {
    Matcher token =
        PUNCTUATION
            .matcher(text)
            .region(text.indexOf('@', offsetOf(function.location())), text.length());
    List<Integer> marks = new ArrayList<>();
    int depth = 0;
    while ((marks.isEmpty() || depth > 0) && token.find()) {
      char mark = text.charAt(token.start());
      depth += "(<[{".indexOf(mark) >= 0 ? 1 : ")>]}".indexOf(mark) >= 0 ? -1 : 0;
      if (depth == 1
          ? mark == ',' || (mark == '(' && marks.isEmpty())
          : depth == 0 && mark == ')') {
        marks.add(token.start());
      }
    }
    return marks;
  }
}
