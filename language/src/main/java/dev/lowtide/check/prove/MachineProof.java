package dev.lowtide.check.prove;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.check.LaunchText;
import dev.lowtide.check.inputs.LaunchGenerator;
import dev.lowtide.check.inputs.Pins;
import dev.lowtide.check.prove.Refinement.Doubt;
import dev.lowtide.check.prove.Solver.Answer;
import dev.lowtide.check.prove.ir.AnyWorkItem;
import dev.lowtide.check.prove.ir.Meaning;
import dev.lowtide.check.prove.model.AnyGrid;
import dev.lowtide.check.prove.model.AnyLaunch;
import dev.lowtide.check.prove.model.Deadline;
import dev.lowtide.check.prove.model.Liberties;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.check.prove.model.Sharing;
import dev.lowtide.check.prove.model.Unrolling;
import dev.lowtide.check.prove.wave.AnyWave;
import dev.lowtide.check.prove.wave.Behaviour;
import dev.lowtide.emulator.KernelModel;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.Launch;
import dev.lowtide.run.Build;
import dev.lowtide.term.Bits;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Proves that a kernel's machine code, whoever made it, refines its IR in every launch. */
public final class MachineProof {
  /** What came of it. */
  public sealed interface Result {
    record Proved() implements Result {}

    /** The cause completes "not proved, since". */
    record Open(String cause) implements Result {}

    /** A launch is defined on the reference, and goes wrong on the emulator. */
    record Refuted(Finding finding) implements Result {}
  }

  private static final int MOST_SAMPLED = 8;

  private final Checker replayer;
  private final Build build;
  private final IrFunction kernel;
  private final Pins pins;

  /**
   * @param replayer the kernel's checker for counterexamples
   * @param pins what the launches must have
   */
  public MachineProof(Checker replayer, Pins pins) {
    this.replayer = replayer;
    this.build = replayer.build();
    this.kernel = replayer.kernel();
    this.pins = pins;
  }

  /** All that the solver has to rule out. */
  private record Claim(
      AnyLaunch launch, List<Doubt> doubts, List<Bits> assumptions, List<String> hazards) {
    Question question(Doubt doubt) {
      return new Question(launch, doubt, assumptions);
    }
  }

  /** A loop that is too long to prove is still searched for a fault in its first trips. */
  public Result run(Duration limit) {
    Deadline deadline = Deadline.after(limit);
    Unrolling whole = Unrolling.whole();
    Result result = attempt(deadline, whole);
    return whole.hasGivenUp()
            && attempt(Deadline.after(deadline.left().dividedBy(2)), Unrolling.firstTrips())
                instanceof Result.Refuted refuted
        ? refuted
        : result;
  }

  private Result attempt(Deadline deadline, Unrolling unrolling) {
    try {
      Claim claim = state(deadline, unrolling);
      Result result = claim.doubts().isEmpty() ? new Result.Proved() : ruleOut(claim);
      return result instanceof Result.Proved && !claim.hazards().isEmpty()
          ? new Result.Open("it may go wrong on a card: " + claim.hazards().getFirst())
          : result;
    } catch (NotProvable e) {
      return new Result.Open(String.valueOf(e.getMessage()));
    } catch (StackOverflowError _) {
      return new Result.Open("its terms are too deep");
    }
  }

  private Claim state(Deadline deadline, Unrolling unrolling) {
    if (kernel.isShader()) {
      throw NotProvable.noTerm("a shader's inputs and results");
    }
    try {
      KernelModel model = build.load(kernel.name()).model();
      var grid = new AnyGrid(kernel, build.largestGroup(kernel.name()), pins);
      return state(
          new AnyLaunch(
              kernel, build.gpu(), grid, pins, model.argumentBytes(), deadline, unrolling),
          model);
    } catch (InputException e) {
      // A check meets the same refusal, and knows whose fault it is.
      throw new NotProvable(e.reason());
    }
  }

  private Claim state(AnyLaunch launch, KernelModel model) {
    var liberties = new Liberties(launch.simplifier());
    boolean isHsa = build.module().isHsa();
    // The IR goes first, since it says best what has no term, and its terms are the plainer ones.
    Meaning ir = new AnyWorkItem(launch, liberties, isHsa).run();
    var sharing = new Sharing(launch, ir.reads(), ir.writes());
    Behaviour machine =
        new AnyWave(launch, model, liberties, sharing, build.isForeign() && build.gpu() == Gpu.SI)
            .run();
    if (liberties.wereConsulted()) {
      ir = new AnyWorkItem(launch, liberties, isHsa).run();
    }
    List<Bits> assumptions =
        Stream.of(
                launch.facts().stream(),
                launch.unrolling().assumptions().stream(),
                ir.assumptions().stream().filter(truth -> !launch.simplifier().holds(truth)))
            .flatMap(Function.identity())
            .toList();
    return new Claim(
        launch, Refinement.doubts(launch, ir, machine), assumptions, List.copyOf(model.hazards()));
  }

  private Result ruleOut(Claim claim) {
    Deadline deadline = claim.launch().deadline();
    // A fault that edge values show must not wait behind a question that is too hard.
    for (Doubt doubt : claim.doubts().subList(0, Math.min(claim.doubts().size(), MOST_SAMPLED))) {
      Optional<Finding> shown = claim.question(doubt).sample().flatMap(this::replay);
      if (shown.isPresent()) {
        return new Result.Refuted(shown.get());
      }
      deadline.heed();
    }
    try (var solver = new Solver(kernel.location())) {
      for (Doubt doubt : claim.doubts()) {
        deadline.heed();
        Question question = claim.question(doubt);
        Answer answer = question.ask(solver, deadline.left());
        if (answer instanceof Answer.Unknown(String cause)) {
          return new Result.Open(cause + " on whether " + doubt.description());
        }
        if (answer instanceof Answer.Model any) {
          return question.examples(solver, any, deadline).stream()
              .flatMap(search -> search.get().flatMap(this::replay).stream())
              .<Result>map(Result.Refuted::new)
              .findFirst()
              .orElse(
                  new Result.Open(
                      "the solver finds that "
                          + doubt.description()
                          + ", but no launch showed it"));
        }
      }
    }
    return new Result.Proved();
  }

  private Optional<Finding> replay(Counterexample example) {
    Launch pattern = new LaunchGenerator(kernel, build.gpu(), 0, pins).next();
    for (Launch launch : example.launches(pattern, pins)) {
      try {
        Finding finding = replayer.check(launch);
        if (finding.isMismatch()) {
          return Optional.of(
              finding
                  .withLine("launch: " + LaunchText.of(launch))
                  .withLine("the launch replays a counterexample to the machine code's proof"));
        }
      } catch (InputException e) {
        // The kernel does not take this launch, and may take the next.
      }
    }
    return Optional.empty();
  }
}
