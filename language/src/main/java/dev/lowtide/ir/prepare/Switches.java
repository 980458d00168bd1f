package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns each {@code switch} into a search: by halves while it is long, then target by target. */
final class Switches {
  private static final int LONGEST_CHAIN = 8;

  private record Case(Constant.IntConstant value, BasicBlock target) {}

  private final IrBuilder out;
  private final IrValue selector;
  private final BasicBlock otherwise;
  private final List<BasicBlock> added = new ArrayList<>();
  private final Map<BasicBlock, List<BasicBlock>> predecessors = new LinkedHashMap<>();

  private Switches(BasicBlock block, Instruction terminator) {
    out = new IrBuilder(block, terminator.location());
    out.locateAt(terminator);
    selector = terminator.operand(0);
    otherwise = terminator.blocks().getFirst();
  }

  static void lower(IrFunction function) {
    for (BasicBlock block : List.copyOf(function.blocks())) {
      if (block.terminator().operation() instanceof Operation.Switch) {
        function.blocks().addAll(lower(block));
      }
    }
  }

  /** Lowers the switch that ends {@code block}, and returns the new blocks. */
  static List<BasicBlock> lower(BasicBlock block) {
    Instruction terminator = block.instructions().removeLast();
    var search = new Switches(block, terminator);
    List<Case> cases = new ArrayList<>();
    for (int i = 1; i < terminator.operands().size(); i++) {
      if (!terminator.blocks().get(i).equals(search.otherwise)) {
        cases.add(
            new Case((Constant.IntConstant) terminator.operand(i), terminator.blocks().get(i)));
      }
    }
    cases.sort(Comparator.comparing(entry -> entry.value().value()));
    search.halve(cases);
    search.predecessors.forEach((target, sources) -> reroutePhis(target, block, sources));
    return search.added;
  }

  private void halve(List<Case> cases) {
    if (cases.size() <= LONGEST_CHAIN) {
      chain(cases);
      return;
    }
    int middle = cases.size() / 2;
    BasicBlock low = newBlock();
    BasicBlock high = newBlock();
    out.branch(
        out.compare(Operation.IntPredicate.ULT, selector, cases.get(middle).value()), low, high);
    out.moveTo(low);
    halve(cases.subList(0, middle));
    out.moveTo(high);
    halve(cases.subList(middle, cases.size()));
  }

  private void chain(List<Case> cases) {
    List<BasicBlock> targets = cases.stream().map(Case::target).distinct().toList();
    for (BasicBlock target : targets) {
      Instruction matches = null;
      for (Case entry : cases) {
        if (entry.target().equals(target)) {
          Instruction equal = out.compare(Operation.IntPredicate.EQ, selector, entry.value());
          matches = matches == null ? equal : out.binary(Operation.IntOpcode.OR, matches, equal);
        }
      }
      if (target.equals(targets.getLast())) {
        out.branch(requireNonNull(matches), edgeTo(target), edgeTo(otherwise));
        return;
      }
      BasicBlock next = newBlock();
      out.branch(requireNonNull(matches), edgeTo(target), next);
      out.moveTo(next);
    }
    out.jump(edgeTo(otherwise));
  }

  private BasicBlock newBlock() {
    added.add(new BasicBlock("case"));
    return added.getLast();
  }

  private BasicBlock edgeTo(BasicBlock target) {
    predecessors.computeIfAbsent(target, _ -> new ArrayList<>()).add(out.block());
    return target;
  }

  private static void reroutePhis(BasicBlock target, BasicBlock old, List<BasicBlock> sources) {
    for (Instruction phi : target.phis()) {
      IrValue value = IrBuilder.removeInput(phi, old);
      sources.forEach(source -> IrBuilder.addInput(phi, value, source));
    }
  }
}
