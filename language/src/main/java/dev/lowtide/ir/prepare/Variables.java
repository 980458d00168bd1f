package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.DominatorTree;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds SSA form for variables that are read and written by known instructions (Cytron et al.).
 */
final class Variables {
  /** A variable, which is undef until it is written. */
  static final class Variable {
    private final IrType type;
    private final Set<BasicBlock> writers = new LinkedHashSet<>();

    /** The blocks that read it before they write it. */
    private final Set<BasicBlock> readers = new LinkedHashSet<>();

    /** Its phis get the line of this store. */
    private @Nullable Instruction firstWrite;

    private IrValue value;

    Variable(IrType type) {
      this.type = type;
      this.value = new Constant.Undef(type);
    }
  }

  /** A step of the walk down the dominator tree: enter a block, or take back a write. */
  private sealed interface Move {}

  private record Enter(BasicBlock block) implements Move {}

  private record Restore(Variable variable, IrValue value) implements Move {}

  private final Map<Instruction, Variable> accesses = new HashMap<>();
  private final Map<BasicBlock, List<Instruction>> phis = new HashMap<>();
  private final Substitution reads = new Substitution();

  /** Notes that a store writes its value to {@code variable}, or that a load reads it. */
  void bind(Instruction access, Variable variable) {
    accesses.put(access, variable);
  }

  /** Replaces the accesses by values and phis. All blocks must be reachable. */
  void promote(IrFunction function) {
    var flow = new ControlFlow(function);
    var tree = new DominatorTree(flow);
    Map<BasicBlock, List<BasicBlock>> frontiers = frontiers(flow, tree);
    for (Variable variable : survey(flow)) {
      Set<BasicBlock> joins = joins(variable, frontiers);
      if (!joins.isEmpty()) {
        joins.retainAll(liveAtStart(variable, flow));
      }
      for (BasicBlock join : joins) {
        var builder = new IrBuilder(join, function.location());
        builder.locateAt(requireNonNull(variable.firstWrite));
        Instruction phi = builder.createPhi(variable.type);
        phis.computeIfAbsent(join, _ -> new ArrayList<>()).add(phi);
        accesses.put(phi, variable);
      }
    }
    Deque<Move> steps = new ArrayDeque<>(List.of(new Enter(function.entry())));
    while (!steps.isEmpty()) {
      switch (steps.pop()) {
        case Restore(Variable variable, IrValue value) -> variable.value = value;
        case Enter(BasicBlock block) -> {
          rename(block, steps);
          tree.children(block).forEach(child -> steps.push(new Enter(child)));
        }
      }
    }
    reads.applyTo(function.blocks());
  }

  /** Finds who writes each variable, and returns the variables that may need phis. */
  private List<Variable> survey(ControlFlow flow) {
    List<Variable> crossing = new ArrayList<>();
    for (BasicBlock block : flow.reversePostOrder()) {
      for (Instruction instruction : block.instructions()) {
        Variable variable = accesses.get(instruction);
        if (variable == null) {
          continue;
        }
        if (instruction.operation() instanceof Operation.Store) {
          variable.firstWrite = variable.writers.isEmpty() ? instruction : variable.firstWrite;
          variable.writers.add(block);
        } else if (!variable.writers.contains(block)
            && variable.readers.add(block)
            && variable.readers.size() == 1) {
          crossing.add(variable);
        }
      }
    }
    return crossing;
  }

  private static Map<BasicBlock, List<BasicBlock>> frontiers(ControlFlow flow, DominatorTree tree) {
    Map<BasicBlock, List<BasicBlock>> frontiers = new HashMap<>();
    for (BasicBlock join : flow.reversePostOrder()) {
      for (BasicBlock predecessor : flow.predecessors(join)) {
        for (BasicBlock block = predecessor;
            block != null && !block.equals(tree.parent(join));
            block = tree.parent(block)) {
          List<BasicBlock> frontier = frontiers.computeIfAbsent(block, _ -> new ArrayList<>());
          if (!frontier.isEmpty() && frontier.getLast().equals(join)) {
            break;
          }
          frontier.add(join);
        }
      }
    }
    return frontiers;
  }

  /** Where different writes may meet: the iterated dominance frontier of the writers. */
  private static Set<BasicBlock> joins(
      Variable variable, Map<BasicBlock, List<BasicBlock>> frontiers) {
    Deque<BasicBlock> waiting = new ArrayDeque<>(variable.writers);
    Set<BasicBlock> joins = new LinkedHashSet<>();
    while (!waiting.isEmpty()) {
      for (BasicBlock join : frontiers.getOrDefault(waiting.pop(), List.of())) {
        if (joins.add(join)) {
          waiting.push(join);
        }
      }
    }
    return joins;
  }

  private static Set<BasicBlock> liveAtStart(Variable variable, ControlFlow flow) {
    Deque<BasicBlock> waiting = new ArrayDeque<>(variable.readers);
    Set<BasicBlock> live = new HashSet<>(variable.readers);
    while (!waiting.isEmpty()) {
      for (BasicBlock predecessor : flow.predecessors(waiting.pop())) {
        if (!variable.writers.contains(predecessor) && live.add(predecessor)) {
          waiting.push(predecessor);
        }
      }
    }
    return live;
  }

  private void rename(BasicBlock block, Deque<Move> steps) {
    block.instructions().addAll(0, phis.getOrDefault(block, List.of()));
    for (Instruction instruction : block.instructions()) {
      Variable variable = accesses.get(instruction);
      if (variable != null && instruction.operation() instanceof Operation.Load) {
        reads.put(instruction, variable.value);
      } else if (variable != null) {
        steps.push(new Restore(variable, variable.value));
        variable.value = instruction.isPhi() ? instruction : instruction.operand(0);
      }
    }
    block
        .instructions()
        .removeIf(instruction -> !instruction.isPhi() && accesses.containsKey(instruction));
    for (BasicBlock successor : new LinkedHashSet<>(block.successors())) {
      for (Instruction phi : phis.getOrDefault(successor, List.of())) {
        IrBuilder.addInput(phi, requireNonNull(accesses.get(phi)).value, block);
      }
    }
  }
}
