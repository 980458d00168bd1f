package dev.lowtide.backend.r600.lower;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.SelectNode;
import dev.lowtide.dag.nodes.convert.BitcastNode;
import dev.lowtide.dag.nodes.convert.FloatNarrowNode;
import dev.lowtide.dag.nodes.convert.FloatToIntegerNode;
import dev.lowtide.dag.nodes.convert.IntegerToFloatNode;
import dev.lowtide.dag.nodes.floating.FloatNegateNode;
import dev.lowtide.dag.nodes.floating.Rounding;
import dev.lowtide.dag.nodes.vector.BuildVectorNode;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import org.jspecify.annotations.Nullable;

/** Conversions that R600 does in fewer steps, or can do at all only by skipping f64. */
public final class ConversionRules {
  private ConversionRules() {}

  /** Without the truncation, 0.5 would give true. */
  @Rule(
      on = Request.CUSTOM,
      name = "r600.fptoi-to-boolean",
      identity = "a float converts to a true i1 if its whole part is not zero")
  static @Nullable Value toBoolean(FloatToIntegerNode node, Builder b) {
    return node.x().type() == ValueType.F32
        ? b.compareFloat(Condition.FUNE, b.round(Rounding.TOWARD_ZERO, node.x()), 0)
        : null;
  }

  /** From more bits, the conversion to f64 rounds too, and rounding twice can differ. */
  @Rule(
      name = "r600.itofp-skip-double",
      identity =
          "an integer of up to 53 bits is exact in f64, so fp_round of that is one conversion")
  static @Nullable Value skipDouble(FloatNarrowNode node, Builder b) {
    if (node.x().node() instanceof IntegerToFloatNode wide
        && wide.bits() == 64
        && (wide.isSigned() ? wide.x().fitsSigned(54) : wide.x().fitsUnsigned(53))) {
      return b.integerToFloat(wide.isSigned(), wide.x(), node.type());
    }
    return null;
  }

  @Rule(
      name = "r600.fptosi-of-negated-set",
      identity = "fptosi(-(c ? 1.0 : 0.0)) = sext c, which a SET*_DX10 gives")
  static @Nullable Value negatedSet(FloatToIntegerNode node, Builder b) {
    if (node.isSigned()
        && node.x().type() == ValueType.F32
        && node.x().node() instanceof FloatNegateNode negated
        && negated.x().node() instanceof SelectNode select
        && select.ifTrue().is(SetNode.truth(ValueType.F32))
        && select.ifFalse().is(0)) {
      return b.signExtend(select.condition(), node.type());
    }
    return null;
  }

  @Rule(
      name = "r600.extract-through-bitcast",
      identity = "a bitcast that keeps the number of elements casts each alone")
  static @Nullable Value throughBitcast(ExtractElementNode node, Builder b) {
    if (node.index().isConstant()
        && node.vector().node() instanceof BitcastNode cast
        && cast.x().node() instanceof BuildVectorNode built
        && built.operandCount() == cast.type().lanes()
        && node.index().longValue() < built.operandCount()) {
      return b.bitcast(built.operand((int) node.index().longValue()), node.type());
    }
    return null;
  }
}
