package dev.lowtide.backend.si.emit;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.SiKernel;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Puts an {@code s_waitcnt} before each instruction that reads or overwrites a register which a
 * memory operation is still using. A wait from selection, which asks for everything, keeps only the
 * counters that have something under way.
 */
final class WaitCounts {
  /** VGPRs are numbered from here, as in an operand field. */
  private static final int FIRST_VECTOR = 256;

  /** A wait also serves so many instructions from its own on, which would soon wait anyway. */
  private static final int LOOKAHEAD = 6;

  /** Stands for memory itself, which every operation involves. */
  private static final int MEMORY = -1;

  /** Stands for an export. While one is under way, its counter does not count in order. */
  private static final int UNORDERED = -2;

  /** For each counter and busy register: the count at which its operation is certainly done. */
  private final Map<Counter, Map<Integer, Integer>> pending = new EnumMap<>(Counter.class);

  private WaitCounts() {
    for (Counter counter : Counter.values()) {
      pending.put(counter, new HashMap<>());
    }
  }

  static void insert(SiKernel kernel) {
    List<WaitCounts> atEnd =
        Stream.generate(WaitCounts::new).limit(kernel.blocks().size()).toList();
    // Without a loop, a block comes after all that lead to it, and the one pass below will do.
    boolean changed = kernel.blocks().stream().anyMatch(WaitCounts::startsLoop);
    while (changed) {
      changed = false;
      for (MachineBlock block : kernel.blocks()) {
        WaitCounts state = atStart(block, atEnd);
        state.pass(block.instructions(), _ -> {});
        changed |= atEnd.get(block.index()).include(state);
      }
    }
    for (MachineBlock block : kernel.blocks()) {
      List<MachineInstruction> instructions = List.copyOf(block.instructions());
      block.instructions().clear();
      WaitCounts state = atStart(block, atEnd);
      state.pass(instructions, block.instructions()::add);
      atEnd.get(block.index()).include(state);
    }
  }

  private static boolean startsLoop(MachineBlock block) {
    return block.predecessors(Bank.SCALAR).stream().anyMatch(from -> from.index() >= block.index());
  }

  private static WaitCounts atStart(MachineBlock block, List<WaitCounts> atEnd) {
    WaitCounts state = new WaitCounts();
    block
        .predecessors(Bank.SCALAR)
        .forEach(predecessor -> state.include(atEnd.get(predecessor.index())));
    return state;
  }

  /** Adds what another path may leave under way, and tells whether that is news. */
  private boolean include(WaitCounts other) {
    boolean changed = false;
    for (Counter counter : Counter.values()) {
      for (var entry : other.busy(counter).entrySet()) {
        if (entry.getValue() < busy(counter).getOrDefault(entry.getKey(), Integer.MAX_VALUE)) {
          busy(counter).put(entry.getKey(), entry.getValue());
          changed = true;
        }
      }
    }
    return changed;
  }

  private Map<Integer, Integer> busy(Counter counter) {
    return requireNonNull(pending.get(counter));
  }

  private void pass(List<MachineInstruction> instructions, Consumer<MachineInstruction> out) {
    for (int index = 0; index < instructions.size(); index++) {
      MachineInstruction instruction = instructions.get(index);
      if (mustWait(instruction)) {
        out.accept(
            await(instructions.subList(index, Math.min(index + LOOKAHEAD, instructions.size()))));
      }
      if (!instruction.is(Opcode.S_WAITCNT)) {
        out.accept(instruction);
      }
      if (!instruction.is(Opcode.BUFFER_WBINVL1)) {
        issue(instruction);
      }
    }
  }

  private boolean mustWait(MachineInstruction instruction) {
    for (Counter counter : Counter.values()) {
      if (needed(counter, instruction) < counter.limit) {
        return true;
      }
    }
    return false;
  }

  /** One wait for all that these instructions need of what is under way now. */
  private MachineInstruction await(List<MachineInstruction> next) {
    int immediate = 0;
    for (Counter counter : Counter.values()) {
      int count = counter.limit;
      for (MachineInstruction instruction : next) {
        count = Math.min(count, needed(counter, instruction));
      }
      forget(counter, count);
      immediate |= count << counter.shift;
    }
    return MachineInstruction.control(Opcode.S_WAITCNT, immediate);
  }

  private void forget(Counter counter, int count) {
    busy(counter).values().removeIf(done -> done >= count);
  }

  private int needed(Counter counter, MachineInstruction instruction) {
    // Memory itself stays busy until a wait for everything.
    boolean isWait = instruction.is(Opcode.S_WAITCNT);
    if (busy(counter).size() == (!isWait && busy(counter).containsKey(MEMORY) ? 1 : 0)) {
      return counter.limit;
    }
    int overwritten = needed(counter, isWait ? List.of(MEMORY) : numbers(instruction.written()));
    return counter == Counter.EXPORT
        ? overwritten
        : Math.min(overwritten, needed(counter, numbers(instruction.read())));
  }

  private int needed(Counter counter, List<Integer> registers) {
    int count = counter.limit;
    for (Integer register : registers) {
      count = Math.min(count, busy(counter).getOrDefault(register, count));
    }
    return count;
  }

  private void issue(MachineInstruction instruction) {
    switch (instruction.format()) {
      case SMRD ->
          numbers(instruction.written())
              .forEach(register -> busy(Counter.LOCAL_AND_SCALAR).put(register, 0));
      case DS -> issueInOrder(Counter.LOCAL_AND_SCALAR, numbers(instruction.written()));
      case MUBUF -> {
        issueInOrder(Counter.VECTOR_MEMORY, numbers(instruction.written()));
        if (instruction.sources().size() == 4) {
          issueInOrder(Counter.EXPORT, numbers(instruction.read().subList(0, 1)));
        }
      }
      case EXP -> {
        busy(Counter.EXPORT).put(UNORDERED, 0);
        issueInOrder(Counter.EXPORT, numbers(instruction.read()));
      }
      default -> {}
    }
  }

  /**
   * Earlier operations are done at a count that is one higher. SGPRs, which scalar loads fill, stay
   * at 0.
   */
  private void issueInOrder(Counter counter, List<Integer> registers) {
    boolean unordered = busy(counter).containsKey(UNORDERED);
    busy(counter)
        .replaceAll(
            (register, done) ->
                register < FIRST_VECTOR || unordered ? 0 : Math.min(done + 1, counter.limit - 1));
    registers.forEach(register -> busy(counter).put(register, 0));
    busy(counter).put(MEMORY, 0);
  }

  private static List<Integer> numbers(List<Operand.Register> registers) {
    List<Integer> numbers = new ArrayList<>();
    for (Operand.Register register : registers) {
      for (int index = 0; register.bank() != Bank.CONDITION && index < register.size(); index++) {
        numbers.add(
            register.number() + index + (register.bank() == Bank.VECTOR ? FIRST_VECTOR : 0));
      }
    }
    return numbers;
  }
}
