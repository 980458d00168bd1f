package dev.lowtide.run.tools;

import dev.lowtide.ir.Printf;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the calls of {@code printf} in clang's unoptimized IR into stores to {@linkplain Printf a
 * buffer}, and hands that buffer down from each kernel. It edits the text, because our model of IR
 * drops attributes and metadata that the optimizer needs.
 */
final class PrintfLowering {
  private static final String PRINTF = "@printf";
  private static final String SYMBOL = "(@[-\\w.$]+|@\"[^\"]*\")";
  private static final Pattern CALLEE = Pattern.compile(SYMBOL + "\\(");
  private static final Pattern STRING =
      Pattern.compile(SYMBOL + " = [^\"]* constant \\[\\d+ x i8\\] c\"([^\"]*)\".*");
  private static final Pattern DEBUG_PLACE = Pattern.compile(", !dbg !\\d+");

  private final String file;
  private final List<String> lines;

  /** The constant strings, as IR spells them. */
  private final Map<String, String> strings = new HashMap<>();

  private final Map<String, Set<String>> callers = new HashMap<>();

  private PrintfLowering(String file, String ir) {
    this.file = file;
    this.lines = ir.lines().toList();
    String function = "";
    for (String line : lines) {
      Matcher string = STRING.matcher(line);
      Matcher callee = CALLEE.matcher(line);
      if (string.matches()) {
        strings.put(string.group(1), string.group(2));
      } else if (line.startsWith("define ") && callee.find()) {
        function = callee.group(1);
      } else if (line.startsWith("  ") && callee.find()) {
        callers.computeIfAbsent(callee.group(1), _ -> new HashSet<>()).add(function);
      }
    }
  }

  static String apply(String file, String ir) {
    return ir.contains(PRINTF + "(") ? new PrintfLowering(file, ir).rewrite() : ir;
  }

  private Set<String> functionsThatPrint() {
    Set<String> found = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(List.of(PRINTF));
    while (!pending.isEmpty()) {
      callers.getOrDefault(pending.pop(), Set.of()).stream()
          .filter(found::add)
          .forEach(pending::add);
    }
    return found;
  }

  private String rewrite() {
    Set<String> printing = functionsThatPrint();
    var text = new StringBuilder();
    int calls = 0;
    for (String line : lines) {
      Matcher callee = CALLEE.matcher(line);
      boolean isCode =
          line.startsWith("  ") || line.startsWith("define ") || line.startsWith("declare ");
      String name = isCode && callee.find() ? callee.group(1) : "";
      if (name.equals(PRINTF) && line.startsWith("declare ")) {
        text.append(PrintfCall.DECLARATIONS);
      } else if (name.equals(PRINTF)) {
        Matcher place = DEBUG_PLACE.matcher(line);
        var call = new PrintfCall(file, calls++, strings, place.find() ? place.group() : "");
        List<String> arguments = new ArrayList<>();
        split(line, callee.end(), arguments);
        text.append(call.lower(arguments));
        // Whether the output fits is only known after the launch, so the result is always success.
        text.append(line, 0, line.indexOf(" = ")).append(" = add i32 0, 0\n");
      } else if (printing.contains(name)) {
        int end = split(line, callee.end(), new ArrayList<>());
        text.append(line, 0, end).append(end == callee.end() ? "" : ", ");
        text.append(PrintfCall.BUFFER).append(line, end, line.length()).append('\n');
      } else {
        text.append(line).append('\n');
      }
    }
    return text.toString();
  }

  /** Adds the items of the list that starts at {@code start}, and gives its closing parenthesis. */
  private static int split(String line, int start, List<String> items) {
    int depth = 0;
    int item = start;
    for (int at = start; ; at++) {
      char next = line.charAt(at);
      if (next == '"') {
        at = line.indexOf('"', at + 1);
      } else if (depth == 0 && (next == ',' || next == ')')) {
        items.add(line.substring(item, at).strip());
        item = at + 1;
        if (next == ')') {
          return at;
        }
      } else if ("(<[{".indexOf(next) >= 0) {
        depth++;
      } else if (")>]}".indexOf(next) >= 0) {
        depth--;
      }
    }
  }
}
