package dev.lowtide.target.si.allocate;

import dev.lowtide.base.InputException;
import dev.lowtide.machine.LiveRange;
import dev.lowtide.machine.RegisterFile;
import dev.lowtide.target.si.code.Bank;
import dev.lowtide.target.si.code.Kernel;
import dev.lowtide.target.si.code.MachineBlock;
import dev.lowtide.target.si.code.MachineInstruction;
import dev.lowtide.target.si.code.Opcode;
import dev.lowtide.target.si.code.Operand;
import dev.lowtide.target.si.code.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each variable the lowest registers that are free, in the order in which variables start.
 * Where none are, the cheaper side is spilled, and the bank is tried again. SGPRs go first, since
 * they spill into VGPRs.
 */
public final class RegisterAllocator {
  /** The hardware's 104, less the two that VCC takes. */
  private static final int SCALAR_REGISTERS = 102;

  private static final int VECTOR_REGISTERS = 256;

  /** A work-group's waves must be resident together, on the four SIMD units that share its LDS. */
  private static final int ITEMS_ACROSS_UNITS = 256;

  private final Kernel kernel;
  private final int limit;
  private final Lifetimes lifetimes;
  private final RegisterFile<Variable> file = new RegisterFile<>();
  private final Map<Variable, Integer> hints = new HashMap<>();
  private final Map<Variable, Double> weights = new HashMap<>();
  private final List<Variable> spilled = new ArrayList<>();

  private RegisterAllocator(Kernel kernel, Bank bank, int limit) {
    this.kernel = kernel;
    this.limit = limit;
    lifetimes = new Lifetimes(kernel, bank);
  }

  /** Returns false, with the kernel spoilt, if it has to spill VGPRs and has no scratch memory. */
  public static boolean allocate(Kernel kernel) {
    Spiller spiller = new Spiller(kernel);
    int vectorLimit =
        VECTOR_REGISTERS / Math.ceilDiv(kernel.layout().maximumGroupSize(), ITEMS_ACROSS_UNITS)
            & -4;
    for (Bank bank : List.of(Bank.SCALAR, Bank.VECTOR)) {
      Coalescer.run(kernel, bank);
      while (true) {
        RegisterAllocator round =
            new RegisterAllocator(
                kernel, bank, bank == Bank.SCALAR ? SCALAR_REGISTERS : vectorLimit);
        round.assignAll();
        if (round.spilled.isEmpty()) {
          break;
        }
        if (bank == Bank.VECTOR && !kernel.inputs().scratch()) {
          return false;
        }
        spiller.spill(round.spilled, round.lifetimes);
      }
    }
    return true;
  }

  private void assignAll() {
    collectHints();
    Map<Variable, Integer> starts = new LinkedHashMap<>();
    for (Variable variable : lifetimes.variables()) {
      if (variable.isPinned()) {
        file.occupy(variable.register(), lifetimes.of(variable), variable);
      } else {
        starts.put(
            variable,
            lifetimes.of(variable).stream().mapToInt(LiveRange::start).min().orElseThrow());
      }
    }
    starts.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .forEach(entry -> assign(entry.getKey()));
  }

  /** A copy of a pinned variable would like to be in the same registers. */
  private void collectHints() {
    for (MachineBlock block : kernel.blocks()) {
      for (MachineInstruction instruction : block.instructions()) {
        if (instruction.is(Opcode.COPY)
            && instruction.sources().getFirst() instanceof Operand.Register from
            && from.variable().kind() == Variable.Kind.FIXED) {
          Operand.Register to = instruction.written().getFirst();
          hints.put(to.variable(), from.number() - to.offset());
        }
      }
    }
  }

  private void assign(Variable variable) {
    List<LiveRange> ranges = lifetimes.of(variable);
    int register =
        hints.getOrDefault(variable, variable.kind() == Variable.Kind.MASK ? Variable.VCC : -1);
    boolean exists =
        register >= 0
            && (register + variable.size() <= limit
                || (register == Variable.VCC && variable.size() == 2));
    if (!exists || register % variable.alignment() != 0 || !file.isFree(register, ranges)) {
      register = file.firstFree(ranges, variable.alignment(), limit);
    }
    if (register < 0) {
      register = evictFor(variable);
    }
    if (register >= 0) {
      variable.setRegister(register);
      file.occupy(register, ranges, variable);
    }
  }

  /**
   * Frees the registers whose tenants matter least, or spills the variable itself and returns -1.
   */
  private int evictFor(Variable variable) {
    int best = -1;
    double bestWeight = weight(variable);
    Set<Variable> victims = Set.of(variable);
    for (int first = 0; first + variable.size() <= limit; first += variable.alignment()) {
      double ceiling = bestWeight;
      Set<Variable> rivals =
          file.rivals(first, lifetimes.of(variable), rival -> weight(rival) < ceiling);
      if (rivals != null) {
        best = first;
        bestWeight = rivals.stream().mapToDouble(this::weight).max().orElseThrow();
        victims = rivals;
      }
    }
    if (bestWeight == Double.POSITIVE_INFINITY) {
      throw new InputException(
          kernel.location(),
          "kernel " + kernel.name() + " has more scalar values alive at once than SI can spill");
    }
    if (best >= 0) {
      victims.forEach(victim -> file.release(victim.register(), lifetimes.of(victim)));
    }
    spilled.addAll(victims);
    return best;
  }

  private double weight(Variable variable) {
    return weights.computeIfAbsent(variable, lifetimes::weight);
  }
}
