package dev.lowtide.target.amdgpu;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.ValueType;
import dev.lowtide.nodes.AddNode;
import dev.lowtide.nodes.AndNode;
import dev.lowtide.nodes.AngleNode;
import dev.lowtide.nodes.AtomicNode;
import dev.lowtide.nodes.ElementaryNode;
import dev.lowtide.nodes.FloatAbsoluteNode;
import dev.lowtide.nodes.FloatAddNode;
import dev.lowtide.nodes.FloatDivideNode;
import dev.lowtide.nodes.FloatMinMaxNode;
import dev.lowtide.nodes.FloatMultiplyNode;
import dev.lowtide.nodes.FloatNegateNode;
import dev.lowtide.nodes.FloatToHalfNode;
import dev.lowtide.nodes.FloatToIntegerNode;
import dev.lowtide.nodes.FunnelShiftLeftNode;
import dev.lowtide.nodes.FunnelShiftRightNode;
import dev.lowtide.nodes.FusedMultiplyAddNode;
import dev.lowtide.nodes.HalfToFloatNode;
import dev.lowtide.nodes.IntegerToFloatNode;
import dev.lowtide.nodes.LeadingZerosNode;
import dev.lowtide.nodes.MinMaxNode;
import dev.lowtide.nodes.MultiplyHighNode;
import dev.lowtide.nodes.MultiplyNode;
import dev.lowtide.nodes.OrNode;
import dev.lowtide.nodes.PhiNode;
import dev.lowtide.nodes.PopulationCountNode;
import dev.lowtide.nodes.PowerNode;
import dev.lowtide.nodes.RoundNode;
import dev.lowtide.nodes.ShiftLeftNode;
import dev.lowtide.nodes.ShiftRightArithmeticNode;
import dev.lowtide.nodes.ShiftRightNode;
import dev.lowtide.nodes.SignExtendLowNode;
import dev.lowtide.nodes.SignedDivideNode;
import dev.lowtide.nodes.SignedRemainderNode;
import dev.lowtide.nodes.SquareRootNode;
import dev.lowtide.nodes.SubtractNode;
import dev.lowtide.nodes.TrailingZerosNode;
import dev.lowtide.nodes.UnsignedDivideNode;
import dev.lowtide.nodes.UnsignedRemainderNode;
import dev.lowtide.nodes.XorNode;
import java.util.List;
import java.util.stream.LongStream;

/** The part of a target's description that both GPUs have in common. */
public final class AmdGpu {
  public static final List<Class<?>> RULE_CLASSES =
      List.of(
          BitRules.class,
          IntegerDivisionRules.class,
          FloatDivisionRules.class,
          FloatFunctionRules.class,
          FloatArithmeticRules.class,
          ExponentialRules.class,
          TrigonometryRules.class,
          PowerRules.class);

  private AmdGpu() {}

  /** A new table with the actions on which the two agree. */
  public static ActionTable actions() {
    List<ValueType> i32 = List.of(ValueType.I32);
    List<ValueType> f32 = List.of(ValueType.F32);
    ActionTable table = new ActionTable();
    table.set(
        Action.LEGAL,
        List.of(ValueType.I1, ValueType.I32),
        AndNode.class,
        OrNode.class,
        XorNode.class,
        PhiNode.class);
    table.set(
        Action.LEGAL,
        i32,
        AddNode.class,
        SubtractNode.class,
        MultiplyNode.class,
        MultiplyHighNode.class,
        MinMaxNode.class,
        ShiftLeftNode.class,
        ShiftRightNode.class,
        ShiftRightArithmeticNode.class,
        FunnelShiftRightNode.class,
        PopulationCountNode.class,
        FindBitNode.class,
        FieldExtractNode.class,
        FieldInsertNode.class,
        IntegerToFloatNode.class,
        FloatToIntegerNode.class,
        FloatToHalfNode.class,
        AtomicNode.class);
    table.set(
        Action.CUSTOM,
        i32,
        SignExtendLowNode.class,
        FunnelShiftLeftNode.class,
        LeadingZerosNode.class,
        TrailingZerosNode.class);
    table.set(
        Action.CUSTOM,
        List.of(ValueType.I32, ValueType.I64),
        UnsignedDivideNode.class,
        UnsignedRemainderNode.class,
        SignedDivideNode.class,
        SignedRemainderNode.class);
    table.set(
        Action.LEGAL,
        f32,
        PhiNode.class,
        FloatAddNode.class,
        FloatMultiplyNode.class,
        FusedMultiplyAddNode.class,
        FloatNegateNode.class,
        FloatAbsoluteNode.class,
        FloatMinMaxNode.class,
        RoundNode.class,
        EstimateNode.class,
        HalfToFloatNode.class);
    table.set(
        Action.CUSTOM,
        f32,
        FloatDivideNode.class,
        SquareRootNode.class,
        ElementaryNode.class,
        PowerNode.class);
    table.set(Action.LIBRARY_CALL, List.of(ValueType.F32, ValueType.F64), AngleNode.class);
    return table;
  }

  /**
   * A constant with the demanded bits of this one that is inline, from {@code least} to {@code
   * greatest}, if there is one. Literals all cost the same, so any other stays as it is.
   */
  public static long inlineConstant(
      long constant, long demanded, ValueType type, int least, int greatest) {
    return LongStream.of(constant, constant & demanded, constant | ~demanded)
            .filter(
                bits ->
                    Scalars.signExtend(bits, type.bits()) >= least
                        && Scalars.signExtend(bits, type.bits()) <= greatest)
            .findFirst()
            .orElse(constant)
        & type.mask();
  }
}
