package dev.lowtide.backend.si.allocate;

import dev.lowtide.backend.common.Assignment;
import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Coalescer;
import dev.lowtide.backend.common.FlowBlock;
import dev.lowtide.backend.common.Lifetimes;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.SiKernel;
import dev.lowtide.base.InputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Coalesces, assigns and spills each bank until all fits. SGPRs go first, since they spill into
 * VGPRs.
 */
public final class RegisterAllocator {
  /** The hardware's 104, less the two that VCC takes. */
  private static final int SCALAR_REGISTERS = 102;

  private static final int VECTOR_REGISTERS = 256;

  /** A work-group's waves must be resident together, on the four SIMD units that share its LDS. */
  private static final int ITEMS_ACROSS_UNITS = 256;

  private RegisterAllocator() {}

  /** Returns false, with the kernel spoilt, if it has to spill VGPRs and has no scratch memory. */
  public static boolean allocate(SiKernel kernel) {
    Spiller spiller = new Spiller(kernel);
    int vectorLimit =
        VECTOR_REGISTERS / Math.ceilDiv(kernel.layout().maximumGroupSize(), ITEMS_ACROSS_UNITS)
            & -4;
    for (Bank bank : List.of(Bank.SCALAR, Bank.VECTOR)) {
      coalesce(kernel, bank);
      while (true) {
        Lifetimes lifetimes = new Lifetimes(flow(kernel, bank), kernel.variables(), bank);
        Assignment assignment =
            assign(kernel, lifetimes, bank == Bank.SCALAR ? SCALAR_REGISTERS : vectorLimit);
        if (assignment.spilled().isEmpty()) {
          break;
        }
        if (assignment.isImpossible()) {
          throw new InputException(
              kernel.location(),
              "kernel "
                  + kernel.name()
                  + " has more scalar values alive at once than SI can spill: the limit is a little under "
                  + vectorLimit * Spiller.LANES
                  + " dwords, arguments included");
        }
        if (bank == Bank.VECTOR && !kernel.inputs().scratch()) {
          return false;
        }
        spiller.spill(assignment.slots(1, lifetimes), bank);
      }
    }
    return true;
  }

  private static List<FlowBlock> flow(SiKernel kernel, Bank bank) {
    return kernel.blocks().stream()
        .map(
            block ->
                new FlowBlock(
                    block.instructions(),
                    block.predecessors(bank).stream().map(MachineBlock::index).toList(),
                    block.loopDepth()))
        .toList();
  }

  private static void coalesce(SiKernel kernel, Bank bank) {
    Coalescer coalescer = new Coalescer(flow(kernel, bank), bank);
    for (MachineBlock block : kernel.blocks()) {
      block.instructions().removeIf(coalescer::drops);
      block
          .instructions()
          .replaceAll(
              instruction ->
                  coalescer.changes(instruction)
                      ? instruction.map(
                          register -> Operand.Register.of(coalescer.resolve(register)))
                      : instruction);
      block
          .instructions()
          .removeIf(
              instruction ->
                  instruction.isCopy() && instruction.results().equals(instruction.sources()));
    }
  }

  private static Assignment assign(SiKernel kernel, Lifetimes lifetimes, int limit) {
    Map<Variable, Integer> hints = hints(kernel);
    return new Assignment(
        lifetimes,
        variable -> {
          int hint = hints.getOrDefault(variable, -1);
          boolean usable =
              (hint % variable.alignment() == 0 && hint + variable.size() <= limit)
                  || (hint == Operand.VCC && variable.size() == 2);
          return new Assignment.Places(usable ? hint : -1, 0, variable.alignment(), limit);
        });
  }

  /**
   * A copy from or to a pinned variable would like its registers, and a lane mask VCC, for the
   * short encodings.
   */
  private static Map<Variable, Integer> hints(SiKernel kernel) {
    Map<Variable, Integer> hints = new HashMap<>();
    for (MachineBlock block : kernel.blocks()) {
      for (MachineInstruction instruction : block.instructions()) {
        if (instruction.isCopy()
            && instruction.read().getFirst().variable().kind() == Variable.Kind.FIXED) {
          Operand.Register to = instruction.written().getFirst();
          hints.put(to.variable(), instruction.read().getFirst().number() - to.offset());
        } else if (instruction.isCopy()
            && instruction.written().getFirst().variable().kind() == Variable.Kind.FIXED
            && instruction.read().getFirst().bank() == instruction.written().getFirst().bank()) {
          Operand.Register from = instruction.read().getFirst();
          hints.putIfAbsent(
              from.variable(), instruction.written().getFirst().number() - from.offset());
        } else if (instruction.format().isShortVector()
            && instruction.results().getLast().isIn(Bank.SCALAR)) {
          hints.put(instruction.written().getLast().variable(), Operand.VCC);
        }
      }
    }
    return hints;
  }
}
