package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/**
 * The low half of {@code high:low >> amount}: the hardware's bit-align. With equal halves it
 * rotates.
 */
public final class FunnelShiftRightNode extends FunnelShiftNode {
  @Override
  int distance(int amount) {
    return amount;
  }

  @Override
  Bits shifted(Bits both, Bits amount) {
    return both.shiftRight(false, amount).field(0, bits());
  }

  /** The first step of 1 keeps an amount of 0 from becoming a shift by the whole width. */
  @Rule(
      on = Request.EXPAND,
      name = "fshr.expand",
      identity = "fshr(h, l, k) = h << 1 << (n - 1 - k) | l >> k")
  @Nullable Value expand(Builder b) {
    if (amount().isConstant()) {
      return null;
    }
    Value amount = reducedAmount(b);
    Value rest = b.subtract(b.i32(bits() - 1), amount);
    return bits() == 1
        ? low()
        : b.or(b.shiftLeft(b.shiftLeft(high(), 1), rest), b.shiftRight(low(), amount));
  }
}
