package dev.lowtide.backend.r600.select;

import dev.lowtide.backend.amdgpu.EstimateNode;
import dev.lowtide.backend.amdgpu.FieldExtractNode;
import dev.lowtide.backend.amdgpu.FieldInsertNode;
import dev.lowtide.backend.amdgpu.FindBitNode;
import dev.lowtide.backend.amdgpu.LegacyMinMaxNode;
import dev.lowtide.backend.amdgpu.ModularShiftNode;
import dev.lowtide.backend.amdgpu.Multiply24Node;
import dev.lowtide.backend.amdgpu.UnfusedMultiplyAddNode;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.lower.ConditionalNode;
import dev.lowtide.backend.r600.lower.ConstantBufferNode;
import dev.lowtide.backend.r600.lower.SetNode;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.nodes.ConstantNode;
import dev.lowtide.dag.nodes.FreezeNode;
import dev.lowtide.dag.nodes.UndefinedNode;
import dev.lowtide.dag.nodes.control.LaunchValueNode;
import dev.lowtide.dag.nodes.convert.BitcastNode;
import dev.lowtide.dag.nodes.convert.FloatToHalfNode;
import dev.lowtide.dag.nodes.convert.FloatToIntegerNode;
import dev.lowtide.dag.nodes.convert.HalfToFloatNode;
import dev.lowtide.dag.nodes.convert.IntegerToFloatNode;
import dev.lowtide.dag.nodes.convert.SignExtendNode;
import dev.lowtide.dag.nodes.floating.FloatAbsoluteNode;
import dev.lowtide.dag.nodes.floating.FloatAddNode;
import dev.lowtide.dag.nodes.floating.FloatMinMaxNode;
import dev.lowtide.dag.nodes.floating.FloatMultiplyNode;
import dev.lowtide.dag.nodes.floating.FloatNegateNode;
import dev.lowtide.dag.nodes.floating.FusedMultiplyAddNode;
import dev.lowtide.dag.nodes.floating.RoundNode;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.dag.nodes.integer.AndNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftRightNode;
import dev.lowtide.dag.nodes.integer.MinMaxNode;
import dev.lowtide.dag.nodes.integer.MultiplyHighNode;
import dev.lowtide.dag.nodes.integer.MultiplyNode;
import dev.lowtide.dag.nodes.integer.OrNode;
import dev.lowtide.dag.nodes.integer.PopulationCountNode;
import dev.lowtide.dag.nodes.integer.ReverseNode;
import dev.lowtide.dag.nodes.integer.ShiftLeftNode;
import dev.lowtide.dag.nodes.integer.ShiftRightArithmeticNode;
import dev.lowtide.dag.nodes.integer.ShiftRightNode;
import dev.lowtide.dag.nodes.integer.SubtractNode;
import dev.lowtide.dag.nodes.integer.XorNode;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import dev.lowtide.dag.nodes.vector.PermuteNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The ALU instructions of each legal operation that touches no memory. */
final class AluPatterns {
  private final Places places;
  private final Map<Class<?>, Function<DagNode, Input>> patterns = new HashMap<>();

  AluPatterns(Places places) {
    this.places = places;
    add(
        ConstantNode.class,
        node ->
            new Input.Constant(
                (int) (node.bits() == 1 ? -node.result().longValue() : node.result().longValue())));
    add(UndefinedNode.class, _ -> new Input.Constant(0));
    add(ConstantBufferNode.class, node -> new Input.Cached(node.buffer(), node.index()));
    add(LaunchValueNode.class, this::launchValue);
    add(BitcastNode.class, node -> places.of(node.x()));
    add(FreezeNode.class, node -> places.of(node.x()));
    add(SignExtendNode.class, node -> places.of(node.x()));
    add(
        ExtractElementNode.class,
        node -> places.dwords(node.vector()).get((int) node.index().longValue()));
    addIntegerPatterns();
    addFloatPatterns();
    plain(
        SetNode.class,
        node -> comparison(node.attributes(), "SET", node.type().isFloat() ? "" : "_DX10"));
    add(
        ConditionalNode.class,
        node ->
            places.compute(
                comparison(node.attributes(), "CND", ""),
                places.floatSource(node.operand(0), false),
                places.of(node.operand(1)),
                places.of(node.operand(2))));
  }

  private void addIntegerPatterns() {
    add(AddNode.class, this::sum);
    plain(SubtractNode.class, _ -> AluOp.SUB_INT);
    plain(MultiplyNode.class, _ -> AluOp.MULLO_INT);
    plain(Multiply24Node.class, _ -> AluOp.MUL_UINT24);
    plain(MultiplyHighNode.class, node -> node.isSigned() ? AluOp.MULHI_INT : AluOp.MULHI);
    plain(
        MinMaxNode.class,
        node ->
            AluOp.valueOf(
                (node.attributes().holds(1) ? "MAX" : "MIN")
                    + (node.attributes().isSigned() ? "_INT" : "_UINT")));
    plain(AndNode.class, _ -> AluOp.AND_INT);
    plain(OrNode.class, _ -> AluOp.OR_INT);
    plain(XorNode.class, _ -> AluOp.XOR_INT);
    plain(ShiftLeftNode.class, _ -> AluOp.LSHL);
    plain(ShiftRightNode.class, _ -> AluOp.LSHR);
    plain(ShiftRightArithmeticNode.class, _ -> AluOp.ASHR);
    plain(
        ModularShiftNode.class,
        node ->
            switch (node.attributes()) {
              case LEFT -> AluOp.LSHL;
              case RIGHT -> AluOp.LSHR;
              case RIGHT_ARITHMETIC -> AluOp.ASHR;
            });
    plain(FunnelShiftRightNode.class, _ -> AluOp.BIT_ALIGN_INT);
    plain(FieldExtractNode.class, node -> node.isSigned() ? AluOp.BFE_INT : AluOp.BFE_UINT);
    plain(FieldInsertNode.class, _ -> AluOp.BFI_INT);
    plain(FindBitNode.class, node -> node.isFromTop() ? AluOp.FFBH_UINT : AluOp.FFBL_INT);
    plain(PopulationCountNode.class, _ -> AluOp.BCNT_INT);
    plain(ReverseNode.class, _ -> AluOp.BFREV_INT);
  }

  private void addFloatPatterns() {
    plain(FloatAddNode.class, _ -> AluOp.ADD);
    plain(FloatMultiplyNode.class, _ -> AluOp.MUL_IEEE);
    plain(FusedMultiplyAddNode.class, _ -> AluOp.FMA);
    plain(UnfusedMultiplyAddNode.class, _ -> AluOp.MULADD_IEEE);
    plain(FloatMinMaxNode.class, node -> node.isMaximum() ? AluOp.MAX_DX10 : AluOp.MIN_DX10);
    plain(LegacyMinMaxNode.class, node -> node.isMaximum() ? AluOp.MAX : AluOp.MIN);
    add(
        FloatNegateNode.class,
        node ->
            places.compute(
                AluOp.XOR_INT, places.of(node.x()), new Input.Constant(Integer.MIN_VALUE)));
    add(
        FloatAbsoluteNode.class,
        node ->
            places.compute(
                AluOp.AND_INT, places.of(node.x()), new Input.Constant(Integer.MAX_VALUE)));
    plain(
        RoundNode.class,
        node ->
            switch (node.attributes()) {
              case DOWN -> AluOp.FLOOR;
              case UP -> AluOp.CEIL;
              case TOWARD_ZERO -> AluOp.TRUNC;
              default -> AluOp.RNDNE;
            });
    plain(
        EstimateNode.class,
        node ->
            switch (node.attributes()) {
              case RECIPROCAL -> AluOp.RECIP_IEEE;
              case RECIPROCAL_ROOT -> AluOp.RECIPSQRT_IEEE;
              case SQUARE_ROOT -> AluOp.SQRT_IEEE;
              case EXP2 -> AluOp.EXP_IEEE;
              case LOG2 -> AluOp.LOG_IEEE;
              case SINE -> AluOp.SIN;
              case COSINE -> AluOp.COS;
            });
    plain(HalfToFloatNode.class, _ -> AluOp.FLT16_TO_FLT32);
    plain(FloatToHalfNode.class, _ -> AluOp.FLT32_TO_FLT16);
    plain(IntegerToFloatNode.class, node -> node.isSigned() ? AluOp.INT_TO_FLT : AluOp.UINT_TO_FLT);
    // The conversions round to nearest, so a truncation comes first.
    add(
        FloatToIntegerNode.class,
        node ->
            places.compute(
                node.isSigned() ? AluOp.FLT_TO_INT : AluOp.FLT_TO_UINT,
                node.x().node() instanceof RoundNode
                    ? places.of(node.x())
                    : places.compute(AluOp.TRUNC, places.floatSource(node.x(), true))));
  }

  private <N extends DagNode> void add(Class<N> operation, Function<N, Input> pattern) {
    patterns.put(operation, node -> pattern.apply(operation.cast(node)));
  }

  /** One instruction on the node's operands, in their order. */
  private <N extends DagNode> void plain(Class<N> operation, Function<N, AluOp> op) {
    add(
        operation,
        node ->
            places.compute(
                op.apply(node),
                node.operands().stream()
                    .map(x -> places.floatSource(x, node.operandCount() < 3))
                    .toArray(Input[]::new)));
  }

  void emit(DagNode node) {
    if (node instanceof PermuteNode moves) {
      places.define(node.result(), moves.arrange(places::dwords));
      return;
    }
    Function<DagNode, Input> pattern = patterns.get(node.operation());
    if (pattern == null) {
      throw new IllegalStateException("R600 has no pattern for " + node);
    }
    places.define(node.result(), Collections.nCopies(node.type().lanes(), pattern.apply(node)));
  }

  /** The member of a family, such as {@code SET}, for a comparison that the hardware has. */
  static AluOp comparison(Condition code, String family, String floatSuffix) {
    String test = !code.holds(1) ? "E" : code.holds(-1) ? "NE" : code.holds(0) ? "GE" : "GT";
    return AluOp.valueOf(
        family
            + test
            + (code.isFloat()
                ? floatSuffix
                : code.isSigned() || code.isEquality() ? "_INT" : "_UINT"));
  }

  /** The local ids arrive in T0, and the group ids in T1. */
  private Input launchValue(LaunchValueNode node) {
    if (node.attributes() == LaunchValue.CONSTANT_POINTER) {
      return new Input.Table();
    }
    return places
        .kernel()
        .pinned(
            Variable.Kind.FIXED, node.isDivergenceSource() ? 0 : 1, node.attributes().dimension());
  }

  private Input sum(AddNode node) {
    for (int side = 0; side < 2; side++) {
      if (node.operand(side).node() instanceof Multiply24Node product
          && product.result().hasOneUse()) {
        return places.compute(
            AluOp.MULADD_UINT24,
            places.of(product.x()),
            places.of(product.y()),
            places.of(node.operand(1 - side)));
      }
    }
    return places.compute(AluOp.ADD_INT, places.of(node.x()), places.of(node.y()));
  }
}
