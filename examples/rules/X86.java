package example;

import dev.lowtide.rules.Combine;
import dev.lowtide.rules.ConstantChoice;
import dev.lowtide.rules.Op;
import dev.lowtide.rules.Term;
import java.math.BigInteger;
import java.util.OptionalLong;

/**
 * What x86 does with bits and elements that are not demanded.
 *
 * <pre>lowtide check examples/rules/masks.ll --rules examples/rules/X86.java</pre>
 */
public final class X86 {
  private static final int XMM_BITS = 128;

  private X86() {}

  @ConstantChoice(
      name = "x86.zero-extension-mask",
      on = Op.AND,
      identity = "an and with 0xff, 0xffff or 0xffffffff is a move that zero-extends")
  static OptionalLong zeroExtensionMask(Term t) {
    long demanded = t.demandedBits();
    long kept = t.operand(1).number().orElseThrow().longValue() & demanded;
    // The compiler removes an and that keeps nothing, or everything.
    for (int width = 8; width < t.bits() && kept != 0 && kept != demanded; width *= 2) {
      long mask = (1L << width) - 1;
      if ((mask & demanded) == kept) {
        return OptionalLong.of(mask);
      }
    }
    return OptionalLong.empty();
  }

  @Combine(
      name = "x86.merge-vector-shifts",
      on = {Op.SHL, Op.LSHR},
      vectors = true,
      identity =
          "two shifts by constants are one, if the bits that the second clears are not demanded")
  static Term mergeShifts(Term t) {
    Term inner = t.operand(0);
    if (t.lanes() == 1 || t.bits() > 64 || distance(t) == 0 || distance(inner) == 0) {
      return null;
    }
    int second = distance(t);
    int total = distance(inner) + second;
    long all = -1L >>> (64 - t.bits());
    long cleared = all & ~(second > 0 ? all << second : all >>> -second);
    if (inner.op() != t.op() && (cleared & t.demandedBits()) != 0) {
      return null;
    }
    if (Math.abs(total) >= t.bits()) {
      return t.constant(0);
    }
    Term x = inner.operand(0);
    return total == 0 ? x : x.apply(total > 0 ? Op.SHL : Op.LSHR, Math.abs(total));
  }

  /** How far left a logical shift by one constant moves each element, or 0 for anything else. */
  private static int distance(Term t) {
    if (t.op() != Op.SHL && t.op() != Op.LSHR) {
      return 0;
    }
    long amount = t.operand(1).number().map(BigInteger::longValue).orElse(0L);
    return amount >= t.bits() ? 0 : (int) (t.op() == Op.SHL ? amount : -amount);
  }

  @Combine(
      name = "x86.narrow-vector",
      on = {Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.FADD, Op.FSUB, Op.FMUL},
      vectors = true,
      identity = "if the upper half of a ymm or zmm result is unused, half the register will do")
  static Term narrow(Term t) {
    int half = t.lanes() / 2;
    boolean isWide = t.lanes() % 2 == 0 && t.lanes() <= 64 && t.lanes() * t.bits() > XMM_BITS;
    if (!isWide || t.demandedElements() >>> half != 0) {
      return null;
    }
    Term low = t.operand(0).subvector(0, half).apply(t.op(), t.operand(1).subvector(0, half));
    return low.concatenate(low.undefined());
  }
}
