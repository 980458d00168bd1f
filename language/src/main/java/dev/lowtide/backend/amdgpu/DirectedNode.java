package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.floating.Rounding;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;

/** An operation on floats or doubles that rounds up, down or toward zero. Only SI has it. */
public final class DirectedNode extends PureNode {
  /** The operations. The second operand of {@code SCALE} is an i32. */
  public enum Kind {
    ADD,
    MULTIPLY,
    FUSED_MULTIPLY_ADD,
    SCALE,
    NARROW
  }

  /** What tells two such nodes apart. */
  public record Form(Kind kind, Rounding rounding) {
    @Override
    public String toString() {
      return (kind + " " + rounding).toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Scaling by more leaves every double on the same side of every other. */
  private static final int WIDEST_SCALE = 2200;

  private final Form form;

  public DirectedNode(Kind kind, Rounding rounding) {
    form = new Form(kind, rounding);
  }

  @Override
  public Form attributes() {
    return form;
  }

  /** Each kind is {@code x * y * 2^n + z}. */
  @Override
  protected Object evaluate(Object[] inputs) {
    IntToDoubleFunction real = index -> Floats.read((Long) inputs[index], operand(index));
    Kind kind = form.kind();
    double x = real.applyAsDouble(0);
    double y = kind == Kind.MULTIPLY || kind == Kind.FUSED_MULTIPLY_ADD ? real.applyAsDouble(1) : 1;
    double zero = Math.copySign(0, x) * Math.copySign(1, y);
    double z =
        kind == Kind.ADD || kind == Kind.FUSED_MULTIPLY_ADD
            ? real.applyAsDouble(inputs.length - 1)
            : zero;
    if (!Double.isFinite(x) || !Double.isFinite(y) || !Double.isFinite(z)) {
      return Floats.encode(Math.fma(x, y, z), bits());
    }
    int n =
        kind == Kind.SCALE
            ? Math.clamp(
                Scalars.signed(inputs[1], Integer.SIZE).longValue(), -WIDEST_SCALE, WIDEST_SCALE)
            : 0;
    BigDecimal exact =
        new BigDecimal(x)
            .multiply(new BigDecimal(y))
            .multiply(BigDecimal.valueOf(n < 0 ? 0.5 : 2).pow(Math.abs(n)))
            .add(new BigDecimal(z));
    if (exact.signum() == 0) {
      double other = Math.copySign(0, z);
      return Floats.encode(
          form.rounding() == Rounding.DOWN ? Math.min(zero, other) : zero + other, bits());
    }
    boolean isNegative = exact.signum() < 0;
    long size =
        magnitude(exact.abs(), form.rounding() == (isNegative ? Rounding.DOWN : Rounding.UP));
    return Floats.flush(size | (isNegative ? Floats.signBit(bits()) : 0), result());
  }

  private long magnitude(BigDecimal exact, boolean roundsUp) {
    long near = Math.min(Floats.encode(exact.doubleValue(), bits()), Floats.infinity(bits()) - 1);
    int side = new BigDecimal(Floats.decode(near, bits())).compareTo(exact);
    return side == 0 ? near : near - (side > 0 ? 1 : 0) + (roundsUp ? 1 : 0);
  }

  @Override
  public boolean isWellTyped() {
    return (type() == ValueType.F32 || type() == ValueType.F64)
        && switch (form.kind()) {
          case ADD, MULTIPLY -> operandsAre(type(), type());
          case FUSED_MULTIPLY_ADD -> operandsAre(type(), type(), type());
          case SCALE -> operandsAre(type(), ValueType.I32);
          case NARROW -> type() == ValueType.F32 && operandsAre(ValueType.F64);
        };
  }
}
