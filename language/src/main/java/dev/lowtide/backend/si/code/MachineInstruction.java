package dev.lowtide.backend.si.code;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.MachineCode;
import dev.lowtide.backend.common.MachineStep;
import dev.lowtide.backend.common.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An instruction, with its operands in the order of the assembly syntax, and SCC last.
 *
 * <p>A buffer access reads (data, if any; address; descriptor; scalar offset), and a buffer atomic
 * returns in its data registers. A DS instruction reads (address; data...).
 */
public final class MachineInstruction implements MachineStep {
  private final Opcode opcode;
  private final List<Operand> results;
  private final List<Operand> sources;
  private final int immediate;
  private final boolean coherent;
  private final List<Operand.Register> written;
  private final List<Operand.Register> read;
  private int node = MachineCode.NO_NODE;
  private int dwords;

  public MachineInstruction(
      Opcode opcode,
      List<Operand> results,
      List<Operand> sources,
      int immediate,
      boolean coherent) {
    this.opcode = opcode;
    this.results = results;
    this.sources = sources;
    this.immediate = immediate;
    this.coherent = coherent;
    written = registers(results);
    read = registers(sources);
  }

  public static MachineInstruction of(Opcode opcode, List<Operand> results, List<Operand> sources) {
    return new MachineInstruction(opcode, results, sources, 0, false);
  }

  public static MachineInstruction control(Opcode opcode, int immediate) {
    return new MachineInstruction(opcode, List.of(), List.of(), immediate, false);
  }

  public static MachineInstruction copy(Operand to, Operand from) {
    return from instanceof Operand.Undefined
        ? of(Opcode.UNDEFINE, List.of(to), List.of())
        : of(Opcode.COPY, List.of(to), List.of(from));
  }

  public Opcode opcode() {
    return opcode;
  }

  public List<Operand> results() {
    return results;
  }

  public List<Operand> sources() {
    return sources;
  }

  /**
   * A memory access's offset, an export's low bits, or the constant of an SOPP or SOPK instruction.
   */
  public int immediate() {
    return immediate;
  }

  /** GLC: a load bypasses the cache, and an atomic returns the old value. */
  public boolean coherent() {
    return coherent;
  }

  /** The id of the DAG node that it was selected for. */
  public int node() {
    return node;
  }

  /** Sets {@link #node}, and returns this instruction. */
  public MachineInstruction madeFor(int id) {
    node = id;
    return this;
  }

  public Format format() {
    return opcode.format();
  }

  public boolean is(Opcode other) {
    return opcode.number() == other.number() && opcode.format() == other.format();
  }

  @Override
  public boolean isCopy() {
    return is(Opcode.COPY) && sources.getFirst() instanceof Operand.Register;
  }

  @Override
  public boolean isUndefining() {
    return is(Opcode.UNDEFINE) && written.getFirst().size() == 1;
  }

  @Override
  public List<Operand.Register> written() {
    return written;
  }

  @Override
  public List<Operand.Register> read() {
    return read;
  }

  private static List<Operand.Register> registers(List<Operand> operands) {
    List<Operand.Register> registers = new ArrayList<>(operands.size());
    for (int index = 0; index < operands.size(); index++) {
      if (operands.get(index).plain() instanceof Operand.Register register) {
        registers.add(register);
      }
    }
    return registers;
  }

  /** The instruction with each register operand changed. */
  public MachineInstruction map(UnaryOperator<Operand.Register> change) {
    return new MachineInstruction(
            opcode, map(results, change), map(sources, change), immediate, coherent)
        .madeFor(node);
  }

  private static List<Operand> map(List<Operand> operands, UnaryOperator<Operand.Register> change) {
    List<Operand> changed = new ArrayList<>(operands.size());
    for (Operand operand : operands) {
      changed.add(
          operand.plain() instanceof Operand.Register register
              ? operand.withPlain(change.apply(register))
              : operand);
    }
    return changed;
  }

  /** A load that is not scalar may be volatile; one that was simply unused has left the DAG. */
  @Override
  public boolean hasEffect() {
    if (format() == Format.SOPP
        || format() == Format.SOPK
        || format() == Format.MUBUF
        || format() == Format.DS
        || format() == Format.EXP
        || is(Opcode.RETURN)
        || is(Opcode.S_AND_SAVEEXEC_B64)) {
      return true;
    }
    for (Operand.Register register : written) {
      if (register.variable().kind() == Variable.Kind.RESERVED) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether an allocated vector instruction needs VOP3: for modifiers, a scalar second source, or a
   * mask outside VCC.
   */
  public boolean isLong() {
    if (!format().isShortVector() || opcode.movesLane()) {
      return format() == Format.VOP3;
    }
    boolean isLong = sources.size() > 1 && !sources.get(1).isIn(Bank.VECTOR);
    for (int index = 0; index < sources.size(); index++) {
      Operand source = sources.get(index);
      isLong |= source instanceof Operand.Modified || (index >= 2 && !isVgprOrVcc(source));
    }
    for (Operand result : results) {
      isLong |= !isVgprOrVcc(result);
    }
    return isLong;
  }

  private static boolean isVgprOrVcc(Operand operand) {
    return operand instanceof Operand.Register register
        && (register.bank() == Bank.VECTOR || register.number() == Operand.VCC);
  }

  /** The size of an allocated instruction. */
  public int dwords() {
    if (dwords == 0) {
      dwords = measure();
    }
    return dwords;
  }

  private int measure() {
    boolean hasTwo =
        isLong()
            || format() == Format.SOPK
            || format() == Format.MUBUF
            || format() == Format.DS
            || format() == Format.EXP;
    for (Operand source : sources) {
      hasTwo |= source.isLiteral();
    }
    return hasTwo ? 2 : 1;
  }
}
