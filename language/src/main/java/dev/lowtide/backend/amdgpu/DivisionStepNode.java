package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.floating.Floats;
import java.math.BigDecimal;

/** SI's {@code v_div_scale} or {@code v_div_fmas}, on floats or doubles. */
public final class DivisionStepNode extends PureNode {
  /** The first three take a numerator and a denominator. */
  public enum Kind {
    /** The numerator, moved away from the ends of the exponent's range. */
    NUMERATOR,
    DENOMINATOR,
    /** Whether only one of the two is moved. */
    IS_SCALED,
    /** {@code x * y + z}, which is moved back before it is rounded if a fourth operand says so. */
    FINISH
  }

  private final Kind kind;

  public DivisionStepNode(Kind kind) {
    this.kind = kind;
  }

  @Override
  public Kind attributes() {
    return kind;
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    if (kind == Kind.FINISH) {
      return rounded(finish(inputs));
    }
    long above = Floats.flush((Long) inputs[0], operand(0));
    long below = Floats.flush((Long) inputs[1], operand(1));
    double numerator = Floats.decode(above, width());
    double denominator = Floats.decode(below, width());
    if (numerator == 0 || denominator == 0) {
      return kind == Kind.IS_SCALED ? 0L : rounded(Double.NaN);
    }
    double limit = Math.scalb(1.0, Floats.bias(width()) - 1);
    boolean overflows = field(above) - field(below) >= (Floats.bias(width()) + 1) * 3 / 4;
    boolean underflows = Math.abs(numerator) * limit < Math.abs(denominator);
    boolean isLarge = Math.abs(denominator) > limit;
    if (kind == Kind.IS_SCALED) {
      return overflows || underflows ? 1L : 0L;
    }
    int direction;
    if (overflows || underflows) {
      Kind moved = overflows || isLarge ? Kind.DENOMINATOR : Kind.NUMERATOR;
      direction = kind != moved ? 0 : isLarge ? -1 : 1;
    } else {
      boolean isSmall = field(below) == 0 || field(above) <= Floats.fractionBits(width()) + 1;
      direction = isLarge ? -1 : isSmall ? 1 : 0;
    }
    return rounded(
        Math.scalb(kind == Kind.NUMERATOR ? numerator : denominator, direction * step()));
  }

  private double finish(Object[] inputs) {
    double x = Floats.decode((Long) inputs[0], width());
    double y = Floats.decode((Long) inputs[1], width());
    double z = Floats.decode((Long) inputs[2], width());
    double sum =
        width() == Long.SIZE ? Math.fma(x, y, z) : Math.fma((float) x, (float) y, (float) z);
    if ((Long) inputs[3] == 0 || sum == 0 || !Double.isFinite(sum)) {
      return sum;
    }
    var power = new BigDecimal(Math.scalb(1.0, Math.abs(z) >= 1 ? step() : -step()));
    BigDecimal size =
        new BigDecimal(z).add(new BigDecimal(x).multiply(new BigDecimal(y))).abs().multiply(power);
    return Math.signum(sum) * (width() == Long.SIZE ? size.doubleValue() : size.floatValue());
  }

  private int width() {
    return operand(0).bits();
  }

  private int step() {
    return width() == Long.SIZE ? 128 : 64;
  }

  private long field(long bits) {
    return (bits & Floats.infinity(width())) >>> Floats.fractionBits(width());
  }

  private long rounded(double value) {
    return Floats.flush(Floats.encode(value, width()), operand(0));
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  @Override
  public boolean isWellTyped() {
    ValueType real = operand(0).type();
    return (real == ValueType.F32 || real == ValueType.F64)
        && type() == (kind == Kind.IS_SCALED ? ValueType.I1 : real)
        && (kind == Kind.FINISH
            ? operandsAre(real, real, real, ValueType.I1)
            : operandsAre(real, real));
  }
}
