package dev.lowtide.dag.nodes.convert;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Idempotent;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.integer.AbsoluteNodeGen;
import dev.lowtide.dag.nodes.integer.LeadingZerosNodeGen;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** The float nearest to an integer. */
public abstract class IntegerToFloatNode extends UnaryNode {
  private final boolean signed;

  IntegerToFloatNode(boolean signed) {
    this.signed = signed;
  }

  @Idempotent
  final boolean fitsDouble() {
    return x().bits() <= 53;
  }

  @Specialization(guards = "fitsDouble()")
  long exact(long x) {
    return encode((double) (signed ? signed(x) : x));
  }

  @Specialization(guards = "!fitsDouble()")
  @TruffleBoundary
  long rounded(Object x) {
    return encode(bits() == 64 ? number(signed, x).doubleValue() : number(signed, x).floatValue());
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return sort().fromInteger(NEAREST_EVEN, signed, x);
  }

  public boolean isSigned() {
    return signed;
  }

  @Override
  public Object attributes() {
    return Extension.of(signed);
  }

  @Override
  public boolean isWellTyped() {
    return type().isFloat() && x().type().isInteger();
  }

  /** The operand's type decides. */
  @Override
  public Action action(ActionTable table) {
    return table.action(operation(), x().type());
  }

  @Rule(
      on = Request.PROMOTE,
      name = "itofp.promote",
      identity = "extending an integer keeps its value")
  Value promote(Builder b) {
    return again(b, type(), x -> b.promote(Extension.of(signed), x));
  }

  @Rule(name = "itofp.narrow", identity = "an integer that fits 32 bits converts as an i32")
  @Nullable Value narrowOperand(Builder b) {
    if (x().type() != ValueType.I64 || !(x().fitsUnsigned(32) || (signed && x().fitsSigned(32)))) {
      return null;
    }
    return b.integerToFloat(!x().fitsUnsigned(32), b.low(x()), type());
  }

  @Rule(
      on = Request.SPLIT,
      name = "itofp.split",
      identity =
          "the top bits after normalizing, with a sticky bit for the rest, round as the whole does")
  Value split(Builder b) {
    int half = x().bits() / 2;
    if (half <= Floats.fractionBits(bits())) {
      Value high =
          b.floatMultiply(b.integerToFloat(signed, b.high(x()), type()), Math.scalb(1.0, half));
      return b.floatAdd(high, b.integerToFloat(false, b.low(x()), type()));
    }
    if (signed) {
      Value size = b.integerToFloat(false, b.apply(AbsoluteNodeGen.create(), x()), type());
      return b.select(b.compare(Condition.SLT, b.high(x()), 0), b.floatNegate(size), size);
    }
    Value zeros = b.truncate(b.apply(LeadingZerosNodeGen.create(), b.high(x())), ValueType.I32);
    Value normal = b.shiftLeft(x(), zeros);
    Value sticky = b.zeroExtend(b.compare(Condition.NE, b.low(normal), 0), x().type().half());
    return b.scale(
        b.integerToFloat(false, b.or(b.high(normal), sticky), type()),
        b.subtract(b.i32(half), zeros));
  }
}
