package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** The high half of {@code high:low << amount}. With equal halves it rotates. */
public final class FunnelShiftLeftNode extends FunnelShiftNode {
  @Override
  int distance(int amount) {
    return bits() - amount;
  }

  @Override
  Bits shifted(Bits both, Bits amount) {
    return both.shiftLeft(amount).field(bits(), bits());
  }

  /** The first step of 1 keeps an amount of 0 from becoming a shift by the whole width. */
  @Rule(
      on = Request.EXPAND,
      name = "fshl.expand",
      identity = "fshl(h, l, k) = h << k | l >> 1 >> (n - 1 - k)")
  @Nullable Value expand(Builder b) {
    if (amount().isConstant()) {
      return null;
    }
    if (b.target().actions().isLegal(FunnelShiftRightNode.class, type())) {
      return b.funnelRight(
          b.shiftRight(high(), 1), b.funnelRight(high(), low(), b.i32(1)), b.not(amount()));
    }
    Value amount = reducedAmount(b);
    Value rest = b.subtract(b.i32(bits() - 1), amount);
    return bits() == 1
        ? high()
        : b.or(b.shiftLeft(high(), amount), b.shiftRight(b.shiftRight(low(), 1), rest));
  }
}
