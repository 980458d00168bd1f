package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.math.BigInteger;

/** An integer with its bits, or its bytes, in the opposite order. */
public abstract class ReverseNode extends UnaryNode {
  private final int unit;

  ReverseNode(int unit) {
    this.unit = unit;
  }

  @Specialization
  @TruffleBoundary
  Object reverse(Object x) {
    BigInteger reversed = BigInteger.ZERO;
    for (int offset = 0; offset < bits(); offset += unit) {
      reversed =
          reversed
              .shiftLeft(unit)
              .or(Scalars.unsigned(x).shiftRight(offset).and(Scalars.ones(unit)));
    }
    return wrap(reversed);
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    int count = bits() / unit;
    return Bits.join(count, index -> x.element(count - 1 - index, unit));
  }

  /** The bits that stay together: 1 or 8. */
  @Override
  public Integer attributes() {
    return unit;
  }

  /** The table's entry is for bits; neither machine swaps bytes. */
  @Override
  public Action action(ActionTable table) {
    return unit == 1 ? super.action(table) : Action.EXPAND;
  }

  @Rule(
      on = Request.PROMOTE,
      name = "reverse.promote",
      identity = "the bits that an extension adds end up at the bottom")
  Value promote(Builder b) {
    Value reversed = b.apply(blank(), b.promote(Extension.ANY, x()));
    return b.truncate(b.shiftRight(reversed, reversed.bits() - bits()), type());
  }

  @Rule(
      on = Request.SPLIT,
      name = "reverse.split",
      identity = "reverse each half, and exchange them")
  Value split(Builder b) {
    return b.pair(b.apply(blank(), b.high(x())), b.apply(blank(), b.low(x())));
  }

  @Rule(
      on = Request.EXPAND,
      name = "reverse.expand",
      identity =
          "exchange neighbouring fields of 1, 2 and 4 bits, then rotate alternate bytes each way")
  Value expand(Builder b) {
    Value x = x();
    for (int field = unit; field < 8; field *= 2) {
      long mask = 0xffffffffL / ((1L << field) + 1);
      x = b.or(b.and(b.shiftRight(x, field), mask), b.shiftLeft(b.and(x, mask), field));
    }
    return b.or(
        b.and(b.funnelRight(x, x, b.i32(24)), 0x00ff00ff),
        b.and(b.funnelRight(x, x, b.i32(8)), 0xff00ff00L));
  }
}
