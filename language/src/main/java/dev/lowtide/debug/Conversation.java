package dev.lowtide.debug;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.debug.Breakpoint;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.lowtide.base.GlobalId;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.polyglot.Debuggee;
import dev.lowtide.polyglot.instrument.ExpressionException;
import dev.lowtide.polyglot.instrument.WatchedLaunch;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads commands a line at a time, and answers them. While a kernel stands still, that happens
 * inside its launch.
 */
public final class Conversation {
  private static final Pattern COMMAND =
      Pattern.compile("(?<word>[^\\s/]*)\\s*(?<argument>.*)", Pattern.DOTALL);
  private static final int LISTED_LINES = 10;

  /** What ends the reading of commands. */
  private sealed interface Decision {
    record Move(Motion motion) implements Decision {}

    record Start(Motion motion) implements Decision {}

    record Quit() implements Decision {}
  }

  private final Debuggee debuggee;
  private final BufferedReader in;
  private final PrintStream out;
  private final PrintStream err;
  private final boolean isInteractive;
  private final Breakpoints breakpoints;
  private final SortedMap<Integer, List<String>> origins;
  private @Nullable GlobalId chosen;
  private @Nullable Run run;
  private @Nullable Stop stop;
  private Decision decision = new Decision.Quit();
  private String lastCommand = "";
  private String lastHeading = "";
  private boolean hasFaulted;

  /** With {@code isInteractive} it prompts, and an empty line repeats the last command. */
  public Conversation(
      Debuggee debuggee,
      @Nullable GlobalId workItem,
      InputStream in,
      PrintStream out,
      PrintStream err,
      boolean isInteractive) {
    this.debuggee = debuggee;
    this.in = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
    this.out = out;
    this.err = err;
    this.isInteractive = isInteractive;
    chosen = workItem;
    origins = debuggee.origins();
    breakpoints = new Breakpoints(debuggee.outline(), origins);
  }

  /**
   * Goes on to {@code quit} or the end of the input, and tells whether the last launch had a fault.
   */
  public boolean hold() {
    decision = readCommands();
    while (decision instanceof Decision.Start(Motion motion)) {
      if (launch(motion)) {
        decision = readCommands();
      }
    }
    return hasFaulted;
  }

  /** Tells whether the launch came to its end. If not, the {@link #decision} says why. */
  private boolean launch(Motion first) {
    var current = new Run(debuggee, breakpoints, first, this::stopped);
    current.choose(chosen);
    run = current;
    hasFaulted = false;
    lastHeading = "";
    Optional<KernelFault> fault = current.execute(out, err);
    run = null;
    if (current.isGivenUp()) {
      return false;
    }
    if (fault.isPresent()) {
      out.println(
          hasFaulted ? "The fault has ended the kernel." : "Fault: " + fault.get().message());
      hasFaulted = true;
      return true;
    }
    if (current.motion() instanceof Motion.Seeking(SourceSection statement)) {
      out.println(
          "Work-item "
              + nameOf(requireNonNull(chosen))
              + " did not come to "
              + Stop.place(statement)
              + ".");
    }
    out.println("The kernel has ended.");
    current.launch().describeBuffers().forEach(out::println);
    return true;
  }

  private @Nullable Motion stopped(Stop here, SortedMap<Integer, Breakpoint> hits) {
    stop = here;
    announce(here, hits);
    decision = readCommands();
    stop = null;
    return decision instanceof Decision.Move(Motion motion) ? motion : null;
  }

  /** After a mere step within a function, the line is enough. */
  private void announce(Stop here, SortedMap<Integer, Breakpoint> hits) {
    hits.forEach(
        (number, breakpoint) ->
            Optional.ofNullable(here.event().getBreakpointConditionException(breakpoint))
                .ifPresent(
                    failure ->
                        err.println(
                            "error: the condition of breakpoint "
                                + number
                                + ": "
                                + failure.getMessage())));
    if (here.isAtFault()) {
      hasFaulted = true;
      out.println("Fault: " + here.event().getException().getMessage());
    }
    String who = describeWorkItems();
    String heading = here.function() + here.depth() + who;
    if (!hits.isEmpty() || here.isAtFault() || !heading.equals(lastHeading)) {
      out.println(
          (hits.isEmpty() ? "" : "Breakpoint " + hits.firstKey() + ", ")
              + here.function()
              + " at "
              + Stop.place(here.statement())
              + ", "
              + who);
    }
    lastHeading = heading;
    List<String> madeFor = origins.getOrDefault(here.statement().getStartLine(), List.of());
    out.println(here.line() + (madeFor.isEmpty() ? "" : "  ; for " + String.join(", ", madeFor)));
  }

  private String describeWorkItems() {
    WatchedLaunch launch = requireNonNull(run).launch();
    List<GlobalId> items = launch.workItems();
    if (!debuggee.showsMachineCode()) {
      return "work-item " + nameOf(items.getFirst());
    }
    return "wave of work-items "
        + nameOf(items.getFirst())
        + " to "
        + nameOf(items.getLast())
        + (chosen != null && items.contains(chosen)
            ? ", with " + nameOf(chosen) + " in lane " + items.indexOf(chosen)
            : "")
        + ", active lanes "
        + ranges(launch.activeLanes());
  }

  /** The set bits, as in {@code 0-3 7}. */
  private static String ranges(long mask) {
    var text = new StringJoiner(" ").setEmptyValue("none");
    BitSet lanes = BitSet.valueOf(new long[] {mask});
    for (int first = lanes.nextSetBit(0);
        first >= 0;
        first = lanes.nextSetBit(lanes.nextClearBit(first))) {
      int last = lanes.nextClearBit(first) - 1;
      text.add(first == last ? Integer.toString(first) : first + "-" + last);
    }
    return text.toString();
  }

  private String nameOf(GlobalId id) {
    return id.toString(debuggee.grid().dimensions());
  }

  private Decision readCommands() {
    for (String line = readLine(); line != null; line = readLine()) {
      String command = line.isEmpty() && isInteractive ? lastCommand : line;
      lastCommand = command;
      try {
        Decision made = command.isEmpty() || command.startsWith("#") ? null : obey(command);
        if (made != null) {
          return made;
        }
      } catch (CommandException | ExpressionException e) {
        err.println("error: " + e.getMessage());
      } catch (InputException e) {
        err.println("error: " + e.reason());
      }
    }
    return new Decision.Quit();
  }

  private @Nullable String readLine() {
    out.print(isInteractive ? "(lowtide) " : "");
    try {
      String line = out.checkError() ? null : in.readLine();
      return line == null ? null : line.replace("\uFEFF", "").strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable Decision obey(String line) {
    MatchResult parts = COMMAND.matcher(line).results().findFirst().orElseThrow();
    Command command = Command.named(parts.group("word"));
    String argument = parts.group("argument");
    command.check(argument);
    return switch (command) {
      case RUN -> new Decision.Start(new Motion.Onward());
      case START -> new Decision.Start(new Motion.Lines(1, Integer.MAX_VALUE));
      case CONTINUE -> move(_ -> new Motion.Onward());
      case NEXT -> move(here -> new Motion.Lines(number(command, argument, 1, 1), here.depth()));
      case STEP -> move(_ -> new Motion.Lines(number(command, argument, 1, 1), Integer.MAX_VALUE));
      case FINISH -> move(here -> new Motion.Outward(here.depth() - here.selected()));
      case WORKITEM -> chooseWorkItem(argument);
      case QUIT -> new Decision.Quit();
      default -> {
        answer(command, argument).forEach(out::println);
        yield null;
      }
    };
  }

  private List<String> answer(Command command, String argument) {
    return switch (command) {
      case BREAK -> List.of(breakpoints.add(argument, here()));
      case DELETE -> {
        breakpoints.delete(argument);
        yield List.of();
      }
      case PRINT ->
          List.of(
              argument.replaceFirst("^/\\w\\s*", "")
                  + " = "
                  + standing().evaluate(argument).toDisplayString());
      case WHATIS ->
          List.of("type = " + standing().evaluate(argument).getMetaObject().getMetaSimpleName());
      case INFO -> info(argument);
      case BACKTRACE -> standing().backtrace();
      case FRAME -> select(number(command, argument, 0, standing().selected()));
      case UP -> select(standing().selected() + 1);
      case DOWN -> select(standing().selected() - 1);
      case LIST -> list(argument);
      default -> Stream.of(Command.values()).map(Command::help).toList();
    };
  }

  private Decision move(Function<Stop, Motion> motion) {
    return new Decision.Move(motion.apply(standing()));
  }

  private Stop standing() {
    if (stop == null) {
      throw new CommandException("the kernel is not running; try start, or break and run");
    }
    return stop;
  }

  /** The statement at which the kernel stands, or else its first. */
  private SourceSection here() {
    return stop != null
        ? stop.statement()
        : debuggee.outline().routines().stream()
            .filter(routine -> routine.name().equals(debuggee.kernel()))
            .map(routine -> routine.statements().getFirst())
            .findFirst()
            .orElseThrow(() -> new CommandException("the kernel has no lines"));
  }

  private static int number(Command command, String argument, int least, int otherwise) {
    if (!argument.isEmpty()
        && (!argument.matches("\\d{1,9}") || Integer.parseInt(argument) < least)) {
      throw command.misused();
    }
    return argument.isEmpty() ? otherwise : Integer.parseInt(argument);
  }

  private List<String> info(String topic) {
    Predicate<String> isAsked = word -> !topic.isEmpty() && word.startsWith(topic);
    if (isAsked.test("breakpoints")) {
      return breakpoints.describeAll();
    } else if (isAsked.test("buffers")) {
      standing();
      return requireNonNull(run).launch().describeBuffers();
    } else if (Stream.of("locals", "args", "registers").anyMatch(isAsked)) {
      return standing().variables(debuggee.showsMachineCode());
    }
    throw Command.INFO.misused();
  }

  private List<String> select(int frame) {
    standing().select(frame);
    return List.of(standing().backtrace().get(frame), standing().line());
  }

  private List<String> list(String place) {
    boolean isLine = place.matches("\\d{1,9}");
    SourceSection middle = place.isEmpty() || isLine ? here() : breakpoints.find(place, here());
    Source source = middle.getSource();
    int line = isLine ? Integer.parseInt(place) : middle.getStartLine();
    if (line > source.getLineCount()) {
      throw new CommandException(source.getName() + " has " + source.getLineCount() + " lines");
    }
    int first = Math.max(1, line - LISTED_LINES / 2);
    return IntStream.rangeClosed(first, Math.min(first + LISTED_LINES - 1, source.getLineCount()))
        .mapToObj(number -> Stop.quote(source, number))
        .toList();
  }

  /** Work-items run in order, so the way to an earlier one is to launch again. */
  private @Nullable Decision chooseWorkItem(String ids) {
    if (!ids.isEmpty()) {
      chosen =
          ids.equals("all")
              ? null
              : debuggee.grid().workItem(ids, SourceLocation.startOf("<workitem>"));
      Optional.ofNullable(run).ifPresent(current -> current.choose(chosen));
    }
    if (stop == null || run == null) {
      out.println(
          chosen == null
              ? "Any work-item may stop."
              : "Only work-item " + nameOf(chosen) + " will stop.");
      return null;
    }
    List<GlobalId> running = run.launch().workItems();
    if (ids.isEmpty() || chosen == null || running.contains(chosen)) {
      out.println("In " + describeWorkItems() + ".");
      return null;
    }
    stop.select(0);
    var seeking = new Motion.Seeking(stop.statement());
    return !stop.isAtFault()
            && debuggee.grid().turnOf(chosen) > debuggee.grid().turnOf(running.getFirst())
        ? new Decision.Move(seeking)
        : new Decision.Start(seeking);
  }
}
