package dev.lowtide.check.prove;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import dev.lowtide.term.Script;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks cvc5 whether a truth can hold. One thread uses it at a time. */
public final class Solver implements AutoCloseable {
  /** What the solver says. */
  public sealed interface Answer {
    /** The truth holds for no values. */
    record Never() implements Answer {}

    /** It holds for these values of its variables. */
    record Model(Map<Bits, BigInteger> values) implements Answer {}

    /** It was not decided. */
    record Unknown(String cause) implements Answer {}
  }

  static final String TIMEOUT = "the solver ran out of time";

  /** Starting a process takes longer than most functions do. These end when the JVM does. */
  private static final Queue<SolverProcess> IDLE = new ConcurrentLinkedQueue<>();

  /** How long past its own limit the solver may take to notice that. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final Pattern VALUE = Pattern.compile("\\(v(\\d+) #b([01]+)\\)");

  private final SourceLocation place;
  private final Set<String> refuted = new HashSet<>();
  private @Nullable SolverProcess process;

  /**
   * @throws dev.lowtide.base.InputException at {@code place}, if cvc5 cannot be loaded
   */
  public Solver(SourceLocation place) {
    this.place = place;
    SolverProcess idle = IDLE.poll();
    process = idle != null ? idle : new SolverProcess(place);
  }

  /** Seeks values of the other variables for which the truth holds whatever {@code bound} are. */
  public Answer solve(Bits truth, List<Bits> bound, Duration limit) {
    var formula = new Formula(truth);
    var script = new Script(formula, bound, Script.Floats.EXACT);
    String query = script.text();
    if (refuted.contains(query)) {
      return new Answer.Never();
    }
    long end = System.nanoTime() + limit.toNanos();
    Answer answer = new Answer.Unknown(TIMEOUT);
    if (formula.hasFloatArithmetic()) {
      // Most claims hold whatever the arithmetic gives, and its circuits are huge.
      var opaque = new Script(formula, bound, Script.Floats.OPAQUE);
      if (ask(opaque.text(), opaque.unknowns(), limit.dividedBy(2)) instanceof Answer.Never never) {
        answer = never;
      }
    } else if (formula.multiplies() && script.isPlain()) {
      // Products are far easier as integers, and nearly all else as bits.
      answer =
          ask("(set-option :solve-bv-as-int sum)" + query, script.unknowns(), limit.dividedBy(2));
    }
    if (answer instanceof Answer.Unknown) {
      Duration rest = Duration.ofNanos(Math.max(end - System.nanoTime(), limit.toNanos() / 2));
      answer = ask(query, script.unknowns(), rest);
    }
    if (answer instanceof Answer.Never) {
      refuted.add(query);
    }
    return answer;
  }

  private Answer ask(String query, List<Bits> variables, Duration limit) {
    SolverProcess running = process != null ? process : new SolverProcess(place);
    long start = System.nanoTime();
    Optional<String> reply =
        running.run(
            "(set-option :produce-models true)(set-option :incremental false)"
                + ("(set-option :tlimit-per " + Math.max(1, limit.toMillis()) + ")")
                + query,
            limit.plus(GRACE));
    String text = reply.orElse("");
    // After any other line, the process may be out of memory or have the true answer yet to give.
    process = Stream.of("unsat ", "sat ", "unknown ").anyMatch(text::startsWith) ? running : null;
    if (process == null) {
      running.end();
    }
    if (text.startsWith("unsat ")) {
      return new Answer.Never();
    }
    if (text.startsWith("sat ")) {
      return new Answer.Model(
          VALUE
              .matcher(text)
              .results()
              .collect(
                  Collectors.toMap(
                      value -> variables.get(Integer.parseInt(value.group(1))),
                      value -> new BigInteger(value.group(2), 2))));
    }
    if (text.startsWith("unknown ") || System.nanoTime() - start > limit.toNanos()) {
      return new Answer.Unknown(TIMEOUT);
    }
    return new Answer.Unknown(
        reply.isPresent() && !text.contains("bad_alloc")
            ? "the solver failed: " + text.strip()
            : "the solver crashed, or needs more than " + SolverProcess.MEMORY_LIMIT_GIB + " GiB");
  }

  @Override
  public void close() {
    if (process != null) {
      IDLE.add(process);
      process = null;
    }
  }
}
