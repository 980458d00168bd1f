package dev.lowtide.target.si.code;

import dev.lowtide.machine.Bank;
import dev.lowtide.machine.Step;
import dev.lowtide.machine.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An instruction, with its operands in the order of the assembly syntax, and SCC last.
 *
 * <p>A buffer access reads (data, if any; address; descriptor; scalar offset), and a buffer atomic
 * returns in its data registers. A DS instruction reads (address; data...).
 *
 * @param immediate a memory access's offset, or the constant of an SOPP instruction
 * @param coherent GLC: a load bypasses the cache, and an atomic returns the old value
 */
public record MachineInstruction(
    Opcode opcode, List<Operand> results, List<Operand> sources, int immediate, boolean coherent)
    implements Step {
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

  public Format format() {
    return opcode.format();
  }

  public boolean is(Opcode other) {
    return opcode.equals(other);
  }

  @Override
  public boolean isCopy() {
    return is(Opcode.COPY) && sources.getFirst() instanceof Operand.Register;
  }

  @Override
  public List<Operand.Register> written() {
    return registers(results);
  }

  @Override
  public List<Operand.Register> read() {
    return registers(sources);
  }

  private static List<Operand.Register> registers(List<Operand> operands) {
    List<Operand.Register> registers = new ArrayList<>(operands.size());
    for (Operand operand : operands) {
      if (operand.plain() instanceof Operand.Register register) {
        registers.add(register);
      }
    }
    return registers;
  }

  /** The instruction with each register operand changed. */
  public MachineInstruction map(UnaryOperator<Operand.Register> change) {
    return new MachineInstruction(
        opcode, map(results, change), map(sources, change), immediate, coherent);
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
        || format() == Format.MUBUF
        || format() == Format.DS
        || is(Opcode.S_AND_SAVEEXEC_B64)) {
      return true;
    }
    return written().stream()
        .anyMatch(register -> register.variable().kind() == Variable.Kind.RESERVED);
  }

  /**
   * Whether an allocated vector instruction needs VOP3: for modifiers, a scalar second source, or a
   * mask outside VCC.
   */
  public boolean isLong() {
    if (!format().isShortVector() || opcode.movesLane()) {
      return format() == Format.VOP3;
    }
    if (sources.stream().anyMatch(Operand.Modified.class::isInstance)
        || (sources.size() > 1 && !sources.get(1).isIn(Bank.VECTOR))) {
      return true;
    }
    return Stream.concat(results.stream(), sources.stream().skip(2))
        .anyMatch(
            mask ->
                !(mask instanceof Operand.Register register
                    && (register.bank() == Bank.VECTOR || register.number() == Operand.VCC)));
  }

  /** The size of an allocated instruction. */
  public int dwords() {
    return isLong()
            || format() == Format.MUBUF
            || format() == Format.DS
            || sources.stream().anyMatch(Operand::isLiteral)
        ? 2
        : 1;
  }
}
