package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A shift by an i32 amount. An amount of the width or more gives junk. */
public abstract class ShiftNode extends BinaryNode {
  /** What the bits above the operand must be for a shift in a wider type to give the same. */
  abstract Extension extension();

  /** The shifted pair, given the amount modulo half the width. */
  abstract Value shiftHalves(Builder b, Value amount, boolean halfOrMore);

  @Override
  public final boolean isWellTyped() {
    return type().isInteger() && x().type() == type() && y().type().element() == ValueType.I32;
  }

  /** The amount if it is a constant below the width, else -1. */
  public final int constantAmount() {
    return y().isConstant() && y().longValue() < bits() ? (int) y().longValue() : -1;
  }

  /** The same, where a vector's elements all have that amount. */
  final int uniformAmount() {
    Value amount = y().uniformConstant();
    return amount != null && amount.longValue() < bits() ? (int) amount.longValue() : -1;
  }

  /** What is known of {@code x} after this shift by an amount below the width. */
  abstract KnownBits shifted(KnownBits x, KnownBits amount);

  @Override
  protected final KnownBits knownBits(int lane, int depth) {
    KnownBits amount = y().knownBits(lane, depth);
    return amount.maximum() < bits()
        ? shifted(x().knownBits(lane, depth), amount)
        : KnownBits.unknown(bits());
  }

  @Override
  public final @Nullable Value bypassElements(long demanded) {
    return y().mayBeTakenForZeros(demanded) ? x() : null;
  }

  @Rule(name = "shift.trivial", identity = "x shifted by 0 is x, and 0 shifted is 0")
  final @Nullable Value trivial(Builder b) {
    return y().is(0) || x().is(0) ? x() : null;
  }

  @Rule(name = "shift.known", identity = "a value whose bits are all known is a constant")
  final @Nullable Value known(Builder b) {
    return knownConstant(b);
  }

  @Rule(name = "shift.twice", identity = "(x shift c) shift d = x shift (c + d), below the width")
  final @Nullable Value twice(Builder b) {
    if (x().node() instanceof ShiftNode inner
        && inner.operation() == operation()
        && inner.constantAmount() >= 0
        && constantAmount() >= 0) {
      int total = inner.constantAmount() + constantAmount();
      return total < bits() ? b.apply(blank(), inner.x(), b.i32(total)) : null;
    }
    return null;
  }

  @Rule(
      name = "shift.across-halves",
      identity = "a 64-bit shift by 32 or more is a 32-bit shift of one half")
  final @Nullable Value acrossHalves(Builder b) {
    return type() == ValueType.I64 && constantAmount() >= 32 ? split(b) : null;
  }

  @Rule(on = Request.PROMOTE, name = "shift.promote", identity = "x shift n = trunc(ext x shift n)")
  final Value promote(Builder b) {
    return b.truncate(b.apply(blank(), b.promote(extension(), x()), y()), type());
  }

  /** Splitting a shift makes three, so this takes over where that would repeat. */
  @Rule(
      on = Request.SPLIT,
      name = "shift.by-words",
      before = "shift.split",
      identity =
          "each high bit of the amount moves whole words, and the low five bits cross between neighbours")
  final @Nullable Value byWords(Builder b) {
    if (bits() <= Long.SIZE) {
      return null;
    }
    boolean left = extension() == Extension.ANY;
    List<Value> words = left ? words(b, x()).reversed() : words(b, x());
    Value fill = extension() == Extension.SIGN ? b.signMask(words.getLast()) : b.i32(0);
    for (int step = words.size() / 2; step >= 1; step /= 2) {
      List<Value> moved = new ArrayList<>(words.subList(step, words.size()));
      moved.addAll(Collections.nCopies(step, fill));
      if (!y().isConstant()) {
        Value moves = b.compare(Condition.NE, b.and(y(), 32L * step), 0);
        for (int index = 0; index < words.size(); index++) {
          moved.set(
              index,
              moved.get(index) == words.get(index)
                  ? words.get(index)
                  : b.select(moves, moved.get(index), words.get(index)));
        }
      }
      words = y().isConstant() && (y().longValue() & 32L * step) == 0 ? words : moved;
    }
    List<Value> shifted = new ArrayList<>();
    for (int index = 0; index < words.size(); index++) {
      Value next = index + 1 < words.size() ? words.get(index + 1) : fill;
      shifted.add(
          left
              ? b.funnelLeft(words.get(index), next, y())
              : b.funnelRight(next, words.get(index), y()));
    }
    return join(b, left ? shifted.reversed() : shifted);
  }

  private static List<Value> words(Builder b, Value x) {
    return x.bits() == 32
        ? List.of(x)
        : Stream.concat(words(b, b.low(x)).stream(), words(b, b.high(x)).stream()).toList();
  }

  private static Value join(Builder b, List<Value> words) {
    int half = words.size() / 2;
    return half == 0
        ? words.getFirst()
        : b.pair(join(b, words.subList(0, half)), join(b, words.subList(half, words.size())));
  }

  @Rule(
      on = Request.SPLIT,
      name = "shift.split",
      identity =
          "bits cross between the halves; from half the width on, one half moves into the other")
  final Value split(Builder b) {
    int half = bits() / 2;
    if (y().isConstant()) {
      return shiftHalves(b, b.i32(y().longValue() % half), y().longValue() >= half);
    }
    Value amount = b.and(y(), half - 1);
    Value far = b.compare(Condition.NE, b.and(y(), half), 0);
    return b.select(far, shiftHalves(b, amount, true), shiftHalves(b, amount, false));
  }

  @Rule(
      name = "demanded.shift-pair",
      identity =
          "opposite shifts are one by their difference, but for the bits that the first drops")
  final @Nullable Value mergeOpposite(Builder b) {
    if (!type().isNarrow()
        || constantAmount() <= 0
        || !(x().node() instanceof ShiftNode inner)
        || inner.constantAmount() < 0) {
      return null;
    }
    boolean leftLast = this instanceof ShiftLeftNode && inner instanceof ShiftRightNode;
    if (!leftLast && !(this instanceof ShiftRightNode && inner instanceof ShiftLeftNode)) {
      return null;
    }
    int left = (constantAmount() - inner.constantAmount()) * (leftLast ? 1 : -1);
    long kept =
        leftLast
            ? type().mask() >>> inner.constantAmount() << constantAmount()
            : (type().mask() << inner.constantAmount() & type().mask()) >>> constantAmount();
    long source = inner.x().knownBits().maximum();
    long moved = left >= 0 ? source << left : source >>> -left;
    if ((moved & ~kept & result().demandedBits()) != 0) {
      return null;
    }
    return left >= 0 ? b.shiftLeft(inner.x(), left) : b.shiftRight(inner.x(), -left);
  }
}
