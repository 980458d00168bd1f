package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.KernelHeader;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.disasm.InstructionText;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import dev.lowtide.emulator.si.isa.VectorOperation;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.List;
import java.util.Optional;

/** The hardware's rules for the operands of one instruction. */
final class OperandRules {
  private OperandRules() {}

  /** The rule that an instruction breaks, if any. */
  static Optional<String> violation(Instruction instruction, KernelHeader header) {
    for (List<Location> locations : List.of(instruction.results(), instruction.sources())) {
      for (Location location : locations) {
        Optional<String> problem = registers(location, header);
        if (problem.isPresent()) {
          return problem;
        }
      }
    }
    return instruction.opcode() instanceof VectorOpcode opcode
        ? vectorSources(instruction, opcode.operation())
        : Optional.empty();
  }

  private static Optional<String> registers(Location location, KernelHeader header) {
    int end = location.code() + location.dwords();
    String problem = null;
    if (location.isVectorRegister() && end - Location.V0 > header.vgprs()) {
      problem = " lies past the " + header.vgprs() + " VGPRs that the kernel declares";
    } else if (location.code() < Location.SGPRS && end > header.sgprs()) {
      problem = " lies past the " + header.sgprs() + " SGPRs that the kernel declares";
    } else if (location.isScalarRegister()
        && location.code() % Math.min(location.dwords(), 4) != 0) {
      problem = " does not start at a multiple of " + Math.min(location.dwords(), 4);
    }
    return problem == null
        ? Optional.empty()
        : Optional.of(InstructionText.registers(location.code(), location.dwords()) + problem);
  }

  private static Optional<String> vectorSources(
      Instruction instruction, VectorOperation operation) {
    List<Location> sources = instruction.sources();
    Form form = operation.form();
    boolean needsVector =
        form == Form.READS_LANE
            || form == Form.READS_FIRST_LANE
            || form == Form.RELATIVE_SOURCE
            || form == Form.RELATIVE_BOTH;
    if (needsVector && !sources.getFirst().isVectorRegister()) {
      return Optional.of("the first source must be a VGPR");
    }
    if ((form == Form.WRITES_LANE && sources.getFirst().isVectorRegister())
        || (form == Form.READS_MASK && sources.getLast().isVectorRegister())) {
      return Optional.of("a VGPR stands where a scalar must");
    }
    if (sources.stream()
        .anyMatch(
            source -> (source.isNegated() || source.isAbsolute()) && !source.type().isFloat())) {
      return Optional.of("an integer operand has a float modifier");
    }
    // A lane selector in M0 has a path of its own.
    long scalars =
        (form == Form.WRITES_LANE && sources.getLast().code() == Location.M0
                ? sources.subList(0, 1)
                : sources)
            .stream()
                .filter(
                    source ->
                        !source.isVectorRegister()
                            && !source.isInlineInteger()
                            && !source.isInlineFloat())
                .map(
                    source ->
                        List.of(
                            source.code(), source.code() == Location.LITERAL ? 1 : source.dwords()))
                .distinct()
                .count();
    return scalars > 1
        ? Optional.of(
            "a vector instruction can read one scalar register or literal, and this one reads "
                + scalars)
        : Optional.empty();
  }
}
