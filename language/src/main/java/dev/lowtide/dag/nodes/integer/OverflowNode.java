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

/** Whether the exact result of an integer operation does not fit its operands' type. */
public abstract class OverflowNode extends BinaryNode {
  private final Arithmetic arithmetic;
  private final boolean signed;

  OverflowNode(Arithmetic arithmetic, boolean signed) {
    this.arithmetic = arithmetic;
    this.signed = signed;
  }

  @Specialization
  @TruffleBoundary
  long overflows(Object x, Object y) {
    BigInteger exact = arithmetic.exact(number(signed, x), number(signed, y), x().bits());
    return exact.equals(number(signed, Scalars.of(exact, x().type()))) ? 0 : 1;
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    Bits exact = arithmetic.exact(signed, x, y);
    return exact.isEqualTo(exact.field(0, x.width()).resize(signed, exact.width())).not();
  }

  @Override
  public Object attributes() {
    return List.of(arithmetic, Extension.of(signed));
  }

  @Override
  public boolean isWellTyped() {
    return x().type() == y().type() && type() == x().type().withElement(ValueType.I1);
  }

  @Override
  public Action action(ActionTable table) {
    return Action.EXPAND;
  }

  @Rule(
      on = Request.EXPAND,
      name = "overflow.expand",
      identity =
          "a wrapped sum lies on the wrong side of x; a wrapped product or shift has lost bits")
  Value expand(Builder b) {
    Value result = arithmetic.wrapping(b, x(), y());
    return switch (arithmetic) {
      case ADD ->
          signed
              ? b.xor(b.compare(Condition.SLT, result, x()), b.compare(Condition.SLT, y(), 0))
              : b.compare(Condition.ULT, result, x());
      case SUBTRACT ->
          signed
              ? b.xor(b.compare(Condition.SGT, result, x()), b.compare(Condition.SLT, y(), 0))
              : b.compare(Condition.ULT, x(), y());
      case MULTIPLY -> productOverflows(b);
      case SHIFT_LEFT -> {
        Value amount = b.zeroExtend(y(), ValueType.I32);
        yield b.compare(
            Condition.NE,
            signed ? b.shiftRightArithmetic(result, amount) : b.shiftRight(result, amount),
            x());
      }
    };
  }

  private Value productOverflows(Builder b) {
    Extension extension = Extension.of(signed);
    ValueType wide = ValueType.integer(2 * x().bits());
    Value product = b.multiply(b.resize(extension, x(), wide), b.resize(extension, y(), wide));
    return b.compare(Condition.NE, product, b.extendLow(extension, product, x().bits()));
  }
}
