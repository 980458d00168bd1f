package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.List;

/** The product of two fixed-point numbers with {@code scale} bits of fraction, rounded down. */
public abstract class FixedMultiplyNode extends BinaryNode {
  private final boolean signed;
  private final boolean saturates;
  private final int scale;

  FixedMultiplyNode(boolean signed, boolean saturates, int scale) {
    this.signed = signed;
    this.saturates = saturates;
    this.scale = scale;
  }

  @Specialization
  @TruffleBoundary
  Object multiply(Object x, Object y) {
    BigInteger exact = number(signed, x).multiply(number(signed, y)).shiftRight(scale);
    return wrap(
        saturates ? exact.min(greatest()).max(signed ? greatest().not() : BigInteger.ZERO) : exact);
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    Bits product = Arithmetic.MULTIPLY.exact(signed, x, y);
    Bits exact = product.shiftRight(true, product.constant(scale));
    return saturates ? exact.clamp(signed, bits()) : exact.field(0, bits());
  }

  private BigInteger greatest() {
    return Scalars.ones(signed ? bits() - 1 : bits());
  }

  @Override
  public Object attributes() {
    return List.of(Extension.of(signed), saturates ? "saturating" : "wrapping", scale);
  }

  @Override
  protected boolean commutes() {
    return true;
  }

  /**
   * Only some scales leave a single operation. Any other needs the whole product, and so a wider
   * type.
   */
  @Override
  public Action action(ActionTable table) {
    return isOneHalf() || type().isVector() ? Action.EXPAND : Action.PROMOTE;
  }

  private boolean isOneHalf() {
    return scale == 0 || (scale == bits() && type() == type().container());
  }

  @Rule(
      on = Request.EXPAND,
      name = "mul-fix.expand",
      identity = "with no fraction it is the plain product, and with only a fraction the high half")
  Value expand(Builder b) {
    if (!isOneHalf()) {
      return widen(b);
    }
    if (scale != 0) {
      return b.multiplyHigh(signed, x(), y());
    }
    return saturates
        ? b.apply(SaturateNodeGen.create(Arithmetic.MULTIPLY, signed), x(), y())
        : b.multiply(x(), y());
  }

  @Rule(
      on = Request.PROMOTE,
      name = "mul-fix.widen",
      identity = "x * y >> scale, in twice the width")
  Value widen(Builder b) {
    ValueType wide = ValueType.integer(2 * bits()).container();
    Value product =
        b.multiply(
            b.resize(Extension.of(signed), x(), wide), b.resize(Extension.of(signed), y(), wide));
    Value result = signed ? b.shiftRightArithmetic(product, scale) : b.shiftRight(product, scale);
    if (saturates) {
      result =
          b.minMax(signed ? Condition.SLT : Condition.ULT, result, b.constant(wide, greatest()));
      result =
          signed ? b.minMax(Condition.SGT, result, b.constant(wide, greatest().not())) : result;
    }
    return b.truncate(result, type());
  }
}
