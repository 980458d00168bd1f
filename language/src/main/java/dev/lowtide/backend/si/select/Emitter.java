package dev.lowtide.backend.si.select;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.si.code.Format;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.SiKernel;
import dev.lowtide.dag.DagNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends instructions to a kernel, and moves values into the registers that instructions need. */
final class Emitter {
  /** A copy is made again after this many instructions, rather than kept in a register for long. */
  private static final int COPY_LIFETIME = 96;

  /** How many registers of each bank a loop may fill with copies that it does not change. */
  private static final int HOISTED_DWORDS = 20;

  private record Wanted(List<Operand> dwords, Bank bank) {}

  private record Copy(Operand.Register register, int position) {}

  /**
   * A loop that is being emitted. Variables below {@code firstVariable} do not change in it.
   *
   * @param held all registers that are filled before it
   */
  private record Loop(
      MachineBlock before,
      int firstVariable,
      Map<Wanted, Operand.Register> hoisted,
      List<Operand.Register> held) {
    boolean hasRoom(Bank bank) {
      return held.stream()
              .filter(register -> register.bank() == bank)
              .mapToInt(Operand.Register::size)
              .sum()
          < HOISTED_DWORDS;
    }

    boolean keeps(Operand dword) {
      return !(dword instanceof Operand.Register register)
          || register.variable().id() < firstVariable;
    }
  }

  private final SiKernel kernel;
  private final Map<Wanted, Copy> copies = new HashMap<>();
  private final List<Loop> loops = new ArrayList<>();
  private int node = MachineCode.NO_NODE;
  private MachineBlock block = new MachineBlock();
  private Operand.@Nullable Register condition;

  Emitter(SiKernel kernel) {
    this.kernel = kernel;
    kernel.append(block, 0);
  }

  SiKernel kernel() {
    return kernel;
  }

  MachineBlock block() {
    return block;
  }

  /** Goes on in another block, to which the wave and the lanes come from the given ones. */
  void start(MachineBlock next, List<MachineBlock> linear, List<MachineBlock> logical) {
    next.predecessors(Bank.SCALAR).addAll(linear);
    next.predecessors(Bank.VECTOR).addAll(logical);
    kernel.append(next, loops.size());
    block = next;
    copies.clear();
    condition = null;
  }

  /**
   * Notes that the current block falls into a loop, and that nothing more is added to it in order.
   */
  void enterLoop() {
    loops.add(new Loop(block, kernel.variables().size(), new HashMap<>(), new ArrayList<>()));
  }

  void leaveLoop() {
    loops.removeLast();
  }

  /** Notes that what follows is for a node, or after a terminator for its control flow. */
  void select(DagNode next) {
    node = next.id();
  }

  /** Puts down to {@code origin} only what {@code emitter} adds. */
  void emitFor(DagNode origin, Runnable emitter) {
    int before = node;
    select(origin);
    emitter.run();
    node = before;
  }

  int node() {
    return node;
  }

  void add(MachineInstruction instruction) {
    block.instructions().add(instruction.madeFor(node));
    if (instruction.format() == Format.SOP1
        || instruction.format() == Format.SOP2
        || instruction.format() == Format.SOPC) {
      condition =
          instruction.results().getLast() instanceof Operand.Register last
                  && last.bank() == Bank.CONDITION
              ? last
              : null;
    }
  }

  void add(Opcode opcode, List<Operand> results, Operand... sources) {
    add(MachineInstruction.of(opcode, results, List.of(sources)));
  }

  /** Whether SCC still has this value. */
  boolean holds(Operand.Register scc) {
    return scc.equals(condition);
  }

  Operand.Register variable(Bank bank, int size) {
    return kernel.variable(Variable.Kind.ORDINARY, bank, size);
  }

  Operand.Register mask() {
    return variable(Bank.SCALAR, 2);
  }

  Operand.Register scc() {
    return variable(Bank.CONDITION, 1);
  }

  /** Emits a scalar instruction with one result, of the size of its first source. */
  Operand.Register scalar(Opcode opcode, Operand... sources) {
    Operand.Register result = variable(Bank.SCALAR, sources[0].size());
    scalar(opcode, List.of(result), sources);
    return result;
  }

  /** Emits a scalar instruction, which has room for one 32-bit literal. */
  void scalar(Opcode opcode, List<Operand> results, Operand... sources) {
    List<Operand> legal = new ArrayList<>();
    for (Operand source : sources) {
      boolean noRoom =
          source.size() > 1
              || legal.stream().anyMatch(other -> other.isLiteral() && !other.equals(source));
      legal.add(source.isLiteral() && noRoom ? inRegisters(source, Bank.SCALAR) : source);
    }
    add(MachineInstruction.of(opcode, results, legal));
  }

  static List<Operand> dwords(Operand operand) {
    if (operand instanceof Operand.Register register && register.size() > 1) {
      Operand[] dwords = new Operand[register.size()];
      Arrays.setAll(dwords, register::dword);
      return List.of(dwords);
    }
    return operand instanceof Operand.Immediate(long bits, int size) && size == 2
        ? List.of(Operand.Immediate.of(bits), Operand.Immediate.of(bits >> 32))
        : List.of(operand);
  }

  /** One or two dwords as a source: a constant, or registers of whichever bank they need. */
  Operand source(List<Operand> dwords) {
    if (dwords.size() == 1) {
      return defined(dwords.getFirst());
    }
    if (defined(dwords.get(0)) instanceof Operand.Immediate low
        && defined(dwords.get(1)) instanceof Operand.Immediate high) {
      return new Operand.Immediate(high.bits() << 32 | (low.bits() & 0xffffffffL), 2);
    }
    return inRegisters(
        dwords,
        dwords.stream().anyMatch(dword -> dword.isIn(Bank.VECTOR)) ? Bank.VECTOR : Bank.SCALAR);
  }

  private static Operand defined(Operand dword) {
    return dword instanceof Operand.Undefined ? Operand.Immediate.of(0) : dword;
  }

  Operand.Register inRegisters(Operand operand, Bank bank) {
    return inRegisters(dwords(operand), bank);
  }

  /** The dwords in consecutive registers, which must not be changed. */
  Operand.Register inRegisters(List<Operand> dwords, Bank bank) {
    if (dwords.getFirst() instanceof Operand.Register first && first.bank() == bank) {
      Operand.Register run = new Operand.Register(first.variable(), first.offset(), dwords.size());
      if (dwords(run).equals(dwords)
          && (bank == Bank.VECTOR || first.offset() % dwords.size() == 0)) {
        return run;
      }
    }
    Wanted wanted = new Wanted(dwords, bank);
    for (Loop loop : loops) {
      if (!loop.hoisted.containsKey(wanted)
          && loop.hasRoom(bank)
          && dwords.stream().allMatch(loop::keeps)) {
        loop.held.add(copied(dwords, bank, loop.before));
        loop.hoisted.put(wanted, loop.held.getLast());
      }
      if (loop.hoisted.containsKey(wanted)) {
        return loop.hoisted.get(wanted);
      }
    }
    int position = block.instructions().size();
    Copy copy = copies.get(wanted);
    Operand.Register register =
        copy != null && position - copy.position() < COPY_LIFETIME
            ? copy.register()
            : assembled(dwords, bank);
    copies.put(wanted, new Copy(register, position));
    return register;
  }

  /** New registers, whose upper half is written before the loop if it is constant. */
  private Operand.Register assembled(List<Operand> dwords, Bank bank) {
    int changing = dwords.size();
    while (changing > 0 && !(dwords.get(changing - 1) instanceof Operand.Register)) {
      changing--;
    }
    if (loops.isEmpty() || !loops.getLast().hasRoom(bank) || 2 * changing != dwords.size()) {
      return copied(dwords, bank);
    }
    Operand.Register register = variable(bank, dwords.size());
    var rest = new Operand.Register(register.variable(), changing, changing);
    loops.getLast().held.add(rest);
    copy(rest, dwords.subList(changing, dwords.size()), loops.getLast().before);
    copy(register, dwords.subList(0, changing));
    return register;
  }

  /** The dwords in new registers. */
  Operand.Register copied(List<Operand> dwords, Bank bank) {
    return copied(dwords, bank, block);
  }

  private Operand.Register copied(List<Operand> dwords, Bank bank, MachineBlock where) {
    Operand.Register register = variable(bank, dwords.size());
    copy(register, dwords, where);
    return register;
  }

  void copy(Operand.Register to, List<Operand> dwords) {
    copy(to, dwords, block);
  }

  /** A pair of SGPRs moves at once where the source is a pair too, or an inline constant. */
  private void copy(Operand.Register to, List<Operand> dwords, MachineBlock where) {
    int index = 0;
    while (index < dwords.size()) {
      Operand pair =
          to.bank() == Bank.SCALAR && index % 2 == 0 && index + 1 < dwords.size()
              ? pair(dwords.get(index), dwords.get(index + 1))
              : null;
      Operand from = pair != null ? pair : dwords.get(index);
      where
          .instructions()
          .add(
              MachineInstruction.copy(
                      new Operand.Register(to.variable(), to.offset() + index, from.size()), from)
                  .madeFor(node));
      index += from.size();
    }
  }

  private static @Nullable Operand pair(Operand low, Operand high) {
    if (low instanceof Operand.Register first
        && first.offset() % 2 == 0
        && first.dword(1).equals(high)) {
      return new Operand.Register(first.variable(), first.offset(), 2);
    }
    boolean isInline =
        low instanceof Operand.Immediate small
            && small.isInlineInteger()
            && high.equals(Operand.Immediate.of(small.bits() >> 32));
    return isInline ? new Operand.Immediate(((Operand.Immediate) low).bits(), 2) : null;
  }
}
