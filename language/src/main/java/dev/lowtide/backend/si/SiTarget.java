package dev.lowtide.backend.si;

import dev.lowtide.backend.amdgpu.AmdGpu;
import dev.lowtide.backend.amdgpu.DirectedNode;
import dev.lowtide.backend.amdgpu.EstimateNode;
import dev.lowtide.backend.amdgpu.LegacyMinMaxNode;
import dev.lowtide.backend.amdgpu.Multiply24Node;
import dev.lowtide.backend.amdgpu.PackHalvesNode;
import dev.lowtide.backend.amdgpu.UnfusedMultiplyAddNode;
import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.TargetLowering;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.control.PhiNode;
import dev.lowtide.dag.nodes.control.SelectNode;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.dag.nodes.convert.FloatExtendNode;
import dev.lowtide.dag.nodes.convert.FloatNarrowNode;
import dev.lowtide.dag.nodes.floating.ElementaryNode;
import dev.lowtide.dag.nodes.floating.FloatAbsoluteNode;
import dev.lowtide.dag.nodes.floating.FloatAddNode;
import dev.lowtide.dag.nodes.floating.FloatClassNode;
import dev.lowtide.dag.nodes.floating.FloatDivideNode;
import dev.lowtide.dag.nodes.floating.FloatMinMaxNode;
import dev.lowtide.dag.nodes.floating.FloatMultiplyNode;
import dev.lowtide.dag.nodes.floating.FloatNegateNode;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.FusedMultiplyAddNode;
import dev.lowtide.dag.nodes.floating.MultiplyAddNode;
import dev.lowtide.dag.nodes.floating.PowerNode;
import dev.lowtide.dag.nodes.floating.ScaleNode;
import dev.lowtide.dag.nodes.floating.SquareRootNode;
import dev.lowtide.dag.nodes.integer.AddCarryNode;
import dev.lowtide.dag.nodes.integer.ReverseNode;
import dev.lowtide.dag.nodes.integer.ShiftLeftNode;
import dev.lowtide.dag.nodes.integer.ShiftRightArithmeticNode;
import dev.lowtide.dag.nodes.integer.ShiftRightNode;
import dev.lowtide.dag.nodes.integer.SubtractBorrowNode;
import dev.lowtide.dag.nodes.memory.AtomicNode;
import dev.lowtide.dag.nodes.memory.PointerAddNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What Southern Islands can do as it is. Its 64-bit integers are legal, but mostly expand into
 * halves.
 */
public final class SiTarget implements TargetLowering {
  private static final Set<ValueType> LEGAL_TYPES =
      Set.of(
          ValueType.I1,
          ValueType.I32,
          ValueType.I64,
          ValueType.F32,
          ValueType.F64,
          ValueType.V2I32,
          ValueType.V4I32);

  private final ActionTable table = AmdGpu.actions();

  public SiTarget() {
    List<ValueType> floats = List.of(ValueType.F32, ValueType.F64);
    table.set(Action.EXPAND, List.of(ValueType.I1), SelectNode.class);
    table.set(
        Action.LEGAL,
        List.of(ValueType.I32),
        PackHalvesNode.class,
        SelectNode.class,
        SetConditionNode.class,
        AddCarryNode.class,
        SubtractBorrowNode.class,
        Multiply24Node.class,
        ReverseNode.class);
    table.set(
        Action.LEGAL,
        List.of(ValueType.I64),
        ShiftLeftNode.class,
        ShiftRightNode.class,
        ShiftRightArithmeticNode.class,
        SetConditionNode.class,
        PointerAddNode.class,
        AtomicNode.class);
    table.set(
        Action.LEGAL,
        floats,
        PhiNode.class,
        DirectedNode.class,
        SetConditionNode.class,
        FloatAddNode.class,
        FloatMultiplyNode.class,
        FusedMultiplyAddNode.class,
        FloatNegateNode.class,
        FloatAbsoluteNode.class,
        FloatMinMaxNode.class,
        EstimateNode.class,
        ScaleNode.class,
        FloatPartNode.class,
        FloatClassNode.class,
        FloatExtendNode.class,
        FloatNarrowNode.class);
    table.set(
        Action.LEGAL,
        List.of(ValueType.F32),
        SelectNode.class,
        UnfusedMultiplyAddNode.class,
        LegacyMinMaxNode.class);
    table.set(
        Action.CUSTOM,
        floats,
        FloatDivideNode.class,
        SquareRootNode.class,
        MultiplyAddNode.class,
        ElementaryNode.class,
        PowerNode.class);
    // Scratch is interleaved a dword at a time, and LDS wants a pair of dwords aligned as a whole.
    for (int bytes = 1; bytes <= 16; bytes *= 2) {
      allow(Space.GLOBAL, bytes, Math.min(bytes, 4));
      table.setLoad(Action.LEGAL, Space.CONSTANT, bytes, Math.min(bytes, 4));
      if (bytes <= 8) {
        allow(Space.LOCAL, bytes, bytes);
      }
      if (bytes <= 4) {
        allow(Space.PRIVATE, bytes, bytes);
      }
    }
  }

  private void allow(Space space, int bytes, int alignment) {
    table.setLoad(Action.LEGAL, space, bytes, alignment);
    table.setStore(Action.LEGAL, space, bytes, alignment);
  }

  @Override
  public Gpu gpu() {
    return Gpu.SI;
  }

  @Override
  public boolean isLegal(ValueType type) {
    return LEGAL_TYPES.contains(type);
  }

  @Override
  public ActionTable actions() {
    return table;
  }

  @Override
  public List<Class<?>> ruleClasses() {
    return Stream.concat(Stream.of(SiRules.class), AmdGpu.RULE_CLASSES.stream()).toList();
  }

  @Override
  public long preferredConstant(long constant, long demanded, ValueType type) {
    return AmdGpu.inlineConstant(constant, demanded, type, -16, 64);
  }

  @Override
  public Space argumentSpace() {
    return Space.CONSTANT;
  }
}
