package dev.lowtide.check.prove;

import dev.lowtide.check.Checker;
import dev.lowtide.check.FunctionCheck;
import dev.lowtide.dag.ValueType;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.Build;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Proves the steps of many functions, and sums them up by rule. It runs no launch. */
public final class RuleSurvey implements AutoCloseable {
  /**
   * How far a rule is proved. Each type at which it fired is in one of the three lists.
   *
   * @param isOnIntegers whether it fired on a node without floats
   * @param gaps why steps are open
   * @param slowest the longest time that one of its steps took
   */
  public record Standing(
      String rule,
      boolean isOnIntegers,
      List<String> proved,
      List<String> enumerated,
      List<String> open,
      List<String> gaps,
      Duration slowest) {}

  private static final Comparator<ValueType> ORDER =
      Comparator.comparing(ValueType::isVector)
          .thenComparing(ValueType::isFloat)
          .thenComparing(ValueType::bits)
          .thenComparing(ValueType::lanes);

  private final Map<String, List<Step>> steps = new TreeMap<>();
  private final Set<Step.Site> openSites = new HashSet<>();
  private @Nullable Solver solver;

  /**
   * Gives the solver so much time for each query. Once a step is open, others of its rule and type
   * are not tried.
   */
  public RuleSurvey add(Build build, String function, Duration limit) {
    Checker wrapped = new FunctionCheck(build, function).newChecker(new RunOptions(1, 1, false));
    solver = solver != null ? solver : new Solver(wrapped.kernel().location());
    var prover =
        new StepProver(wrapped.build(), wrapped.kernel().name(), solver, (_, _, _) -> false);
    for (Step step : prover.runEach(limit, site -> !openSites.contains(site))) {
      steps.computeIfAbsent(step.rule(), _ -> new ArrayList<>()).add(step);
      if (step.gap() != null) {
        openSites.add(step.site());
      }
    }
    return this;
  }

  @Override
  public void close() {
    if (solver != null) {
      solver.close();
    }
  }

  /** Of the rules that fired, by name. */
  public List<Standing> standings() {
    return steps.values().stream().map(RuleSurvey::standing).toList();
  }

  private static Standing standing(List<Step> steps) {
    List<String> open = types(steps, step -> step.gap() != null, List.of());
    List<String> enumerated = types(steps, Step::isEnumerated, open);
    List<String> proved = new ArrayList<>(types(steps, _ -> true, open));
    proved.removeAll(enumerated);
    return new Standing(
        steps.getFirst().rule(),
        steps.stream().anyMatch(step -> !step.site().hasFloats()),
        List.copyOf(proved),
        enumerated,
        open,
        steps.stream()
            .map(Step::gap)
            .filter(Objects::nonNull)
            .map(gap -> gap.equals(StepProver.NOT_SHOWN) ? "the solver has a counterexample" : gap)
            .distinct()
            .sorted()
            .toList(),
        steps.stream().map(Step::time).max(Comparator.naturalOrder()).orElseThrow());
  }

  private static List<String> types(
      List<Step> steps, Predicate<Step> isWanted, List<String> others) {
    return steps.stream()
        .filter(isWanted)
        .map(step -> step.site().type())
        .distinct()
        .sorted(ORDER)
        .map(ValueType::toString)
        .filter(type -> !others.contains(type))
        .toList();
  }
}
