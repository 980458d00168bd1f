package dev.lowtide.dag.nodes.floating;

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
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;

/**
 * A part of C's {@code frexp}: the fraction, from 0.5 up to 1, or the i32 exponent, as the result's
 * type says. Zero, infinity and NaN are their own fraction, with the exponent 0.
 */
public abstract class FloatPartNode extends UnaryNode {
  public static Value fraction(Builder b, Value x) {
    return b.apply(FloatPartNodeGen.create(), x);
  }

  public static Value exponent(Builder b, Value x) {
    return b.make(FloatPartNodeGen.create(), x.type().withElement(ValueType.I32), x);
  }

  @Specialization
  long part(long bits) {
    double x = decode(bits);
    int lift = Math.abs(x) < 1 ? 64 : 0;
    int exponent =
        x == 0 || !Double.isFinite(x) ? 0 : Math.getExponent(Math.scalb(x, lift)) - lift + 1;
    return type().isFloat() ? encode(Math.scalb(x, -exponent)) : wrap(exponent);
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    FloatSort sort = operandSort();
    Bits read = floatInput(x);
    Bits digits = sort.fraction(read);
    Bits zeros = digits.firstOne(true, digits);
    Bits isPlain = sort.isFinite(read).and(sort.isZero(read).not());
    if (type().isFloat()) {
      Bits normal =
          sort.isDenormal(read).choose(digits.shiftLeft(zeros.add(zeros.constant(1))), digits);
      Bits fraction =
          read.sign().above(Bits.of(sort.exponentBits(), sort.bias() - 1)).above(normal);
      return floatResult(isPlain.choose(fraction, read), open);
    }
    Bits field =
        sort.isDenormal(read)
            .choose(
                open.constant(0).subtract(zeros.resize(false, bits())),
                sort.exponent(read).resize(false, bits()));
    return isPlain.choose(field.add(field.constant(1 - sort.bias())), field.constant(0));
  }

  @Override
  public boolean isWellTyped() {
    return x().type().isFloat()
        && (type() == x().type() || type() == x().type().withElement(ValueType.I32));
  }

  @Override
  public Action action(ActionTable table) {
    return table.action(operation(), x().type());
  }

  @Rule(
      on = Request.EXPAND,
      name = "frexp.expand",
      identity = "the parts of a normal number are its fields; a denormal is scaled to be one")
  Value expand(Builder b) {
    int width = x().bits();
    int fraction = Floats.fractionBits(width);
    Value lifted = b.compare(Condition.EQ, Floats.exponentField(b, x()), 0);
    Value normal = b.select(lifted, b.floatMultiply(x(), Math.scalb(1.0, fraction)), x());
    Value field = Floats.exponentField(b, normal);
    Value special = b.compare(Condition.UGE, b.add(field, b.i32(-1)), 2L * Floats.bias(width));
    if (type().isFloat()) {
      Value half = b.bitsOf(b.floatConstant(type(), 0.5));
      return b.select(
          special,
          normal,
          b.bitcast(b.or(b.and(b.bitsOf(normal), ~Floats.infinity(width)), half), type()));
    }
    Value offset =
        b.select(lifted, b.i32(1 - Floats.bias(width) - fraction), b.i32(1 - Floats.bias(width)));
    return b.select(special, b.i32(0), b.add(field, offset));
  }
}
