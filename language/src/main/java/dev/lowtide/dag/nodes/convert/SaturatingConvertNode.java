package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.term.Bits;
import java.math.BigDecimal;
import java.math.BigInteger;

/** A float's whole part, clamped to an integer type. NaN gives 0. */
public abstract class SaturatingConvertNode extends UnaryNode {
  private final boolean signed;

  SaturatingConvertNode(boolean signed) {
    this.signed = signed;
  }

  @Specialization
  @TruffleBoundary
  Object convert(long bits) {
    double x = decode(bits);
    if (!Double.isFinite(x)) {
      return wrap(x > 0 ? greatest() : x < 0 ? least() : BigInteger.ZERO);
    }
    return wrap(new BigDecimal(x).toBigInteger().min(greatest()).max(least()));
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return operandSort().toInteger(signed, bits(), x);
  }

  private BigInteger greatest() {
    return Scalars.ones(signed ? bits() - 1 : bits());
  }

  private BigInteger least() {
    return signed ? greatest().not() : BigInteger.ZERO;
  }

  @Override
  public Object attributes() {
    return Extension.of(signed);
  }

  @Override
  public boolean isWellTyped() {
    return type().isInteger() && x().type().isFloat();
  }

  @Override
  public Action action(ActionTable table) {
    return Action.EXPAND;
  }

  /** Both limits are zero or powers of two, so they are exact, or else infinite. */
  @Rule(
      on = Request.EXPAND,
      name = "fptoi-sat.expand",
      identity = "convert, then replace the result beyond either limit and for NaN")
  Value expand(Builder b) {
    Value result = b.floatToInteger(signed, x(), type());
    result =
        b.select(
            b.compareFloat(Condition.FOGE, x(), Math.scalb(1.0, greatest().bitLength())),
            b.constant(type(), greatest()),
            result);
    result =
        b.select(
            b.compareFloat(Condition.FOLE, x(), least().doubleValue()),
            b.constant(type(), least()),
            result);
    return b.select(b.compare(Condition.FUNO, x(), x()), b.constant(type(), 0), result);
  }
}
