package dev.lowtide.backend.r600;

import dev.lowtide.backend.amdgpu.AmdGpu;
import dev.lowtide.backend.amdgpu.DotProductNode;
import dev.lowtide.backend.amdgpu.LegacyMinMaxNode;
import dev.lowtide.backend.amdgpu.Multiply24Node;
import dev.lowtide.backend.amdgpu.UnfusedMultiplyAddNode;
import dev.lowtide.backend.r600.lower.ConditionalNode;
import dev.lowtide.backend.r600.lower.ConversionRules;
import dev.lowtide.backend.r600.lower.ExportRules;
import dev.lowtide.backend.r600.lower.MemoryRules;
import dev.lowtide.backend.r600.lower.SelectRules;
import dev.lowtide.backend.r600.lower.SetNode;
import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.TargetLowering;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.control.SelectConditionNode;
import dev.lowtide.dag.nodes.control.SelectNode;
import dev.lowtide.dag.nodes.convert.FloatToIntegerNode;
import dev.lowtide.dag.nodes.convert.SignExtendNode;
import dev.lowtide.dag.nodes.floating.MultiplyAddNode;
import dev.lowtide.dag.nodes.integer.ReverseNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What Evergreen can do as it is. An i1 is a register of all ones or zeros, and vectors only move.
 */
public final class R600Target implements TargetLowering {
  private static final Set<ValueType> LEGAL_TYPES =
      Set.of(ValueType.I1, ValueType.I32, ValueType.F32, ValueType.V2I32, ValueType.V4I32);

  private final ActionTable table = AmdGpu.actions();

  public R600Target() {
    List<ValueType> scalars = List.of(ValueType.I1, ValueType.I32, ValueType.F32);
    table.set(Action.CUSTOM, scalars, SelectNode.class, SelectConditionNode.class);
    SelectRules.addConditions(table);
    table.set(Action.LEGAL, scalars, SetNode.class, ConditionalNode.class);
    table.set(
        Action.LEGAL,
        List.of(ValueType.I32),
        SignExtendNode.class,
        Multiply24Node.class,
        ReverseNode.class);
    table.set(
        Action.LEGAL,
        List.of(ValueType.F32),
        UnfusedMultiplyAddNode.class,
        LegacyMinMaxNode.class,
        DotProductNode.class);
    table.set(Action.CUSTOM, List.of(ValueType.F32), MultiplyAddNode.class);
    table.set(Action.CUSTOM, List.of(ValueType.I1), FloatToIntegerNode.class);
    for (int bytes = 1; bytes <= 16; bytes *= 2) {
      int alignment = Math.min(bytes, 4);
      for (Space space : List.of(Space.GLOBAL, Space.CONSTANT, Space.PARAMETER)) {
        table.setLoad(Action.LEGAL, space, bytes, alignment);
      }
      for (Space space : Space.values()) {
        if (space.constantBuffer() >= 0 && bytes != 8) {
          table.setLoad(Action.CUSTOM, space, bytes, bytes);
        }
      }
      table.setStore(Action.CUSTOM, Space.GLOBAL, bytes, alignment);
      if (bytes <= 4) {
        table.setLoad(Action.LEGAL, Space.LOCAL, bytes, alignment);
        table.setStore(Action.LEGAL, Space.LOCAL, bytes, alignment);
        table.setLoad(Action.CUSTOM, Space.PRIVATE, bytes, alignment);
        table.setStore(Action.CUSTOM, Space.PRIVATE, bytes, alignment);
      }
    }
  }

  @Override
  public Gpu gpu() {
    return Gpu.R600;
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
    return Stream.concat(
            Stream.of(
                SelectRules.class, MemoryRules.class, ExportRules.class, ConversionRules.class),
            AmdGpu.RULE_CLASSES.stream())
        .toList();
  }

  @Override
  public long preferredConstant(long constant, long demanded, ValueType type) {
    return AmdGpu.inlineConstant(constant, demanded, type, -1, 1);
  }

  @Override
  public Space argumentSpace() {
    return Space.PARAMETER;
  }
}
