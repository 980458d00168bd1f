package dev.lowtide.backend.si.emit;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.Format;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.ShaderRegisters;
import dev.lowtide.backend.si.code.SiKernel;
import dev.lowtide.base.ConstantTables;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A kernel that only remains to be written, as text or as bytes. */
public final class FinishedKernel {
  private final SiKernel kernel;
  private final Listing listing;
  private final CodeHeader header;

  private FinishedKernel(SiKernel kernel) {
    this.kernel = kernel;
    header = new CodeHeader(kernel);
    kernel.blocks().getLast().instructions().removeIf(instruction -> instruction.is(Opcode.RETURN));
    listing = new Listing(kernel);
  }

  /** Finishes a kernel whose variables have their registers. */
  public static FinishedKernel of(SiKernel kernel) {
    kernel.blocks().forEach(block -> block.rewrite(FinishedKernel::makeReal));
    dropEarlyRestores(kernel);
    WaitCounts.insert(kernel);
    WaitStates.insert(kernel);
    return new FinishedKernel(kernel);
  }

  /** Where nested ifs end together, only the outer one needs to restore the exec mask. */
  private static void dropEarlyRestores(SiKernel kernel) {
    boolean restoresNext = false;
    for (MachineBlock block : kernel.blocks().reversed()) {
      List<MachineInstruction> code = block.instructions();
      if (restoresNext && !code.isEmpty() && isRestore(code.getLast(), kernel)) {
        code.removeLast();
      }
      restoresNext = code.isEmpty() ? restoresNext : isRestore(code.getFirst(), kernel);
    }
  }

  private static boolean isRestore(MachineInstruction instruction, SiKernel kernel) {
    return instruction.is(Opcode.S_MOV_B64) && instruction.written().contains(kernel.exec());
  }

  /** Turns copies into moves, and drops SCC from the operands. */
  private static void makeReal(MachineInstruction instruction, Consumer<MachineInstruction> out) {
    if (instruction.format() != Format.PSEUDO || instruction.is(Opcode.RETURN)) {
      out.accept(
          !endsInScc(instruction.results()) && !endsInScc(instruction.sources())
              ? instruction
              : new MachineInstruction(
                      instruction.opcode(),
                      named(instruction.results()),
                      named(instruction.sources()),
                      instruction.immediate(),
                      instruction.coherent())
                  .madeFor(instruction.node()));
    } else if (instruction.is(Opcode.COPY)) {
      Operand.Register to = instruction.written().getFirst();
      if (!(instruction.sources().getFirst() instanceof Operand.Register from
          && from.bank() == to.bank()
          && from.number() == to.number())) {
        Opcode move =
            to.bank() == Bank.VECTOR
                ? Opcode.V_MOV_B32
                : to.size() == 2 ? Opcode.S_MOV_B64 : Opcode.S_MOV_B32;
        out.accept(
            MachineInstruction.of(move, instruction.results(), instruction.sources())
                .madeFor(instruction.node()));
      }
    }
  }

  private static List<Operand> named(List<Operand> operands) {
    return endsInScc(operands) ? operands.subList(0, operands.size() - 1) : operands;
  }

  private static boolean endsInScc(List<Operand> operands) {
    return !operands.isEmpty() && operands.getLast().isIn(Bank.CONDITION);
  }

  public String name() {
    return kernel.name();
  }

  public int spills() {
    return kernel.spills();
  }

  ConstantTables constants() {
    return kernel.layout().constants();
  }

  /** The block that the kernels of a module share, if any of these uses it. */
  static Optional<ConstantTables> variablesOf(List<FinishedKernel> kernels) {
    return kernels.stream()
        .map(finished -> finished.kernel.layout().variables())
        .filter(block -> !block.isEmpty())
        .findFirst();
  }

  Listing listing() {
    return listing;
  }

  /** A shader has none. */
  @Nullable CodeHeader header() {
    return kernel.inputs().shader() == null ? header : null;
  }

  /** Registers and their values, in turn, for {@code .AMDGPU.config}. */
  List<Integer> configuration() {
    ShaderRegisters shader = kernel.inputs().shader();
    return shader == null
        ? header.configuration()
        : ShaderSettings.of(shader, header.configuration());
  }
}
