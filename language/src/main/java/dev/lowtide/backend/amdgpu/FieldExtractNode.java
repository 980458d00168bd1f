package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.LanewiseNode;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bits of an i32 from an offset, over a width, extended. The hardware reads five bits of each.
 */
public final class FieldExtractNode extends LanewiseNode {
  private final boolean signed;

  public FieldExtractNode(boolean signed) {
    this.signed = signed;
  }

  public boolean isSigned() {
    return signed;
  }

  public Value offset() {
    return operand(1);
  }

  public Value width() {
    return operand(2);
  }

  @Override
  protected Object evaluateLane(Object[] inputs) {
    long x = (Long) inputs[0];
    int width = (int) ((Long) inputs[2] & 31);
    long shifted = (signed ? signed(x) : x) >> ((Long) inputs[1] & 31);
    return wrap(
        signed && width > 0 ? Scalars.signExtend(shifted, width) : shifted & KnownBits.low(width));
  }

  @Override
  protected Bits laneTerm(List<Bits> inputs, Bits open) {
    Bits x = inputs.get(0);
    Bits width = inputs.get(2).field(0, 5).resize(false, bits());
    Bits spare = x.constant(bits()).subtract(width);
    Bits field = x.shiftRight(signed, inputs.get(1).field(0, 5)).shiftLeft(spare);
    return field.shiftRight(signed, spare);
  }

  @Override
  public Object attributes() {
    return Extension.of(signed);
  }

  @Override
  public boolean isWellTyped() {
    return operandsAre(type(), ValueType.I32, ValueType.I32);
  }

  private int greatestWidth(int depth) {
    return (int) (width().knownBits(0, depth).maximum() & 31);
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    int width = greatestWidth(depth);
    if (width == 0 || !offset().isConstant() || !width().isConstant()) {
      return signed && width > 0
          ? KnownBits.unknown(bits())
          : KnownBits.atMost(bits(), KnownBits.low(width));
    }
    KnownBits whole = operand(0).knownBits(lane, depth);
    int offset = (int) (offset().longValue() & 31);
    return signed
        ? whole.shiftRightArithmetic(offset).resize(width).signExtend(bits())
        : whole.shiftRight(offset).resize(width).zeroExtend(bits());
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    return offset().is(0) && width().isConstant() && demanded >>> (width().longValue() & 31) == 0
        ? operand(0)
        : null;
  }

  @Override
  protected int signBits(int lane, int depth) {
    return signed ? Math.min(bits(), bits() - greatestWidth(depth) + 1) : 1;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    if (operand > 0) {
      return 31;
    }
    if (!offset().isConstant() || !width().isConstant()) {
      return -1L;
    }
    long field = KnownBits.low((int) (width().longValue() & 31)) << (offset().longValue() & 31);
    // A signed field that reaches past the top takes copies of the sign bit.
    return field | (signed && field >>> 32 != 0 ? 1L << 31 : 0);
  }
}
