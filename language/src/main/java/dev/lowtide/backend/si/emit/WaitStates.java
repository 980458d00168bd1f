package dev.lowtide.backend.si.emit;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.Format;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.SiKernel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Some results reach their register a few cycles late, and the hardware does not wait for them. So
 * this puts {@code s_nop} wherever too few instructions lie between the writer and a reader.
 */
final class WaitStates {
  /** That so many instructions must lie between any such writer and here. */
  private record Gap(int states, Predicate<MachineInstruction> isWriter) {}

  private WaitStates() {}

  static void insert(SiKernel kernel) {
    for (MachineBlock block : kernel.blocks()) {
      List<MachineInstruction> padded = new ArrayList<>();
      for (MachineInstruction instruction : block.instructions()) {
        int lacking = 0;
        for (Gap gap : gapsBefore(instruction)) {
          lacking = Math.max(lacking, lacking(gap, gap.states, block, padded, new HashSet<>()));
        }
        if (lacking > 0) {
          padded.add(MachineInstruction.control(Opcode.S_NOP, lacking - 1));
        }
        padded.add(instruction);
      }
      block.instructions().clear();
      block.instructions().addAll(padded);
    }
  }

  /** The rule for buffer accesses is the ISA manual's, which LLVM applies only to later chips. */
  private static List<Gap> gapsBefore(MachineInstruction reader) {
    List<Operand.Register> read = reader.read();
    String name = reader.opcode().name();
    if (reader.format() == Format.SMRD) {
      boolean isBuffer = name.startsWith("s_buffer");
      return List.of(new Gap(4, writer -> (isBuffer || isVector(writer)) && writes(writer, read)));
    }
    if (reader.format() == Format.MUBUF) {
      return List.of(new Gap(5, writer -> isVector(writer) && writes(writer, read)));
    }
    if (reader.format() == Format.VOP2
        && reader.opcode().movesLane()
        && reader.sources().get(1) instanceof Operand.Register lane) {
      return List.of(new Gap(4, writer -> isVector(writer) && writes(writer, List.of(lane))));
    }
    if (name.startsWith("v_div_fmas")) {
      return List.of(new Gap(4, writer -> isVector(writer) && writes(writer, Operand.VCC, 2)));
    }
    if (name.startsWith("s_getreg") || name.startsWith("s_setreg")) {
      return List.of(new Gap(2, writer -> writer.opcode().name().startsWith("s_setreg")));
    }
    return List.of();
  }

  private static boolean isVector(MachineInstruction instruction) {
    return instruction.format().isShortVector() || instruction.format() == Format.VOP3;
  }

  private static boolean writes(MachineInstruction writer, List<Operand.Register> registers) {
    for (Operand.Register register : registers) {
      if (register.bank() == Bank.SCALAR && writes(writer, register.number(), register.size())) {
        return true;
      }
    }
    return false;
  }

  private static boolean writes(MachineInstruction writer, int first, int count) {
    for (Operand.Register result : writer.written()) {
      if (result.bank() == Bank.SCALAR
          && result.number() < first + count
          && first < result.number() + result.size()) {
        return true;
      }
    }
    return false;
  }

  /** How many of the wanted states the worst path to the end of some of a block's code lacks. */
  private static int lacking(
      Gap gap,
      int wanted,
      MachineBlock block,
      List<MachineInstruction> code,
      Set<Map.Entry<MachineBlock, Integer>> visited) {
    int left = wanted;
    for (int index = code.size() - 1; index >= 0 && left > 0; index--) {
      MachineInstruction earlier = code.get(index);
      if (gap.isWriter.test(earlier)) {
        return left;
      }
      left -= earlier.is(Opcode.S_NOP) ? earlier.immediate() + 1 : 1;
    }
    int worst = 0;
    if (left > 0 && visited.add(Map.entry(block, left))) {
      for (MachineBlock before : block.predecessors(Bank.SCALAR)) {
        worst = Math.max(worst, lacking(gap, left, before, before.instructions(), visited));
      }
    }
    return worst;
  }
}
