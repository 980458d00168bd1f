package dev.lowtide.pipeline.userrules;

import dev.lowtide.backend.amdgpu.Estimate;
import dev.lowtide.backend.amdgpu.EstimateNodeGen;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.nodes.control.SelectNode;
import dev.lowtide.dag.nodes.control.SetConditionNodeGen;
import dev.lowtide.dag.nodes.convert.BitcastNode;
import dev.lowtide.dag.nodes.convert.FloatExtendNodeGen;
import dev.lowtide.dag.nodes.convert.FloatNarrowNodeGen;
import dev.lowtide.dag.nodes.convert.FloatToIntegerNodeGen;
import dev.lowtide.dag.nodes.convert.IntegerToFloatNodeGen;
import dev.lowtide.dag.nodes.convert.SignExtendNodeGen;
import dev.lowtide.dag.nodes.convert.TruncateNodeGen;
import dev.lowtide.dag.nodes.convert.ZeroExtendNodeGen;
import dev.lowtide.dag.nodes.floating.CopySignNodeGen;
import dev.lowtide.dag.nodes.floating.FloatAbsoluteNodeGen;
import dev.lowtide.dag.nodes.floating.FloatAddNodeGen;
import dev.lowtide.dag.nodes.floating.FloatDivideNodeGen;
import dev.lowtide.dag.nodes.floating.FloatMinMaxNodeGen;
import dev.lowtide.dag.nodes.floating.FloatMultiplyNodeGen;
import dev.lowtide.dag.nodes.floating.FloatNegateNodeGen;
import dev.lowtide.dag.nodes.floating.FloatSubtractNodeGen;
import dev.lowtide.dag.nodes.floating.FusedMultiplyAddNodeGen;
import dev.lowtide.dag.nodes.floating.MultiplyAddNode;
import dev.lowtide.dag.nodes.floating.RoundNodeGen;
import dev.lowtide.dag.nodes.floating.Rounding;
import dev.lowtide.dag.nodes.floating.SquareRootNodeGen;
import dev.lowtide.dag.nodes.integer.AbsoluteNodeGen;
import dev.lowtide.dag.nodes.integer.AddNodeGen;
import dev.lowtide.dag.nodes.integer.AndNodeGen;
import dev.lowtide.dag.nodes.integer.FunnelShiftLeftNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftRightNode;
import dev.lowtide.dag.nodes.integer.LeadingZerosNodeGen;
import dev.lowtide.dag.nodes.integer.MinMaxNodeGen;
import dev.lowtide.dag.nodes.integer.MultiplyHighNodeGen;
import dev.lowtide.dag.nodes.integer.MultiplyNodeGen;
import dev.lowtide.dag.nodes.integer.OrNodeGen;
import dev.lowtide.dag.nodes.integer.PopulationCountNodeGen;
import dev.lowtide.dag.nodes.integer.ReverseNodeGen;
import dev.lowtide.dag.nodes.integer.ShiftLeftNodeGen;
import dev.lowtide.dag.nodes.integer.ShiftRightArithmeticNodeGen;
import dev.lowtide.dag.nodes.integer.ShiftRightNodeGen;
import dev.lowtide.dag.nodes.integer.SignedDivideNodeGen;
import dev.lowtide.dag.nodes.integer.SignedRemainderNodeGen;
import dev.lowtide.dag.nodes.integer.SubtractNodeGen;
import dev.lowtide.dag.nodes.integer.TrailingZerosNodeGen;
import dev.lowtide.dag.nodes.integer.UnsignedDivideNodeGen;
import dev.lowtide.dag.nodes.integer.UnsignedRemainderNodeGen;
import dev.lowtide.dag.nodes.integer.XorNodeGen;
import dev.lowtide.rules.Op;
import java.util.EnumSet;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The node that stands for each {@link Op}. */
final class Operations {
  private record Key(Class<?> operation, @Nullable Object attributes) {
    Key(DagNode node) {
      this(node.operation(), node.attributes());
    }
  }

  private static final Map<Key, Op> BY_NODE =
      EnumSet.range(Op.ADD, Op.BITCAST).stream()
          .collect(Collectors.toMap(op -> new Key(blank(op)), op -> op));

  private Operations() {}

  /** Without {@code vectors}, whatever touches one is {@link Op#OTHER}. */
  static Op of(DagNode node, boolean vectors) {
    if (node.resultCount() != 1 || (node.type().isVector() && !vectors)) {
      return Op.OTHER;
    }
    if (node instanceof BitcastNode cast
        && (cast.x().bits() != cast.bits()
            || cast.x().type().isVector() != cast.type().isVector())) {
      return Op.OTHER;
    }
    if (node instanceof MultiplyAddNode) {
      return Op.FMA; // It may be fused, so whatever is right for an FMA is right for it.
    }
    return node.result().uniformConstant() != null
        ? Op.CONSTANT
        : BY_NODE.getOrDefault(new Key(node), Op.OTHER);
  }

  static boolean isComparison(Op op) {
    return EnumSet.range(Op.EQ, Op.FUGE).contains(op);
  }

  static boolean isConversion(Op op) {
    return EnumSet.range(Op.TRUNC, Op.BITCAST).contains(op);
  }

  static boolean takesFloats(Op op) {
    return (EnumSet.range(Op.FOEQ, Op.RCP).contains(op) && op != Op.SELECT)
        || EnumSet.range(Op.FPTRUNC, Op.FPTOSI).contains(op);
  }

  static int operandCount(Op op) {
    return switch (op) {
      case FSHL, FSHR, SELECT, FMA -> 3;
      case ABS,
          CTLZ,
          CTTZ,
          CTPOP,
          BITREVERSE,
          BSWAP,
          SQRT,
          FNEG,
          FABS,
          FLOOR,
          CEIL,
          FTRUNC,
          ROUND,
          ROUNDEVEN,
          RCP ->
          1;
      case CONSTANT, OTHER -> 0;
      default -> isConversion(op) ? 1 : 2;
    };
  }

  static DagNode blank(Op op) {
    return switch (op) {
      case ADD -> AddNodeGen.create();
      case SUB -> SubtractNodeGen.create();
      case MUL -> MultiplyNodeGen.create();
      case UDIV -> UnsignedDivideNodeGen.create();
      case SDIV -> SignedDivideNodeGen.create();
      case UREM -> UnsignedRemainderNodeGen.create();
      case SREM -> SignedRemainderNodeGen.create();
      case MULHU, MULHS -> MultiplyHighNodeGen.create(op == Op.MULHS);
      case AND -> AndNodeGen.create();
      case OR -> OrNodeGen.create();
      case XOR -> XorNodeGen.create();
      case SHL -> ShiftLeftNodeGen.create();
      case LSHR -> ShiftRightNodeGen.create();
      case ASHR -> ShiftRightArithmeticNodeGen.create();
      case FSHL -> new FunnelShiftLeftNode();
      case FSHR -> new FunnelShiftRightNode();
      case SMIN, SMAX -> MinMaxNodeGen.create(true, op == Op.SMAX);
      case UMIN, UMAX -> MinMaxNodeGen.create(false, op == Op.UMAX);
      case ABS -> AbsoluteNodeGen.create();
      case CTLZ -> LeadingZerosNodeGen.create();
      case CTTZ -> TrailingZerosNodeGen.create();
      case CTPOP -> PopulationCountNodeGen.create();
      case BITREVERSE -> ReverseNodeGen.create(1);
      case BSWAP -> ReverseNodeGen.create(8);
      case SELECT -> new SelectNode();
      case FADD -> FloatAddNodeGen.create();
      case FSUB -> FloatSubtractNodeGen.create();
      case FMUL -> FloatMultiplyNodeGen.create();
      case FDIV -> FloatDivideNodeGen.create(0);
      case SQRT -> SquareRootNodeGen.create(0);
      case FMA -> FusedMultiplyAddNodeGen.create();
      case FNEG -> FloatNegateNodeGen.create();
      case FABS -> FloatAbsoluteNodeGen.create();
      case COPYSIGN -> CopySignNodeGen.create();
      case MINNUM, MAXNUM -> FloatMinMaxNodeGen.create(op == Op.MAXNUM);
      case FLOOR -> RoundNodeGen.create(Rounding.DOWN);
      case CEIL -> RoundNodeGen.create(Rounding.UP);
      case FTRUNC -> RoundNodeGen.create(Rounding.TOWARD_ZERO);
      case ROUND -> RoundNodeGen.create(Rounding.NEAREST_AWAY);
      case ROUNDEVEN -> RoundNodeGen.create(Rounding.NEAREST_EVEN);
      case RCP -> EstimateNodeGen.create(Estimate.RECIPROCAL);
      case TRUNC -> TruncateNodeGen.create();
      case ZEXT -> ZeroExtendNodeGen.create();
      case SEXT -> SignExtendNodeGen.create();
      case FPTRUNC -> FloatNarrowNodeGen.create();
      case FPEXT -> FloatExtendNodeGen.create();
      case FPTOUI, FPTOSI -> FloatToIntegerNodeGen.create(op == Op.FPTOSI);
      case UITOFP, SITOFP -> IntegerToFloatNodeGen.create(op == Op.SITOFP);
      case BITCAST -> new BitcastNode();
      case CONSTANT, OTHER -> throw new IllegalArgumentException(op + " cannot be applied");
      default -> SetConditionNodeGen.create(Condition.valueOf(op.name()));
    };
  }
}
