package dev.lowtide.dag.nodes;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.floating.FloatTerms;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An operation on scalars, which on vectors works element by element. */
public abstract class LanewiseNode extends PureNode {
  /** The result for scalar operands. */
  protected abstract Object evaluateLane(Object[] inputs);

  @Override
  protected boolean evaluatesInline() {
    return runsNarrow();
  }

  @Override
  protected final Object evaluate(Object[] inputs) {
    if (!type().isVector()) {
      return evaluateLane(inputs);
    }
    Object[] lanes = new Object[type().lanes()];
    Object[] scalars = new Object[inputs.length];
    for (int lane = 0; lane < lanes.length; lane++) {
      for (int index = 0; index < inputs.length; index++) {
        scalars[index] = inputs[index] instanceof Object[] vector ? vector[lane] : inputs[index];
      }
      lanes[lane] = evaluateLane(scalars);
    }
    return lanes;
  }

  /** The term for scalar operands, if there is one. */
  protected @Nullable Bits laneTerm(List<Bits> inputs, Bits open) {
    return null;
  }

  @Override
  public final @Nullable Bits term(int result, List<Bits> inputs, Bits open) {
    List<Bits> lanes = new ArrayList<>();
    for (int lane = 0; lane < type().lanes(); lane++) {
      List<Bits> scalars = new ArrayList<>();
      for (int index = 0; index < inputs.size(); index++) {
        ValueType type = operand(index).type();
        scalars.add(inputs.get(index).element(type.isVector() ? lane : 0, type.bits()));
      }
      Bits term = laneTerm(scalars, open.element(lane, bits()));
      if (term == null) {
        return null;
      }
      lanes.add(term);
    }
    return Bits.join(lanes.size(), lanes::get);
  }

  @Override
  public final long demandedElements(int operand, long demanded) {
    return demanded;
  }

  /**
   * Whether an element of a vector is undefined in every operand. A scalar never counts, since a
   * freeze of it may have been dropped.
   */
  protected final boolean allUndefined(int lane, int depth) {
    for (int index = 0; index < operandCount(); index++) {
      if (!operand(index).isUndefined(lane, depth)) {
        return false;
      }
    }
    return type().isVector();
  }

  /** The same operation on other operands. */
  protected final Value again(Builder b, ValueType type, UnaryOperator<Value> change) {
    return b.make(blank(), List.of(type), operands().stream().map(change).toList()).result();
  }

  /** The low bits of a number, as a result. */
  protected final long wrap(long number) {
    return number & type().mask();
  }

  protected final Object wrap(BigInteger number) {
    return Scalars.of(number, type());
  }

  /** The number that the bits of the first operand, or of one like it, stand for. */
  protected final BigInteger number(boolean signed, Object scalar) {
    return signed ? Scalars.signed(scalar, operand(0).bits()) : Scalars.unsigned(scalar);
  }

  protected final long signed(long bits) {
    return Scalars.signExtend(bits, operand(0).bits());
  }

  /** The float that the bits of the first operand, or of one like it, stand for in arithmetic. */
  protected final double decode(long bits) {
    return Floats.read(bits, operand(0));
  }

  /** A number rounded to the result's float type. */
  protected final long encode(double number) {
    return Floats.flush(Floats.encode(number, bits()), result());
  }

  /** The format of a float result. */
  protected final FloatSort sort() {
    return FloatSort.of(bits());
  }

  /** The format of the first operand, which is a float. */
  protected final FloatSort operandSort() {
    return FloatSort.of(operand(0).bits());
  }

  /** What arithmetic takes the term of the first operand, or of one like it, for. */
  protected final Bits floatInput(Bits x) {
    return FloatTerms.flush(x, operand(0));
  }

  /** The term of the result, given that of IEEE arithmetic. */
  protected final Bits floatResult(Bits rounded, Bits open) {
    return FloatTerms.withAnyNan(FloatTerms.flush(rounded, result()), open);
  }

  @Rule(on = Request.SCALARIZE, name = "vector.scalarize", identity = "op(v)[i] = op(v[i])")
  final Value scalarize(Builder b) {
    return b.vector(
        type().lanes(),
        lane -> again(b, type().element(), x -> x.type().isVector() ? b.element(x, lane) : x));
  }

  /** Whether computing in f32 and rounding to half gives what computing in half would. */
  protected boolean widensExactly() {
    return true;
  }

  @Rule(
      on = Request.SOFTEN,
      name = "half.widen",
      identity = "f32 has twice the digits of half and two more, so rounding twice is harmless")
  final @Nullable Value widenHalf(Builder b) {
    boolean hasHalf = type() == ValueType.F16 || operand(0).type() == ValueType.F16;
    if (!hasHalf || !widensExactly()) {
      return null;
    }
    ValueType wide = type() == ValueType.F16 ? ValueType.F32 : type();
    Value result =
        again(b, wide, x -> x.type() == ValueType.F16 ? b.floatResize(x, ValueType.F32) : x);
    return type() == ValueType.F16 ? b.floatResize(result, type()) : result;
  }
}
