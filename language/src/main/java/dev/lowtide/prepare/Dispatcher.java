package dev.lowtide.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;

/**
 * Gives a cycle with several entries a header that dispatches on a variable. Edges into the entries
 * set the variable and go to the header instead.
 *
 * <p>Work-items meet at a barrier only if they get there in the same round of the loop. Where that
 * is in doubt, the cycle is cut after its barriers instead of at its entries: each round then takes
 * every work-item to its next barrier, and the cycles without one become inner loops.
 */
final class Dispatcher {
  private static final MemoryAccess ACCESS = MemoryAccess.plain(0);

  /** Accesses are bound to their variables directly, so they need no address. */
  private static final Constant NOWHERE =
      new Constant.Undef(new IrType.PointerType(AddressSpace.PRIVATE));

  private final IrFunction function;
  private final Variables variables = new Variables();
  private final Substitution demoted = new Substitution();
  private final Emitter out;
  private final Set<BasicBlock> losingDominance = new HashSet<>();
  private boolean changed;

  Dispatcher(IrFunction function) {
    this.function = function;
    this.out = new Emitter(function.entry(), function.location());
  }

  /**
   * Returns the header of {@code cycle}, which gains any blocks made for it.
   *
   * @param sources the blocks outside the cycle that branch into it
   */
  BasicBlock giveOneEntry(Set<BasicBlock> cycle, Set<BasicBlock> sources) {
    SequencedSet<BasicBlock> targets = new LinkedHashSet<>();
    for (BasicBlock source : sources) {
      source.successors().stream().filter(cycle::contains).forEach(targets::add);
    }
    List<BasicBlock> barriers = cycle.stream().filter(Barriers::endsWithBarrier).toList();
    if (targets.size() == 1
        && (barriers.isEmpty() || !hasLatchBefore(barriers, targets.getFirst(), cycle))) {
      return targets.getFirst();
    }
    List<BasicBlock> redirected = new ArrayList<>(sources);
    if (barriers.isEmpty()) {
      redirected.addAll(cycle);
    } else {
      redirected.addAll(barriers);
      barriers.forEach(barrier -> targets.addAll(barrier.successors()));
      losingDominance.addAll(cycle);
    }
    return dispatch(List.copyOf(targets), redirected, cycle);
  }

  /** Whether some back edge comes before every barrier: an inner loop may share the header. */
  private static boolean hasLatchBefore(
      List<BasicBlock> barriers, BasicBlock header, Set<BasicBlock> cycle) {
    Set<BasicBlock> after = new HashSet<>(barriers);
    Deque<BasicBlock> waiting = new ArrayDeque<>(barriers);
    while (!waiting.isEmpty()) {
      for (BasicBlock next : waiting.pop().successors()) {
        if (cycle.contains(next) && !next.equals(header) && after.add(next)) {
          waiting.push(next);
        }
      }
    }
    return cycle.stream()
        .anyMatch(block -> !after.contains(block) && block.successors().contains(header));
  }

  private BasicBlock dispatch(
      List<BasicBlock> targets, List<BasicBlock> redirected, Set<BasicBlock> cycle) {
    changed = true;
    var header = new BasicBlock("dispatch");
    var selector = new Variables.Variable(IrType.I32);
    Map<BasicBlock, Constant> numbers = new HashMap<>();
    for (BasicBlock target : targets) {
      numbers.put(target, Constant.of(IrType.I32, numbers.size()));
      demotePhis(target);
    }
    for (BasicBlock block : redirected) {
      redirect(block, numbers, selector, header);
    }
    out.block = header;
    Instruction choice =
        out.emit(new Operation.Switch(), IrType.VOID, out.add(read(selector, IrType.I32)));
    choice.blocks().add(targets.getLast());
    for (BasicBlock target : targets.subList(0, targets.size() - 1)) {
      choice.operands().add(requireNonNull(numbers.get(target)));
      choice.blocks().add(target);
    }
    List<BasicBlock> added = new ArrayList<>(List.of(header));
    added.addAll(Switches.lower(header));
    cycle.addAll(added);
    function.blocks().addAll(added);
    return header;
  }

  private void redirect(
      BasicBlock block,
      Map<BasicBlock, Constant> numbers,
      Variables.Variable selector,
      BasicBlock header) {
    List<Constant> chosen =
        block.successors().stream().map(numbers::get).filter(Objects::nonNull).toList();
    if (chosen.isEmpty()) {
      return;
    }
    Instruction terminator = block.instructions().removeLast();
    out.block = block;
    out.locateAt(terminator);
    if (chosen.size() == 2) {
      out.add(write(selector, out.select(terminator.operand(0), chosen.get(0), chosen.get(1))));
      out.jump(header);
      return;
    }
    out.add(terminator)
        .blocks()
        .replaceAll(target -> numbers.containsKey(target) ? header : target);
    insertAtEnd(block, write(selector, chosen.getFirst()));
  }

  /** The predecessor that really leads to the block is the last to write. */
  private void demotePhis(BasicBlock block) {
    List<Instruction> reads = new ArrayList<>();
    for (Instruction phi : block.phis()) {
      var variable = new Variables.Variable(phi.type());
      for (int i = 0; i < phi.operands().size(); i++) {
        insertAtEnd(phi.blocks().get(i), write(variable, phi.operand(i)));
      }
      reads.add(read(variable, phi.type()));
      demoted.put(phi, reads.getLast());
    }
    Collections.copy(block.instructions(), reads);
  }

  void restoreSsa() {
    if (changed) {
      demoted.applyTo(function.blocks());
      demoteValues();
      variables.promote(function);
      DeadCode.remove(function);
    }
  }

  /** Passes through variables the values whose definitions may not dominate their uses any more. */
  private void demoteValues() {
    Map<IrValue, Variables.Variable> homes = new HashMap<>();
    for (BasicBlock block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        if (losingDominance.contains(block)
            && !instruction.type().equals(IrType.VOID)
            && !instruction.type().isAggregate()) {
          homes.put(instruction, new Variables.Variable(instruction.type()));
        }
      }
    }
    for (BasicBlock block : function.blocks()) {
      List<Instruction> phis = block.phis();
      List<Instruction> rest =
          List.copyOf(block.instructions().subList(phis.size(), block.instructions().size()));
      block.instructions().subList(phis.size(), block.instructions().size()).clear();
      out.block = block;
      phis.forEach(phi -> writeHome(phi, homes));
      for (Instruction instruction : rest) {
        instruction
            .operands()
            .replaceAll(
                value ->
                    homes.containsKey(value)
                        ? out.add(read(homes.get(value), value.type()))
                        : value);
        writeHome(out.add(instruction), homes);
      }
    }
    for (BasicBlock block : function.blocks()) {
      for (Instruction phi : block.phis()) {
        for (int i = 0; i < phi.operands().size(); i++) {
          Variables.Variable home = homes.get(phi.operand(i));
          if (home != null) {
            phi.operands().set(i, insertAtEnd(phi.blocks().get(i), read(home, phi.type())));
          }
        }
      }
    }
  }

  private void writeHome(Instruction value, Map<IrValue, Variables.Variable> homes) {
    Variables.Variable home = homes.get(value);
    if (home != null) {
      out.add(write(home, value));
    }
  }

  /** Inserts before the terminator, and before the barrier if there is one. */
  private static Instruction insertAtEnd(BasicBlock block, Instruction instruction) {
    block
        .instructions()
        .add(block.instructions().size() - (Barriers.endsWithBarrier(block) ? 2 : 1), instruction);
    return instruction;
  }

  private Instruction read(Variables.Variable variable, IrType type) {
    Instruction load = out.create(new Operation.Load(ACCESS, List.of()), type, NOWHERE);
    variables.bind(load, variable);
    return load;
  }

  private Instruction write(Variables.Variable variable, IrValue value) {
    Instruction store = out.create(new Operation.Store(ACCESS), IrType.VOID, value, NOWHERE);
    variables.bind(store, variable);
    return store;
  }
}
