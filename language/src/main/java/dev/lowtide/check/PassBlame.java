package dev.lowtide.check;

import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.Build;
import dev.lowtide.run.tools.LlcPipeline;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Finds the pass of llc that first makes a launch go wrong.
 *
 * <p>The reference runs the IR that each pass leaves. It cannot run machine instructions, nor IR in
 * which the wave's control flow is spelled out. From there on, the optional passes are bisected by
 * the code that llc makes without the later ones. What neither way clears is given as a range.
 */
final class PassBlame {
  private enum Grade {
    RIGHT,
    WRONG,
    UNKNOWN
  }

  private final Build build;
  private final String kernel;
  private final Trial trial;
  private final LlcPipeline pipeline;

  private PassBlame(Build build, String kernel, Trial trial) {
    this.build = build;
    this.kernel = kernel;
    this.trial = trial;
    this.pipeline = build.llcPipeline(kernel);
  }

  /** Empty if llc does not tell its passes. */
  static Optional<WrongPass> find(Build whole, String kernel, Trial trial) {
    try {
      // The other functions of a file would only lengthen the search.
      Build part = whole.partFor(kernel);
      boolean partFails =
          part.equals(whole)
              || grade(() -> Checker.judgeMachine(trial, part.load(kernel))) == Grade.WRONG;
      return new PassBlame(partFails ? part : whole, kernel, trial).find();
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  private Optional<WrongPass> find() {
    List<LlcPipeline.Pass> changes =
        pipeline.passes().stream().filter(LlcPipeline.Pass::changes).toList();
    int lastRight = -1;
    int firstWrong = -1;
    for (int index = changes.size() - 1; index >= 0 && lastRight < 0; index--) {
      Grade grade =
          changes.get(index).isOnIr() ? gradeIr(changes.get(index).after()) : Grade.UNKNOWN;
      lastRight = grade == Grade.RIGHT ? index : lastRight;
      firstWrong = grade == Grade.WRONG ? index : firstWrong;
    }
    if (firstWrong >= 0) {
      return Optional.of(
          among(
              changes.subList(lastRight + 1, firstWrong + 1),
              "the IR is right before it, and wrong after it"));
    }
    List<LlcPipeline.Pass> suspects = changes.subList(lastRight + 1, changes.size());
    return suspects.isEmpty() ? Optional.empty() : Optional.of(bisect(suspects));
  }

  private WrongPass bisect(List<LlcPipeline.Pass> suspects) {
    List<LlcPipeline.Pass> optional = pipeline.optional();
    // Leaving out a pass whose IR is known to be right could only hide the fault of a later one.
    int right =
        (int)
            optional.stream().takeWhile(pass -> pass.isOnIr() && !suspects.contains(pass)).count();
    int wrong = optional.size();
    Grade below = gradeCode(right);
    if (below == Grade.WRONG) {
      List<LlcPipeline.Pass> required =
          suspects.stream()
              .filter(pass -> !optional.contains(pass) || isSelection(pass, suspects))
              .toList();
      return among(
          required.isEmpty() ? suspects : required,
          "the code is wrong without the optional passes among them too");
    }
    while (wrong - right > 1) {
      int middle = (right + wrong) / 2;
      Grade grade = gradeCode(middle);
      if (grade == Grade.WRONG) {
        wrong = middle;
      } else {
        right = middle;
        below = grade;
      }
    }
    return below == Grade.RIGHT && wrong > right
        ? among(
            List.of(optional.get(wrong - 1)),
            "the code is right if the optional passes end before it, and wrong if they end after it")
        : among(suspects, "llc makes no code that can be judged without some of them");
  }

  /** Selection counts as optional, but that only switches off its optimizations. */
  private static boolean isSelection(LlcPipeline.Pass pass, List<LlcPipeline.Pass> suspects) {
    return suspects.stream().filter(other -> !other.isOnIr()).limit(1).anyMatch(pass::equals);
  }

  private static WrongPass among(List<LlcPipeline.Pass> passes, String evidence) {
    LlcPipeline.Pass first = passes.getFirst();
    LlcPipeline.Pass last = passes.getLast();
    return passes.size() == 1
        ? new WrongPass(
            first.name(),
            "llc's first wrong pass is " + first.name() + ": " + evidence,
            first.before(),
            first.after())
        : new WrongPass(
            first.name() + WrongPass.RANGE + last.name(),
            "llc's first wrong pass is in the range from "
                + first.name()
                + " to "
                + last.name()
                + ": "
                + evidence,
            first.before(),
            last.after());
  }

  /**
   * A pass may rightly load more than the program did, so only the buffers can show it wrong. But
   * IR that has become undefined, as by a branch on poison, clears no pass: its buffers are luck.
   */
  private Grade gradeIr(String text) {
    Build after = build.withText(text);
    Grade buffers = grade(() -> judgeIr(after, true));
    boolean isLuck =
        buffers == Grade.RIGHT
            && judgeIr(after, false).error() instanceof KernelFault fault
            && fault.kind() == KernelFault.Kind.UNDEFINED_BEHAVIOUR;
    return isLuck ? Grade.UNKNOWN : buffers;
  }

  private Finding judgeIr(Build after, boolean lenient) {
    KernelExecutor reference = after.onReference(kernel);
    return trial.judge(
        "",
        (grid, arguments, options) ->
            reference.run(grid, arguments, new RunOptions(1, options.maxSteps(), lenient)));
  }

  private Grade gradeCode(int optionalPasses) {
    return grade(() -> Checker.judgeMachine(trial, build.loadAfter(optionalPasses, kernel)));
  }

  private static Grade grade(Supplier<Finding> run) {
    try {
      return switch (run.get().verdict()) {
        case MATCH -> Grade.RIGHT;
        case MISMATCH -> Grade.WRONG;
        default -> Grade.UNKNOWN;
      };
    } catch (InputException e) {
      return Grade.UNKNOWN;
    }
  }
}
