package dev.lowtide.ir.parser;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.DominatorTree;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.VoidType;
import dev.lowtide.ir.Operation.Return;
import dev.lowtide.ir.Parameter;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that a function is well formed: its blocks, phis, types and dominance. */
public final class Verifier {
  private record Position(BasicBlock block, int index) {}

  private final IrFunction function;
  private final Map<Instruction, Position> positions = new HashMap<>();
  private final Map<BasicBlock, Set<BasicBlock>> predecessors = new HashMap<>();

  private Verifier(IrFunction function) {
    this.function = function;
  }

  /**
   * Checks a definition, parsed or changed by a pass, and gives the control flow that it found.
   *
   * @throws InputException at the first instruction that is wrong
   */
  public static ControlFlow verify(IrFunction function) {
    return new Verifier(function).run();
  }

  private ControlFlow run() {
    if (function.isKernel() && !(function.returnType() instanceof VoidType)) {
      throw new InputException(function.location(), "a kernel must return void");
    }
    function
        .parameters()
        .forEach(parameter -> TypeRules.checkSize(parameter.type(), function.location()));
    function.blocks().forEach(block -> predecessors.put(block, new LinkedHashSet<>()));
    function.blocks().forEach(this::checkShape);
    ControlFlow flow = new ControlFlow(function);
    DominatorTree dominators = new DominatorTree(flow);
    for (BasicBlock block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        TypeRules.check(instruction);
        if (instruction.isPhi()) {
          checkPhi(instruction, block);
        } else if (instruction.operation() instanceof Return) {
          IrType type =
              instruction.operands().isEmpty() ? IrType.VOID : instruction.operand(0).type();
          if (!type.equals(function.returnType())) {
            throw error(
                instruction, function + " must return " + function.returnType() + ", not " + type);
          }
        }
        checkUses(instruction, flow, dominators);
      }
    }
    return flow;
  }

  private void checkShape(BasicBlock block) {
    List<Instruction> instructions = block.instructions();
    if (instructions.isEmpty() || !block.terminator().isTerminator()) {
      throw new InputException(
          function.location(), "the block " + block + " does not end in a terminator");
    }
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      if (positions.put(instruction, new Position(block, i)) != null) {
        throw error(instruction, "the instruction stands in two places");
      } else if (instruction.isTerminator() && i < instructions.size() - 1) {
        throw error(instruction, "a terminator must end its block");
      } else if (instruction.isPhi() && i > 0 && !instructions.get(i - 1).isPhi()) {
        throw error(instruction, "phis must stand at the start of their block");
      }
    }
    for (BasicBlock successor : block.successors()) {
      Set<BasicBlock> known = predecessors.get(successor);
      if (known == null || successor.equals(function.entry())) {
        throw error(
            block.terminator(),
            known == null
                ? successor + " is not in this function"
                : "nothing may branch to the entry block");
      }
      known.add(block);
    }
  }

  private void checkPhi(Instruction phi, BasicBlock block) {
    if (block.equals(function.entry())) {
      throw error(phi, "the entry block cannot have a phi");
    }
    Set<BasicBlock> missing = new LinkedHashSet<>(requireNonNull(predecessors.get(block)));
    for (BasicBlock incoming : phi.blocks()) {
      if (!missing.remove(incoming)) {
        throw error(
            phi,
            "the phi has a value too many for " + incoming + ", given the branches to " + block);
      }
    }
    if (!missing.isEmpty()) {
      throw error(phi, "the phi has no value for " + missing.iterator().next());
    }
  }

  private void checkUses(Instruction user, ControlFlow flow, DominatorTree dominators) {
    for (int i = 0; i < user.operands().size(); i++) {
      if (user.operand(i) instanceof Parameter parameter) {
        List<Parameter> own = function.parameters();
        if (parameter.index() >= own.size() || !own.get(parameter.index()).equals(parameter)) {
          throw error(user, parameter + " is not in this function");
        }
      } else if (user.operand(i) instanceof Instruction used) {
        Position definition = positions.get(used);
        Position use =
            user.isPhi()
                ? new Position(user.blocks().get(i), Integer.MAX_VALUE)
                : requireNonNull(positions.get(user));
        if (definition == null) {
          throw error(user, "%" + used.name() + " is not in this function");
        }
        if (flow.isReachable(use.block()) && !dominates(definition, use, flow, dominators)) {
          throw error(user, "%" + used.name() + " is not defined on every path to this use");
        }
      }
    }
  }

  private static boolean dominates(
      Position definition, Position use, ControlFlow flow, DominatorTree dominators) {
    return definition.block().equals(use.block())
        ? definition.index() < use.index()
        : flow.isReachable(definition.block())
            && dominators.dominates(definition.block(), use.block());
  }

  private static InputException error(Instruction instruction, String reason) {
    return new InputException(instruction.location(), reason);
  }
}
