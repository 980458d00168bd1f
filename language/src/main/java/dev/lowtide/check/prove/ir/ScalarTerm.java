package dev.lowtide.check.prove.ir;

import dev.lowtide.check.prove.model.Area;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An integer, a float or a pointer. Any other value is a list of these.
 *
 * @param bits one value that it may have. Arithmetic takes this one
 * @param isPoison a truth
 * @param open ones in the bits that may be anything, as in {@code undef} or a computed NaN
 * @param isAnyNan a truth: whether it is a float that may be any NaN, even a signalling one
 * @param targets what a pointer may point into; null if that is not known
 */
record ScalarTerm(
    Bits bits,
    Bits isPoison,
    Bits open,
    Bits isAnyNan,
    @Nullable SequencedMap<Area, Target> targets) {
  static final Bits NO = Bits.of(1, 0);
  static final Bits YES = Bits.of(1, 1);

  /** Under a truth, a pointer lies so far from the start of a region. */
  record Target(Bits isChosen, Bits offset) {}

  static ScalarTerm of(Bits bits) {
    return new ScalarTerm(bits, NO, bits.constant(0), NO, null);
  }

  /** The result of arithmetic, which is poison if an operand is. */
  static ScalarTerm from(List<ScalarTerm> operands, Bits bits) {
    return of(bits).poisonIf(operands.stream().map(ScalarTerm::isPoison).reduce(NO, Bits::or));
  }

  static ScalarTerm undefined(int width) {
    return new ScalarTerm(Bits.of(width, 0), NO, Bits.of(width, -1), NO, new LinkedHashMap<>());
  }

  static ScalarTerm poison(int width) {
    return undefined(width).poisonIf(YES);
  }

  static ScalarTerm pointer(Area region, int offset) {
    Bits start = region.base();
    var targets = new LinkedHashMap<>(Map.of(region, new Target(YES, start.constant(0))));
    return new ScalarTerm(start, NO, start.constant(0), NO, targets)
        .advance(start.constant(offset));
  }

  int width() {
    return bits.width();
  }

  ScalarTerm poisonIf(Bits truth) {
    return new ScalarTerm(bits, isPoison.or(truth), open, isAnyNan, targets);
  }

  ScalarTerm opening(Bits mask) {
    return new ScalarTerm(bits, isPoison, open.or(mask), isAnyNan, targets);
  }

  /** This float as a result of arithmetic, which may be any NaN where a truth holds. */
  ScalarTerm anyNanIf(Bits truth) {
    Bits payload = truth.choose(FloatSort.of(width()).quietNan().not(), bits.constant(0));
    return new ScalarTerm(bits, isPoison, open.or(payload), truth, null);
  }

  /** The same bits, and no others. */
  ScalarTerm frozen() {
    boolean pointsNowhere = targets != null && targets.isEmpty();
    return new ScalarTerm(bits, NO, bits.constant(0), NO, pointsNowhere ? null : targets);
  }

  /** The value whose bits come from those of this one by a move that a mask can follow. */
  ScalarTerm moved(UnaryOperator<Bits> move) {
    return new ScalarTerm(move.apply(bits), isPoison, move.apply(open), NO, null);
  }

  ScalarTerm advance(Bits bytes) {
    SequencedMap<Area, Target> moved = targets == null ? null : new LinkedHashMap<>(targets);
    if (moved != null) {
      moved.replaceAll((_, target) -> new Target(target.isChosen(), target.offset().add(bytes)));
    }
    return new ScalarTerm(bits.add(bytes), isPoison, bits.constant(0), NO, moved);
  }

  /** With an equal term in place of each of its own. */
  ScalarTerm map(UnaryOperator<Bits> change) {
    SequencedMap<Area, Target> changed = targets == null ? null : new LinkedHashMap<>(targets);
    if (changed != null) {
      changed.replaceAll(
          (_, target) ->
              new Target(change.apply(target.isChosen()), change.apply(target.offset())));
    }
    return new ScalarTerm(
        change.apply(bits),
        change.apply(isPoison),
        change.apply(open),
        change.apply(isAnyNan),
        changed);
  }

  static ScalarTerm choose(Bits truth, ScalarTerm yes, ScalarTerm no) {
    SequencedMap<Area, Target> both = null;
    if (yes.targets != null && no.targets != null) {
      SequencedMap<Area, Target> merged = new LinkedHashMap<>(yes.targets);
      merged.replaceAll((_, target) -> new Target(truth.and(target.isChosen()), target.offset()));
      no.targets.forEach(
          (region, target) ->
              merged.merge(
                  region,
                  new Target(truth.not().and(target.isChosen()), target.offset()),
                  (first, second) ->
                      new Target(
                          first.isChosen().or(second.isChosen()),
                          truth.choose(first.offset(), second.offset()))));
      both = merged;
    }
    return new ScalarTerm(
        truth.choose(yes.bits, no.bits),
        truth.choose(yes.isPoison, no.isPoison),
        truth.choose(yes.open, no.open),
        truth.choose(yes.isAnyNan, no.isAnyNan),
        both);
  }

  static List<ScalarTerm> choose(Bits truth, List<ScalarTerm> yes, List<ScalarTerm> no) {
    return IntStream.range(0, yes.size())
        .mapToObj(at -> choose(truth, yes.get(at), no.get(at)))
        .toList();
  }
}
