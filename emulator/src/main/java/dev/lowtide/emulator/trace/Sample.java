package dev.lowtide.emulator.trace;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.engine.Evaluator;
import dev.lowtide.emulator.engine.Evaluator.Values;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.memory.Mapping;
import java.util.HashMap;
import java.util.Map;

/** The values that a trace's expressions have for the wave that it follows, in all 64 lanes. */
final class Sample extends Evaluator {
  private final Wave wave;
  private final Map<Expression, Values> known = new HashMap<>();
  private final Map<Move, Mapping> mappings = new HashMap<>();
  private long lanes;

  Sample(Wave wave) {
    super(wave, Wave.LANES);
    this.wave = wave;
  }

  void setLanes(Expression mask) {
    lanes = of(mask);
  }

  @Override
  protected long exec() {
    return lanes;
  }

  @Override
  public Values evaluate(Expression e) {
    Values values = known.get(e);
    if (values == null) {
      values = super.evaluate(e);
      known.put(e, values);
    }
    return values;
  }

  long of(Expression uniform) {
    return evaluate(uniform).at(0);
  }

  boolean shares(Move a, Move b) {
    return requireNonNull(mappings.get(a)).shares(requireNonNull(mappings.get(b)));
  }

  boolean suffers(Overlap overlap) {
    return overlap.matters(
        requireNonNull(mappings.get(overlap.store())),
        of(overlap.store().target.base()),
        requireNonNull(mappings.get(overlap.other())),
        of(overlap.other().target.base()));
  }

  /** Whether the wave can make a move without a complaint. What a load gives becomes known. */
  boolean admits(Move move) {
    Move.Target target = move.target;
    Expression offset =
        target.offset().isEmpty()
            ? Expression.ZERO.plus(target.pattern()).zeroExtend()
            : Expression.join(target.offset().getFirst(), target.offset().getLast());
    Values addresses = evaluate(target.base().plus(offset));
    long moving = move.isUniformLoad() ? 1 : of(move.lanes);
    long[][] parts = new long[move.access.dwords()][move.isUniformLoad() ? 1 : Wave.LANES];
    Mapping mapping =
        wave.memory.find(move.access.space(), addresses.at(Long.numberOfTrailingZeros(moving)));
    mappings.put(move, mapping);
    move.isOnHeap = mapping.array() != null;
    for (long left = moving; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      long at = addresses.at(lane) - mapping.base();
      if (!move.access.fits(mapping, at) || !(move.loads() || mapping.isWritable())) {
        return false;
      }
      for (int part = 0; part < parts.length; part++) {
        parts[part][lane] = mapping.get((int) at + 4 * part, move.access.size());
      }
    }
    for (int part = 0; part < parts.length; part++) {
      known.put(move.part(part), new Values(parts[part]));
    }
    return true;
  }
}
