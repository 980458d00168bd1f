package dev.lowtide.check.prove;

import dev.lowtide.check.prove.Solver.Answer;
import dev.lowtide.check.prove.model.AnyGrid;
import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Area;
import dev.lowtide.check.prove.model.Deadline;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Enumeration;
import dev.lowtide.term.Formula;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Whether one fault of machine code can happen in a launch that is defined. It is first asked with
 * little said about the launch, since what cannot happen then never happens.
 */
final class Question {
  private static final int SAMPLES = 60;
  private static final int LEAST_MILLISECONDS = 20;

  /** The size of each buffer in a small launch. */
  private static final int SMALL_BYTES = 256;

  private final AnyLaunch launch;
  private final Bits fault;
  private final List<Bits> values;
  private final List<Bits> assumptions;

  /**
   * @param assumptions truths that hold in every launch that is defined
   */
  Question(AnyLaunch launch, Refinement.Doubt doubt, List<Bits> assumptions) {
    this.launch = launch;
    this.fault = doubt.holds();
    this.values = doubt.values();
    this.assumptions = assumptions;
  }

  /** Values from a quick try of edge values in a launch of one work-item. */
  Optional<Counterexample> sample() {
    Map<Bits, Bits> fixed = smallLaunch();
    Bits truth = new Formula(with(assumptions)).replacing(fixed);
    return Samples.satisfying(truth, SAMPLES).map(model -> example(truth, model, fixed));
  }

  /** A {@link Answer.Model} is one of the whole question. */
  Answer ask(Solver solver, Duration limit) {
    Deadline deadline = Deadline.after(limit);
    List<Bits> unknowns = new Formula(fault).variables();
    Bits general = generalized(unknowns);
    // A solver gets nowhere with the floats of a narrow division, whose cases are few.
    if (new Formula(general).hasFloatArithmetic()
        && isRuledOutCaseByCase(general, limit.dividedBy(2))) {
      return new Answer.Never();
    }
    List<Bits> shared = sharedArithmetic();
    if (!shared.isEmpty()
        && solve(
                solver,
                generalized(Stream.concat(unknowns.stream(), shared.stream()).toList()),
                limit.dividedBy(3))
            instanceof Answer.Never never) {
      return never;
    }
    Answer answer = solve(solver, general, deadline.left().dividedBy(2));
    if (answer instanceof Answer.Unknown
        && isRuledOutCaseByCase(general, deadline.left().dividedBy(2))) {
      return new Answer.Never();
    }
    if (answer instanceof Answer.Model) {
      answer =
          solve(solver, with(assumptionsAbout(Set.copyOf(unknowns))), deadline.left().dividedBy(2));
    }
    return answer instanceof Answer.Never
        ? answer
        : solve(solver, with(assumptions), deadline.left());
  }

  /**
   * Counterexamples that a launch can show, the smallest first. Each is sought when it is asked
   * for.
   *
   * @param any a model of the whole question
   */
  List<Supplier<Optional<Counterexample>>> examples(
      Solver solver, Answer.Model any, Deadline deadline) {
    Bits whole = with(assumptions);
    Map<Bits, Bits> fixed = smallLaunch();
    return List.of(
        () -> solved(solver, new Formula(whole).replacing(fixed), fixed, deadline),
        () -> solved(solver, whole.and(hasAtMost(4, 1, 1 << 14)), Map.of(), deadline),
        () -> solved(solver, whole.and(hasAtMost(64, 4, 1 << 22)), Map.of(), deadline),
        () -> Optional.of(example(whole, any.values(), Map.of())));
  }

  private Optional<Counterexample> solved(
      Solver solver, Bits truth, Map<Bits, Bits> fixed, Deadline deadline) {
    return solve(solver, truth, deadline.left().dividedBy(2)) instanceof Answer.Model(var model)
        ? Optional.of(example(truth, model, fixed))
        : Optional.empty();
  }

  private static boolean isRuledOutCaseByCase(Bits truth, Duration limit) {
    return new Enumeration(truth).search(limit) == Enumeration.Ending.NEVER;
  }

  private static Answer solve(Solver solver, Bits truth, Duration limit) {
    return limit.toMillis() < LEAST_MILLISECONDS
        ? new Answer.Unknown(Solver.TIMEOUT)
        : solver.solve(truth, List.of(), limit);
  }

  private Counterexample example(Bits truth, Map<Bits, BigInteger> model, Map<Bits, Bits> fixed) {
    Map<Bits, BigInteger> all = new HashMap<>(model);
    fixed.forEach(
        (variable, constant) ->
            all.put(variable, launch.simplifier().constant(constant).orElseThrow()));
    return new Counterexample(launch, all).readBy(truth);
  }

  private Bits with(List<Bits> truths) {
    return truths.stream().reduce(fault, Bits::and);
  }

  /** The hard operations, but for those that only one of two differing values has. */
  private List<Bits> sharedArithmetic() {
    List<Bits> shared = new ArrayList<>(new Formula(fault).hardParts());
    List<Set<Bits>> sides =
        values.stream().map(value -> Set.copyOf(new Formula(value).hardParts())).toList();
    shared.removeIf(part -> sides.stream().filter(side -> side.contains(part)).count() == 1);
    return shared;
  }

  /**
   * The question with a variable in place of each of some parts, such as a dword at any address.
   */
  private Bits generalized(List<Bits> parts) {
    Map<Bits, Bits> variables = new HashMap<>();
    parts.forEach(part -> variables.put(part, Bits.variable(part.width())));
    Set<Bits> left = Set.copyOf(new Formula(new Formula(fault).replacing(variables)).variables());
    variables.values().retainAll(left);
    return new Formula(with(assumptionsAbout(variables.keySet()))).replacing(variables);
  }

  /** Those that are made of nothing but these parts. */
  private List<Bits> assumptionsAbout(Set<Bits> parts) {
    Map<Bits, Boolean> known = new HashMap<>();
    parts.forEach(part -> known.put(part, true));
    return assumptions.stream().filter(truth -> isMadeOfKnown(truth, known)).toList();
  }

  private static boolean isMadeOfKnown(Bits term, Map<Bits, Boolean> known) {
    Boolean is = known.get(term);
    if (is == null) {
      is = !term.isUnknown();
      for (Bits operand : term.operands()) {
        is = is && isMadeOfKnown(operand, known);
      }
      known.put(term, is);
    }
    return is;
  }

  /** Constants for the variables of the grid and of the buffers' places. */
  private Map<Bits, Bits> smallLaunch() {
    Map<Bits, Bits> fixed = new HashMap<>();
    BiConsumer<Bits, Long> fix =
        (term, value) ->
            new Formula(term)
                .variables()
                .forEach(variable -> fixed.put(variable, variable.constant(value)));
    fix.accept(launch.grid().dimensions(), 1L);
    for (AnyGrid.Axis axis : launch.grid().axes()) {
      Stream.of(axis.localSize(), axis.groups()).forEach(size -> fix.accept(size, 1L));
      Stream.of(axis.localId(), axis.groupId(), axis.offset()).forEach(id -> fix.accept(id, 0L));
    }
    launch
        .buffers()
        .forEach(
            (index, buffer) -> {
              fix.accept(buffer.size(), (long) SMALL_BYTES);
              // The variable counts in units of the alignment.
              fix.accept(buffer.base(), (index + 1L) * AnyLaunch.LOWEST_ADDRESS / 16);
            });
    return fixed;
  }

  /**
   * Whether the launch is small enough to be replayed.
   *
   * @param across bounds the groups, and their sizes, in the second and third dimension
   */
  private Bits hasAtMost(int groups, int across, int bytes) {
    Bits is = Bits.of(1, 1);
    for (AnyGrid.Axis axis : launch.grid().axes()) {
      boolean isFirst = axis.equals(launch.grid().axes().getFirst());
      is =
          is.and(axis.groups().isBelow((isFirst ? groups : across) + 1L))
              .and(axis.offset().isBelow(SMALL_BYTES));
      is = isFirst ? is : is.and(axis.localSize().isBelow(across + 1L));
    }
    for (Area buffer : launch.buffers().values()) {
      is = is.and(buffer.size().isBelow(bytes + 1L));
    }
    return is;
  }
}
