package dev.lowtide.pipeline;

import dev.lowtide.backend.amdgpu.EstimateNode;
import dev.lowtide.backend.amdgpu.ModularShiftNode;
import dev.lowtide.backend.r600.lower.ConditionalNode;
import dev.lowtide.base.Gpu;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.FreezeNode;
import dev.lowtide.dag.nodes.LanewiseNode;
import dev.lowtide.dag.nodes.Piecewise;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.control.PhiNode;
import dev.lowtide.dag.nodes.control.SelectNode;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.dag.nodes.convert.AnyExtendNode;
import dev.lowtide.dag.nodes.convert.BitcastNode;
import dev.lowtide.dag.nodes.convert.ExtendNode;
import dev.lowtide.dag.nodes.convert.FloatExtendNode;
import dev.lowtide.dag.nodes.convert.FloatNarrowNode;
import dev.lowtide.dag.nodes.convert.FloatToIntegerNode;
import dev.lowtide.dag.nodes.convert.HalfNode;
import dev.lowtide.dag.nodes.convert.IntegerToFloatNode;
import dev.lowtide.dag.nodes.convert.PairNode;
import dev.lowtide.dag.nodes.convert.SaturatingConvertNode;
import dev.lowtide.dag.nodes.convert.SignExtendLowNode;
import dev.lowtide.dag.nodes.convert.SignExtendNode;
import dev.lowtide.dag.nodes.convert.TruncateNode;
import dev.lowtide.dag.nodes.floating.CopySignNode;
import dev.lowtide.dag.nodes.floating.FloatAbsoluteNode;
import dev.lowtide.dag.nodes.floating.FloatClassNode;
import dev.lowtide.dag.nodes.floating.FloatDivideNode;
import dev.lowtide.dag.nodes.floating.FloatExtremumNode;
import dev.lowtide.dag.nodes.floating.FloatNegateNode;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.FloatSubtractNode;
import dev.lowtide.dag.nodes.floating.FusedMultiplyAddNode;
import dev.lowtide.dag.nodes.floating.MultiplyAddNode;
import dev.lowtide.dag.nodes.floating.RoundNode;
import dev.lowtide.dag.nodes.floating.ScaleNode;
import dev.lowtide.dag.nodes.integer.AbsoluteNode;
import dev.lowtide.dag.nodes.integer.AddCarryNode;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.dag.nodes.integer.AndNode;
import dev.lowtide.dag.nodes.integer.CarryNode;
import dev.lowtide.dag.nodes.integer.DivisionNode;
import dev.lowtide.dag.nodes.integer.FixedMultiplyNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftLeftNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftRightNode;
import dev.lowtide.dag.nodes.integer.IntegerBinaryNode;
import dev.lowtide.dag.nodes.integer.LeadingZerosNode;
import dev.lowtide.dag.nodes.integer.LogicNode;
import dev.lowtide.dag.nodes.integer.MinMaxNode;
import dev.lowtide.dag.nodes.integer.MultiplyHighNode;
import dev.lowtide.dag.nodes.integer.MultiplyNode;
import dev.lowtide.dag.nodes.integer.OrNode;
import dev.lowtide.dag.nodes.integer.OverflowNode;
import dev.lowtide.dag.nodes.integer.PopulationCountNode;
import dev.lowtide.dag.nodes.integer.ReverseNode;
import dev.lowtide.dag.nodes.integer.SaturateNode;
import dev.lowtide.dag.nodes.integer.ShiftLeftNode;
import dev.lowtide.dag.nodes.integer.ShiftNode;
import dev.lowtide.dag.nodes.integer.ShiftRightArithmeticNode;
import dev.lowtide.dag.nodes.integer.SignedDivideNode;
import dev.lowtide.dag.nodes.integer.SubtractNode;
import dev.lowtide.dag.nodes.integer.TrailingZerosNode;
import dev.lowtide.dag.nodes.integer.UnsignedDivideNode;
import dev.lowtide.dag.nodes.integer.UnsignedRemainderNode;
import dev.lowtide.dag.nodes.integer.XorNode;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.dag.nodes.memory.PointerAddNode;
import dev.lowtide.dag.nodes.memory.StoreNode;
import dev.lowtide.dag.nodes.memory.TokenFactorNode;
import dev.lowtide.dag.nodes.vector.BuildVectorNode;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import dev.lowtide.dag.nodes.vector.ExtractSubvectorNode;
import dev.lowtide.dag.nodes.vector.InsertElementNode;
import dev.lowtide.dag.nodes.vector.PermuteNode;
import dev.lowtide.dag.nodes.vector.ShuffleNode;
import dev.lowtide.dag.rewrite.Rewrite;
import java.util.List;
import java.util.stream.Stream;

/**
 * The node classes that declare rules, for listing them. Compiling does not need it, as the driver
 * asks each node's own class. A test fails if a class is missing here.
 */
final class RuleCatalog {
  private static final List<Class<?>> SHARED =
      List.of(
          // dag.nodes
          BinaryNode.class,
          FreezeNode.class,
          LanewiseNode.class,
          Piecewise.class,
          PureNode.class,
          // dag.nodes.integer
          AbsoluteNode.class,
          AddCarryNode.class,
          AddNode.class,
          AndNode.class,
          CarryNode.class,
          DivisionNode.class,
          FixedMultiplyNode.class,
          FunnelShiftLeftNode.class,
          FunnelShiftNode.class,
          FunnelShiftRightNode.class,
          IntegerBinaryNode.class,
          LeadingZerosNode.class,
          LogicNode.class,
          MinMaxNode.class,
          MultiplyHighNode.class,
          MultiplyNode.class,
          OrNode.class,
          OverflowNode.class,
          PopulationCountNode.class,
          ReverseNode.class,
          SaturateNode.class,
          ShiftLeftNode.class,
          ShiftNode.class,
          ShiftRightArithmeticNode.class,
          SignedDivideNode.class,
          SubtractNode.class,
          TrailingZerosNode.class,
          UnsignedDivideNode.class,
          UnsignedRemainderNode.class,
          XorNode.class,
          // dag.nodes.floating
          CopySignNode.class,
          FloatAbsoluteNode.class,
          FloatClassNode.class,
          FloatDivideNode.class,
          FloatExtremumNode.class,
          FloatNegateNode.class,
          FloatPartNode.class,
          FloatSubtractNode.class,
          FusedMultiplyAddNode.class,
          MultiplyAddNode.class,
          RoundNode.class,
          ScaleNode.class,
          // dag.nodes.vector
          BuildVectorNode.class,
          ExtractElementNode.class,
          ExtractSubvectorNode.class,
          InsertElementNode.class,
          PermuteNode.class,
          ShuffleNode.class,
          // dag.nodes.convert
          AnyExtendNode.class,
          BitcastNode.class,
          ExtendNode.class,
          FloatExtendNode.class,
          FloatNarrowNode.class,
          FloatToIntegerNode.class,
          HalfNode.class,
          IntegerToFloatNode.class,
          PairNode.class,
          SaturatingConvertNode.class,
          SignExtendLowNode.class,
          SignExtendNode.class,
          TruncateNode.class,
          // dag.nodes.memory
          LoadNode.class,
          PointerAddNode.class,
          StoreNode.class,
          TokenFactorNode.class,
          // dag.nodes.control
          PhiNode.class,
          SelectNode.class,
          SetConditionNode.class,
          // backend.amdgpu
          EstimateNode.class,
          ModularShiftNode.class);

  private static final List<Class<?>> OF_R600 = List.of(ConditionalNode.class);

  private RuleCatalog() {}

  /** The rules of the operations that can occur on a GPU. */
  static List<Rewrite> ofNodes(Gpu gpu) {
    return Stream.concat(SHARED.stream(), gpu == Gpu.R600 ? OF_R600.stream() : Stream.empty())
        .flatMap(owner -> Rewrite.declaredBy(owner).stream())
        .toList();
  }
}
