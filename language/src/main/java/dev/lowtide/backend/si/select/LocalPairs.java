package dev.lowtide.backend.si.select;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.si.code.Format;
import dev.lowtide.backend.si.code.MachineBlock;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Opcodes;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.SiKernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins two reads of LDS dwords from one address register, with no other effect between them, into
 * one.
 */
final class LocalPairs {
  private static final Opcode READ = Opcodes.localLoad(4, false);

  /** How far back a read may move. */
  private static final int REACH = 24;

  /** A pair's offsets have 8 bits each, which count dwords or strides. Others need a new base. */
  private static final int NEAR = 1024;

  private static final int STRIDE = 256;

  private LocalPairs() {}

  private static Operand add(
      SiKernel kernel, Operand address, int bytes, List<MachineInstruction> code) {
    Operand sum = kernel.variable(Variable.Kind.ORDINARY, Bank.VECTOR, 1);
    Operand carry = kernel.pinned(Variable.Kind.FIXED, Bank.SCALAR, Operand.VCC, 2);
    code.add(
        MachineInstruction.of(
            Opcode.V_ADD_I32, List.of(sum, carry), List.of(Operand.Immediate.of(bytes), address)));
    return sum;
  }

  static void merge(SiKernel kernel, MachineBlock block) {
    List<MachineInstruction> instructions = block.instructions();
    // By address register, the place of a read that still lacks a partner.
    Map<Operand, Integer> waiting = new HashMap<>();
    Map<Integer, List<MachineInstruction>> inserted = new HashMap<>();
    Map<Map.Entry<Operand, Integer>, Operand> bases = new HashMap<>();
    for (int index = 0; index < instructions.size(); index++) {
      MachineInstruction second = instructions.get(index);
      if (!second.is(READ)) {
        if (second.hasEffect() && second.format() != Format.MUBUF) {
          waiting.clear();
        }
        continue;
      }
      Integer place = waiting.put(second.sources().getFirst(), index);
      if (place == null || index - place > REACH) {
        continue;
      }
      MachineInstruction first = instructions.get(place);
      int low = Math.min(first.immediate(), second.immediate());
      int high = Math.max(first.immediate(), second.immediate());
      boolean isStrided = high >= NEAR && low % STRIDE == 0 && high % STRIDE == 0;
      int unit = isStrided ? STRIDE : 4;
      int base = isStrided ? 0 : low - low % NEAR;
      if (low % 4 == 0 && high % 4 == 0 && (high - base) / unit < 256) {
        List<MachineInstruction> code = new ArrayList<>();
        Operand address = first.sources().getFirst();
        if (base > 0) {
          address =
              bases.computeIfAbsent(
                  Map.entry(address, base), sum -> add(kernel, sum.getKey(), base, code));
        }
        Operand.Register both = kernel.variable(Variable.Kind.ORDINARY, Bank.VECTOR, 2);
        int offsets =
            ((second.immediate() - base) / unit) << 8 | ((first.immediate() - base) / unit);
        code.add(
            new MachineInstruction(
                Opcodes.localPairLoad(isStrided), List.of(both), List.of(address), offsets, false));
        code.forEach(instruction -> instruction.madeFor(first.node()));
        inserted.put(place, code);
        instructions.set(place, MachineInstruction.copy(first.results().getFirst(), both.dword(0)));
        instructions.set(
            index, MachineInstruction.copy(second.results().getFirst(), both.dword(1)));
        waiting.remove(second.sources().getFirst());
      }
    }
    List<MachineInstruction> old = List.copyOf(instructions);
    instructions.clear();
    for (int index = 0; index < old.size(); index++) {
      instructions.addAll(inserted.getOrDefault(index, List.of()));
      instructions.add(old.get(index));
    }
  }
}
