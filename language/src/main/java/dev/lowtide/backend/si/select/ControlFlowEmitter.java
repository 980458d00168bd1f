package dev.lowtide.backend.si.select;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.base.Region;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.nodes.control.BranchNode;
import dev.lowtide.dag.nodes.control.OutputNode;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.dag.nodes.control.TrapNode;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import java.util.List;
import java.util.function.Consumer;

/**
 * Emits structured control flow. A uniform condition is a scalar branch. A divergent one narrows
 * the exec mask, which is restored where the lanes meet again. Code never runs with no lane active,
 * unless it is a few harmless instructions: scalar loads, loops and traps do not heed the mask.
 */
final class ControlFlowEmitter {
  /** An arm of at most so many nodes is cheaper to run with no lanes than to skip. */
  private static final int SHORT_ARM = 6;

  private final Selection selection;
  private final Emitter out;
  private final Operand.Register exec;

  ControlFlowEmitter(Selection selection) {
    this.selection = selection;
    this.out = selection.out();
    this.exec = out.kernel().exec();
  }

  void emit(List<Region<Block>> regions) {
    Region.walk(regions, this::emit, this::emit);
  }

  private void emit(Block block) {
    LoadBatches.schedule(block, selection).forEach(node -> Patterns.ALL.emit(node, selection));
  }

  private void emit(Block before, Region.Construct<Block> construct, Block after) {
    Phis phis = new Phis(selection, after);
    switch (construct) {
      case Region.If(var then, var otherwise) -> {
        // The arm that is left out, if any, is the second. Its inputs are written beforehand.
        boolean swap =
            Block.isEmptyArm(then)
                && (!Block.isEmptyArm(otherwise) || phis.needsEdge(Region.last(otherwise)));
        emitIf(before, swap ? otherwise : then, swap ? then : otherwise, phis);
      }
      case Region.Loop(var body) -> emitLoop(before, body, phis);
    }
    phis.read();
  }

  private static boolean isShort(List<Region<Block>> arm) {
    List<DagNode> nodes = Region.first(arm).nodes();
    return arm.size() == 1
        && nodes.size() <= SHORT_ARM
        && nodes.stream()
            .noneMatch(
                node ->
                    node instanceof MemoryNode
                        || node instanceof TrapNode
                        || node instanceof OutputNode);
  }

  private void emitIf(
      Block before, List<Region<Block>> first, List<Region<Block>> second, Phis phis) {
    boolean divergent = selection.isDivergent(before.terminator());
    boolean hasSecond = !Block.isEmptyArm(second);
    if (!hasSecond) {
      phis.write(Region.last(second));
    } else if (divergent) {
      phis.clearMasks();
    }
    MachineBlock head = out.block();
    MachineBlock middle = new MachineBlock();
    MachineBlock join = hasSecond ? new MachineBlock() : middle;
    BranchNode.Test test = BranchNode.Test.of(before, Region.first(first));
    if (!divergent) {
      branch(test.opposite(), middle);
      MachineBlock firstEnd = emitArm(first, head, head, phis::write);
      if (hasSecond) {
        jump(Opcode.S_BRANCH, join);
        out.start(middle, List.of(head), List.of(head));
        emit(second);
        phis.write(Region.last(second));
      }
      List<MachineBlock> ends = List.of(firstEnd, hasSecond ? out.block() : head);
      out.start(join, ends, ends);
      return;
    }
    Operand.Register saved = out.variable(Bank.SCALAR, 2);
    if (test.wanted()) {
      out.scalar(Opcode.S_AND_SAVEEXEC_B64, List.of(saved), selection.source(test.condition()));
    } else if (test.condition().hasOneUse()
        && test.condition().node() instanceof SetConditionNode compare) {
      out.scalar(
          Opcode.S_AND_SAVEEXEC_B64,
          List.of(saved),
          selection
              .vector()
              .compare(
                  compare.code().inverse(),
                  selection.floatSource(compare.x()),
                  selection.floatSource(compare.y())));
    } else {
      out.add(MachineInstruction.copy(saved, exec));
      narrow(test);
    }
    skipIfIdle(first, middle);
    MachineBlock firstEnd =
        emitArm(
            first,
            head,
            head,
            hasSecond ? phis::writeActive : end -> phis.writeActive(end, Region.last(second)));
    if (hasSecond) {
      out.start(middle, List.of(head, firstEnd), List.of());
      out.scalar(Opcode.S_ANDN2_B64, List.of(exec), saved, exec);
      skipIfIdle(second, join);
      MachineBlock secondEnd = emitArm(second, middle, head, phis::writeActive);
      out.start(join, List.of(middle, secondEnd), List.of(firstEnd, secondEnd));
    } else {
      out.start(join, List.of(head, firstEnd), List.of(head, firstEnd));
    }
    out.add(MachineInstruction.copy(exec, saved));
  }

  /** Emits an arm and its inputs to the phis, and returns the block in which it ends. */
  private MachineBlock emitArm(
      List<Region<Block>> arm,
      MachineBlock linear,
      MachineBlock logical,
      Consumer<Block> writePhis) {
    out.start(new MachineBlock(), List.of(linear), List.of(logical));
    emit(arm);
    writePhis.accept(Region.last(arm));
    return out.block();
  }

  /**
   * The values that leave a divergent loop are written on every trip, so that each lane keeps those
   * of its own last one. That is what turns a scalar into a vector there.
   */
  private void emitLoop(Block before, List<Region<Block>> body, Phis exits) {
    Block latch = Region.last(body);
    boolean divergent = selection.isDivergent(latch.terminator());
    Phis carried = new Phis(selection, Region.first(body));
    Operand.Register saved = out.variable(Bank.SCALAR, 2);
    carried.write(before);
    if (divergent) {
      exits.clearMasks();
      out.add(MachineInstruction.copy(saved, exec));
    }
    MachineBlock header = new MachineBlock();
    List<MachineBlock> entry = List.of(out.block());
    out.enterLoop();
    out.start(header, entry, entry);
    carried.read();
    emit(body);
    if (divergent) {
      exits.writeActive(latch);
    }
    carried.write(latch);
    BranchNode.Test again = BranchNode.Test.of(latch, Region.first(body));
    if (divergent) {
      narrow(again);
      jump(Opcode.S_CBRANCH_EXECNZ, header);
    } else {
      branch(again, header);
    }
    List<MachineBlock> end = List.of(out.block());
    header.predecessors(Bank.SCALAR).addAll(end);
    header.predecessors(Bank.VECTOR).addAll(end);
    out.leaveLoop();
    out.start(new MachineBlock(), end, end);
    if (divergent) {
      out.add(MachineInstruction.copy(exec, saved));
    } else {
      exits.writeAfterLoop(latch, carried);
    }
  }

  /** Leaves only the lanes that pass the test active. */
  private void narrow(BranchNode.Test test) {
    out.scalar(
        test.wanted() ? Opcode.S_AND_B64 : Opcode.S_ANDN2_B64,
        List.of(exec),
        exec,
        selection.source(test.condition()));
  }

  private void skipIfIdle(List<Region<Block>> arm, MachineBlock past) {
    if (!isShort(arm)) {
      jump(Opcode.S_CBRANCH_EXECZ, past);
    }
  }

  private void jump(Opcode opcode, MachineBlock target) {
    out.add(opcode, List.of(), new Operand.Label(target));
  }

  private void branch(BranchNode.Test test, MachineBlock target) {
    Operand scc = selection.inScc(test.condition());
    out.add(
        test.wanted() ? Opcode.S_CBRANCH_SCC1 : Opcode.S_CBRANCH_SCC0,
        List.of(),
        new Operand.Label(target),
        scc);
  }
}
