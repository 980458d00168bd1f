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

/** An integer operation whose exact result is clamped to its type. */
public abstract class SaturateNode extends BinaryNode {
  private final Arithmetic arithmetic;
  private final boolean signed;

  SaturateNode(Arithmetic arithmetic, boolean signed) {
    this.arithmetic = arithmetic;
    this.signed = signed;
  }

  @Specialization
  @TruffleBoundary
  Object saturate(Object x, Object y) {
    BigInteger exact = arithmetic.exact(number(signed, x), number(signed, y), bits());
    return wrap(exact.min(greatest()).max(signed ? greatest().not() : BigInteger.ZERO));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return arithmetic.exact(signed, x, y).clamp(signed, bits());
  }

  private BigInteger greatest() {
    return Scalars.ones(signed ? bits() - 1 : bits());
  }

  @Override
  public Object attributes() {
    return List.of(arithmetic, Extension.of(signed));
  }

  @Override
  public Action action(ActionTable table) {
    return Action.EXPAND;
  }

  @Rule(
      on = Request.EXPAND,
      name = "saturate.expand",
      identity = "on overflow, take the limit on the side of the exact result")
  Value expand(Builder b) {
    if (!signed && arithmetic == Arithmetic.ADD) {
      return b.add(b.minMax(Condition.ULT, x(), b.not(y())), y());
    }
    if (!signed && arithmetic == Arithmetic.SUBTRACT) {
      return b.subtract(b.minMax(Condition.UGT, x(), y()), y());
    }
    Value limit = b.constant(type(), greatest());
    if (signed) {
      limit = b.xor(limit, b.signMask(arithmetic == Arithmetic.MULTIPLY ? b.xor(x(), y()) : x()));
    }
    Value overflows = b.make(OverflowNodeGen.create(arithmetic, signed), ValueType.I1, x(), y());
    return b.select(overflows, limit, arithmetic.wrapping(b, x(), y()));
  }
}
