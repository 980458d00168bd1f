package dev.lowtide.backend.si.select;

import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.TerminatorNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.ConstantNode;
import dev.lowtide.dag.nodes.FreezeNode;
import dev.lowtide.dag.nodes.OrderNode;
import dev.lowtide.dag.nodes.UndefinedNode;
import dev.lowtide.dag.nodes.control.LaunchValueNode;
import dev.lowtide.dag.nodes.control.PhiNode;
import dev.lowtide.dag.nodes.control.TrapNode;
import dev.lowtide.dag.nodes.convert.BitcastNode;
import dev.lowtide.dag.nodes.convert.HalfNode;
import dev.lowtide.dag.nodes.convert.PairNode;
import dev.lowtide.dag.nodes.memory.BarrierNode;
import dev.lowtide.dag.nodes.memory.FenceNode;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import dev.lowtide.dag.nodes.vector.PermuteNode;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;

/** Constants, glue, launch values and order, which mostly need no instruction. */
final class StructurePatterns {
  /** The trap that LLVM's handlers take for {@code llvm.trap}. */
  private static final int LLVM_TRAP = 2;

  private StructurePatterns() {}

  static void addTo(Patterns patterns) {
    patterns.both(ConstantNode.class, (node, _) -> constant(node.result()));
    regroup(
        patterns,
        UndefinedNode.class,
        (node, _) -> Collections.nCopies(Selection.size(node.result()), new Operand.Undefined()));
    regroup(patterns, BitcastNode.class, StructurePatterns::concatenated);
    regroup(patterns, FreezeNode.class, StructurePatterns::frozen);
    regroup(patterns, PairNode.class, StructurePatterns::concatenated);
    regroup(patterns, PermuteNode.class, (node, s) -> node.arrange(s::dwords));
    regroup(
        patterns,
        HalfNode.class,
        (node, s) -> List.of(s.dwords(node.x()).get(node.isHigh() ? 1 : 0)));
    regroup(
        patterns,
        ExtractElementNode.class,
        (node, s) -> List.of(s.dwords(node.vector()).get((int) node.index().longValue())));

    // The selector sets launch values up, and emits phis and terminators with the control flow.
    patterns.add(LaunchValueNode.class, _ -> true, (_, _) -> {});
    patterns.add(PhiNode.class, _ -> true, (_, _) -> {});
    patterns.add(TerminatorNode.class, _ -> true, (_, _) -> {});

    patterns.add(OrderNode.class, _ -> true, (_, _) -> {});
    patterns.add(
        FenceNode.class,
        _ -> true,
        (fence, s) -> {
          s.out().add(MachineInstruction.control(Opcode.S_WAITCNT, 0));
          if (fence.acquires()) {
            s.out().add(MachineInstruction.control(Opcode.BUFFER_WBINVL1, 0));
          }
        });
    patterns.add(
        TrapNode.class,
        _ -> true,
        (_, s) -> {
          // Where the driver has set no handler, s_trap does nothing.
          s.out().add(MachineInstruction.control(Opcode.S_TRAP, LLVM_TRAP));
          s.out().add(MachineInstruction.control(Opcode.S_ENDPGM, 0));
        });
    patterns.add(
        BarrierNode.class,
        _ -> true,
        (_, s) -> {
          s.out().add(MachineInstruction.control(Opcode.S_WAITCNT, 0));
          s.out().add(MachineInstruction.control(Opcode.S_BARRIER, 0));
        });
  }

  private static Operand constant(Value value) {
    if (value.type() == ValueType.I1) {
      return new Operand.Immediate(-value.longValue(), 2);
    }
    return value.bits() == 64
        ? new Operand.Immediate(value.longValue(), 2)
        : Operand.Immediate.of(value.longValue());
  }

  private static <N extends DagNode> void regroup(
      Patterns patterns, Class<N> operation, BiFunction<N, Selection, List<Operand>> dwords) {
    patterns.add(operation, _ -> true, (node, s) -> s.define(node.result(), dwords.apply(node, s)));
  }

  /** A register holds one value for all its readers, but an undefined operand has none. */
  private static List<Operand> frozen(FreezeNode node, Selection s) {
    return s.dwords(node.x()).stream()
        .map(dword -> dword instanceof Operand.Undefined ? Operand.Immediate.of(0) : dword)
        .toList();
  }

  private static List<Operand> concatenated(DagNode node, Selection s) {
    return node.operands().stream().flatMap(operand -> s.dwords(operand).stream()).toList();
  }
}
