package dev.lowtide.ir.prepare;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Passes values through variables where new edges keep them from dominating their uses. */
final class SsaRepair {
  private static final MemoryAccess ACCESS = MemoryAccess.plain(0);

  /** Accesses are bound to their variables directly, so they need no address. */
  private static final Constant NOWHERE =
      new Constant.Undef(new IrType.PointerType(AddressSpace.PRIVATE));

  private final Variables variables = new Variables();
  private final Map<IrValue, Variables.Variable> homes = new HashMap<>();
  private final IrBuilder out;

  private SsaRepair(IrFunction function) {
    out = new IrBuilder(function.entry(), function.location());
  }

  /** Repairs the uses of the values that {@code definers} define. It keeps the blocks. */
  static void run(IrFunction function, Set<BasicBlock> definers) {
    var repair = new SsaRepair(function);
    for (BasicBlock block : definers) {
      for (Instruction instruction : block.instructions()) {
        if (!instruction.type().equals(IrType.VOID) && !instruction.type().isAggregate()) {
          repair.homes.put(instruction, new Variables.Variable(instruction.type()));
        }
      }
    }
    function.blocks().forEach(repair::demote);
    repair.variables.promote(function);
    DeadCode.remove(function);
  }

  private void demote(BasicBlock block) {
    List<Instruction> phis = block.phis();
    List<Instruction> tail = block.instructions().subList(phis.size(), block.instructions().size());
    List<Instruction> rest = List.copyOf(tail);
    tail.clear();
    out.moveTo(block);
    phis.forEach(this::write);
    for (Instruction instruction : rest) {
      instruction.operands().replaceAll(this::read);
      if (instruction.isTerminator()) {
        instruction.blocks().forEach(successor -> successor.phis().forEach(this::readInput));
      }
      write(out.add(instruction));
    }
  }

  private void readInput(Instruction phi) {
    int index = phi.blocks().indexOf(out.block());
    phi.operands().set(index, read(phi.operand(index)));
  }

  private IrValue read(IrValue value) {
    Variables.Variable home = homes.get(value);
    if (home == null) {
      return value;
    }
    Instruction load = out.load(value.type(), NOWHERE, ACCESS);
    variables.bind(load, home);
    return load;
  }

  private void write(Instruction value) {
    Variables.Variable home = homes.get(value);
    if (home != null) {
      out.locateAt(value);
      out.store(value, NOWHERE, ACCESS);
      variables.bind(out.block().instructions().getLast(), home);
    }
  }
}
