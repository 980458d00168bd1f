package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Idempotent;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The high half of the full product. */
public abstract class MultiplyHighNode extends BinaryNode {
  private final boolean signed;

  MultiplyHighNode(boolean signed) {
    this.signed = signed;
  }

  @Idempotent
  final boolean productFitsLong() {
    return bits() <= Integer.SIZE;
  }

  @Specialization(guards = "productFitsLong()")
  long narrow(long x, long y) {
    return wrap((signed ? signed(x) * signed(y) : x * y) >> bits());
  }

  @Specialization(guards = "!productFitsLong()")
  @TruffleBoundary
  Object wide(Object x, Object y) {
    return wrap(number(signed, x).multiply(number(signed, y)).shiftRight(bits()));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return x.resize(signed, 2 * bits())
        .multiply(y.resize(signed, 2 * bits()))
        .field(bits(), bits());
  }

  public boolean isSigned() {
    return signed;
  }

  @Override
  public Object attributes() {
    return Extension.of(signed);
  }

  @Override
  protected boolean commutes() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    int significant =
        bits()
            - x().knownBits(lane, depth).leadingZeros()
            - y().knownBits(lane, depth).leadingZeros();
    return signed
        ? KnownBits.unknown(bits())
        : KnownBits.atMost(bits(), KnownBits.low(Math.max(significant, 0)));
  }

  @Rule(
      name = "multiply-high.small",
      identity = "a product that fits the low half has no high half")
  @Nullable Value small(Builder b) {
    return y().is(0) || (!signed && (y().is(1) || result().fitsUnsigned(0)))
        ? b.constant(type(), 0)
        : null;
  }

  @Rule(
      on = Request.SPLIT,
      name = "multiply-high.split",
      identity = "long multiplication; a negative operand counted the other 2^n times too often")
  Value split(Builder b) {
    if (signed) {
      Value excess = b.add(b.and(b.signMask(x()), y()), b.and(b.signMask(y()), x()));
      return b.subtract(b.multiplyHigh(false, x(), y()), excess);
    }
    // Each sum of a product and a half stays below 2^n.
    UnaryOperator<Value> widen = half -> b.zeroExtend(half, type());
    BinaryOperator<Value> product = (p, q) -> b.pair(b.multiply(p, q), b.multiplyHigh(false, p, q));
    Value first =
        b.add(
            product.apply(b.high(x()), b.low(y())),
            widen.apply(b.multiplyHigh(false, b.low(x()), b.low(y()))));
    Value second = b.add(product.apply(b.low(x()), b.high(y())), widen.apply(b.low(first)));
    return b.add(
        b.add(product.apply(b.high(x()), b.high(y())), widen.apply(b.high(first))),
        widen.apply(b.high(second)));
  }
}
