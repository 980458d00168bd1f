package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.floating.Floats;
import java.math.BigInteger;

/**
 * SI's {@code v_trig_preop_f64}: 53 bits of 2 / pi. The first operand is an angle, whose size says
 * from where the bits matter, and the second counts the segments from there.
 */
public final class PiSegmentNode extends PureNode {
  private static final int SEGMENT_BITS = 53;

  @Override
  protected Object evaluate(Object[] inputs) {
    int field = (int) (((Long) inputs[0] & Floats.infinity(64)) >>> Floats.fractionBits(64));
    int skipped = SEGMENT_BITS * (int) ((Long) inputs[1] % 32) + Math.max(field, 1077) - 1077;
    BigInteger segment =
        TrigonometryRules.TWO_OVER_PI
            .shiftRight(TrigonometryRules.TABLE_BITS - skipped - SEGMENT_BITS)
            .and(Scalars.ones(SEGMENT_BITS));
    int power = (field >= 1968 ? 128 : 0) - skipped - SEGMENT_BITS;
    return Floats.flush(Floats.encode(Math.scalb(segment.doubleValue(), power), 64), result());
  }

  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  @Override
  public boolean isWellTyped() {
    return type() == ValueType.F64 && operandsAre(ValueType.F64, ValueType.I32);
  }
}
