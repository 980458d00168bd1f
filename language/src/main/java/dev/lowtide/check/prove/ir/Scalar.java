package dev.lowtide.check.prove.ir;

import dev.lowtide.check.prove.model.Region;
import dev.lowtide.term.Bits;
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
 * @param targets what a pointer may point into; null if that is not known
 */
record Scalar(Bits bits, Bits isPoison, Bits open, @Nullable SequencedMap<Region, Target> targets) {
  static final Bits NO = Bits.of(1, 0);
  static final Bits YES = Bits.of(1, 1);

  /** Under a truth, a pointer lies so far from the start of a region. */
  record Target(Bits isChosen, Bits offset) {}

  static Scalar of(Bits bits) {
    return new Scalar(bits, NO, bits.constant(0), null);
  }

  /** The result of arithmetic, which is poison if an operand is. */
  static Scalar from(List<Scalar> operands, Bits bits) {
    return of(bits).poisonIf(operands.stream().map(Scalar::isPoison).reduce(NO, Bits::or));
  }

  static Scalar undefined(int width) {
    return new Scalar(Bits.of(width, 0), NO, Bits.of(width, -1), new LinkedHashMap<>());
  }

  static Scalar poison(int width) {
    return undefined(width).poisonIf(YES);
  }

  static Scalar pointer(Region region, int offset) {
    Bits start = region.base();
    var targets = new LinkedHashMap<>(Map.of(region, new Target(YES, start.constant(0))));
    return new Scalar(start, NO, start.constant(0), targets).advance(start.constant(offset));
  }

  int width() {
    return bits.width();
  }

  Scalar poisonIf(Bits truth) {
    return new Scalar(bits, isPoison.or(truth), open, targets);
  }

  Scalar opening(Bits mask) {
    return new Scalar(bits, isPoison, open.or(mask), targets);
  }

  /** The same bits, and no others. */
  Scalar frozen() {
    boolean pointsNowhere = targets != null && targets.isEmpty();
    return new Scalar(bits, NO, bits.constant(0), pointsNowhere ? null : targets);
  }

  /** The value whose bits come from those of this one by a move that a mask can follow. */
  Scalar moved(UnaryOperator<Bits> move) {
    return new Scalar(move.apply(bits), isPoison, move.apply(open), null);
  }

  Scalar advance(Bits bytes) {
    SequencedMap<Region, Target> moved = targets == null ? null : new LinkedHashMap<>(targets);
    if (moved != null) {
      moved.replaceAll((_, target) -> new Target(target.isChosen(), target.offset().add(bytes)));
    }
    return new Scalar(bits.add(bytes), isPoison, bits.constant(0), moved);
  }

  /** With an equal term in place of each of its own. */
  Scalar map(UnaryOperator<Bits> change) {
    SequencedMap<Region, Target> changed = targets == null ? null : new LinkedHashMap<>(targets);
    if (changed != null) {
      changed.replaceAll(
          (_, target) ->
              new Target(change.apply(target.isChosen()), change.apply(target.offset())));
    }
    return new Scalar(change.apply(bits), change.apply(isPoison), change.apply(open), changed);
  }

  static Scalar choose(Bits truth, Scalar yes, Scalar no) {
    SequencedMap<Region, Target> both = null;
    if (yes.targets != null && no.targets != null) {
      SequencedMap<Region, Target> merged = new LinkedHashMap<>(yes.targets);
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
    return new Scalar(
        truth.choose(yes.bits, no.bits),
        truth.choose(yes.isPoison, no.isPoison),
        truth.choose(yes.open, no.open),
        both);
  }

  static List<Scalar> choose(Bits truth, List<Scalar> yes, List<Scalar> no) {
    return IntStream.range(0, yes.size())
        .mapToObj(at -> choose(truth, yes.get(at), no.get(at)))
        .toList();
  }
}
