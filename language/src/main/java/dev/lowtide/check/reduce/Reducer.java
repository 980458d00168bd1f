package dev.lowtide.check.reduce;

import dev.lowtide.base.InputException;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.check.WrongPass;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * Shrinks a failure greedily. A step is kept only if the reference still defines the launch and the
 * compiler still fails it in the same way.
 */
public final class Reducer {
  /** A buffer is cleared in at most so many pieces. */
  private static final int PIECES = 32;

  private final Finding failure;
  private final RunOptions options;
  private Specimen best;
  private boolean keepsPass;
  private OptionalLong tolerance = OptionalLong.empty();

  public Reducer(Specimen failing, Finding failure, RunOptions options) {
    this.best = failing;
    this.failure = failure;
    this.options = options;
  }

  /** Judges each step as {@link Checker#tolerating} does. */
  public Reducer tolerating(OptionalLong ulps) {
    tolerance = ulps;
    return this;
  }

  public Specimen reduce() {
    if (failure.isHang()) {
      return reduceHang();
    }
    // Finding llc's wrong pass takes a dozen runs of it, so each step does that only if the pass
    // has changed without.
    Specimen original = best;
    Specimen reduced = reduceFailure();
    if (failure.pass() == null) {
      return reduced;
    }
    keepsPass = true;
    best = original;
    return accept(reduced) ? reduced : reduceFailure();
  }

  private Specimen reduceFailure() {
    Specimen original = best;
    long start = System.nanoTime();
    edit(_ -> true);
    // A step may send llc into an endless loop, which is not worth waiting for.
    allowLlc(1 + (int) (3e-9 * (System.nanoTime() - start)));
    shrinkProgram();
    best.launch().arguments().forEach(this::shrinkArgument);
    return builtLike(original);
  }

  /** Each step takes a second. What is left may only be slow, so it gets the full time again. */
  private Specimen reduceHang() {
    Specimen original = best;
    allowLlc(1);
    edit(_ -> true);
    shrinkProgram();
    Specimen reduced = builtLike(original);
    boolean hasChanged = !reduced.build().irText().equals(original.build().irText());
    return hasChanged && accept(reduced) ? reduced : original;
  }

  /** The best specimen, with the original's limit on llc's time. */
  private Specimen builtLike(Specimen original) {
    return new Specimen(original.build().withText(best.build().irText()), best.launch());
  }

  private void allowLlc(int seconds) {
    best = new Specimen(best.build().withLlcSeconds(seconds), best.launch());
  }

  private void shrinkProgram() {
    Specimen before;
    do {
      before = best;
      removeEffects();
      shrinkGrid();
      simplify();
      edit(Draft::dropUnusedParameters);
      edit(Draft::dropAttributes);
    } while (!best.equals(before));
  }

  private void removeEffects() {
    for (int chunk = new Draft(best).effects().size();
        chunk > 0;
        chunk = chunk == 1 ? 0 : Math.ceilDiv(chunk, 2)) {
      for (int end = new Draft(best).effects().size(); end > 0; end -= chunk) {
        int from = Math.max(0, end - chunk);
        int to = end;
        edit(draft -> draft.remove(draft.effects().stream().limit(to).skip(from).toList()));
      }
    }
  }

  private void shrinkGrid() {
    boolean shrinks = true;
    while (shrinks) {
      shrinks =
          Launches.halves(best.launch(), best.build().bind(best.launch()).grid()).stream()
              .anyMatch(this::accept);
    }
  }

  /** From the end, since a late instruction takes its operands away with it. */
  private void simplify() {
    int size = new Draft(best).size();
    for (int fromEnd = 1; fromEnd <= size; fromEnd++) {
      for (int way = 0; way < Draft.SIMPLIFICATIONS && fromEnd <= size; way++) {
        int position = size - fromEnd;
        int chosen = way;
        if (edit(draft -> draft.simplify(position, chosen))) {
          size = new Draft(best).size();
        }
      }
    }
  }

  private void shrinkArgument(int index, ArgumentSpec spec) {
    if (spec.kind() != ArgumentSpec.Kind.BUFFER && spec.kind() != ArgumentSpec.Kind.VALUE) {
      return;
    }
    byte[] bytes = spec.toBytes();
    int element = spec.type().elementSize();
    for (int cut = Integer.highestOneBit(spec.type().length());
        cut > 0 && spec.kind() == ArgumentSpec.Kind.BUFFER;
        cut /= 2) {
      byte[] shorter = Arrays.copyOf(bytes, Math.max(0, bytes.length - cut * element));
      bytes =
          shorter.length > 0 && accept(Launches.withBytes(best.launch(), index, shorter))
              ? shorter
              : bytes;
    }
    for (int piece = bytes.length;
        piece >= Math.max(element, bytes.length / PIECES);
        piece = piece / element / 2 * element) {
      for (int start = 0; start < bytes.length; start += piece) {
        byte[] cleared = bytes.clone();
        Arrays.fill(cleared, start, Math.min(bytes.length, start + piece), (byte) 0);
        bytes =
            !Arrays.equals(cleared, bytes)
                    && accept(Launches.withBytes(best.launch(), index, cleared))
                ? cleared
                : bytes;
      }
    }
  }

  private boolean edit(Predicate<Draft> change) {
    var draft = new Draft(best);
    return change.test(draft) && accept(draft.finish());
  }

  private boolean accept(Launch launch) {
    return accept(new Specimen(best.build(), launch));
  }

  private boolean accept(Specimen candidate) {
    Finding finding;
    try {
      var checker =
          new Checker(
              candidate.build(),
              candidate.kernel().name(),
              options,
              keepsPass ? Checker.Depth.LAST_PHASE : Checker.Depth.VERDICT_ONLY);
      finding = candidate.check(checker.tolerating(tolerance), new HashSet<>());
    } catch (InputException e) {
      return false; // The edit broke a rule of IR, such as dominance.
    }
    boolean same =
        finding.verdict() == failure.verdict()
            && (!keepsPass || hasSamePass(finding))
            && finding.stage().equals(Finding.MACHINE_CODE)
                == failure.stage().equals(Finding.MACHINE_CODE)
            && ((finding.isMismatch() && !finding.stage().equals(Finding.MACHINE_CODE))
                || Specimen.cause(finding).equals(Specimen.cause(failure)));
    best = same ? candidate : best;
    return same;
  }

  /** A range may get other ends, as the passes in it find less to do. */
  private boolean hasSamePass(Finding finding) {
    WrongPass wanted = failure.pass();
    WrongPass found = finding.pass();
    return wanted != null
        && found != null
        && (wanted.isRange() ? found.isRange() : found.name().equals(wanted.name()));
  }
}
