package dev.lowtide.backend.amdgpu;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.control.PhiNode;
import dev.lowtide.dag.nodes.convert.FloatToHalfNode;
import dev.lowtide.dag.nodes.convert.FloatToIntegerNode;
import dev.lowtide.dag.nodes.convert.HalfToFloatNode;
import dev.lowtide.dag.nodes.convert.IntegerToFloatNode;
import dev.lowtide.dag.nodes.convert.SignExtendLowNode;
import dev.lowtide.dag.nodes.floating.AngleNode;
import dev.lowtide.dag.nodes.floating.ElementaryNode;
import dev.lowtide.dag.nodes.floating.FloatAbsoluteNode;
import dev.lowtide.dag.nodes.floating.FloatAddNode;
import dev.lowtide.dag.nodes.floating.FloatDivideNode;
import dev.lowtide.dag.nodes.floating.FloatMinMaxNode;
import dev.lowtide.dag.nodes.floating.FloatMultiplyNode;
import dev.lowtide.dag.nodes.floating.FloatNegateNode;
import dev.lowtide.dag.nodes.floating.FusedMultiplyAddNode;
import dev.lowtide.dag.nodes.floating.PowerNode;
import dev.lowtide.dag.nodes.floating.RoundNode;
import dev.lowtide.dag.nodes.floating.SquareRootNode;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.dag.nodes.integer.AndNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftLeftNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftRightNode;
import dev.lowtide.dag.nodes.integer.LeadingZerosNode;
import dev.lowtide.dag.nodes.integer.MinMaxNode;
import dev.lowtide.dag.nodes.integer.MultiplyHighNode;
import dev.lowtide.dag.nodes.integer.MultiplyNode;
import dev.lowtide.dag.nodes.integer.OrNode;
import dev.lowtide.dag.nodes.integer.PopulationCountNode;
import dev.lowtide.dag.nodes.integer.ShiftLeftNode;
import dev.lowtide.dag.nodes.integer.ShiftRightArithmeticNode;
import dev.lowtide.dag.nodes.integer.ShiftRightNode;
import dev.lowtide.dag.nodes.integer.SignedDivideNode;
import dev.lowtide.dag.nodes.integer.SignedRemainderNode;
import dev.lowtide.dag.nodes.integer.SubtractNode;
import dev.lowtide.dag.nodes.integer.TrailingZerosNode;
import dev.lowtide.dag.nodes.integer.UnsignedDivideNode;
import dev.lowtide.dag.nodes.integer.UnsignedRemainderNode;
import dev.lowtide.dag.nodes.integer.XorNode;
import dev.lowtide.dag.nodes.memory.AtomicNode;
import java.util.List;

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
    for (long bits : new long[] {constant, constant & demanded, constant | ~demanded}) {
      long signed = Scalars.signExtend(bits, type.bits());
      if (signed >= least && signed <= greatest) {
        return bits & type.mask();
      }
    }
    return constant & type.mask();
  }
}
