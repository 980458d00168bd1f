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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Joins two reads of LDS dwords from one address register, with no other effect between them, into
 * one.
 */
final class LocalPairs {
  private static final Opcode READ = Opcodes.localLoad(4, false);

  /** How far back a read may move. */
  private static final int REACH = 24;

  private LocalPairs() {}

  static void merge(SiKernel kernel, MachineBlock block) {
    List<MachineInstruction> instructions = block.instructions();
    // By address register, the place of a read that still lacks a partner.
    Map<Operand, Integer> waiting = new HashMap<>();
    Map<Integer, MachineInstruction> inserted = new HashMap<>();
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
      int unit = Math.max(first.immediate(), second.immediate()) < 1024 ? 4 : 256;
      if (first.immediate() % unit == 0 && second.immediate() % unit == 0) {
        Operand.Register both = kernel.variable(Variable.Kind.ORDINARY, Bank.VECTOR, 2);
        int offsets = (second.immediate() / unit) << 8 | (first.immediate() / unit);
        inserted.put(
            place,
            new MachineInstruction(
                    Opcodes.localPairLoad(unit > 4), List.of(both), first.sources(), offsets, false)
                .madeFor(first.node()));
        instructions.set(place, MachineInstruction.copy(first.results().getFirst(), both.dword(0)));
        instructions.set(
            index, MachineInstruction.copy(second.results().getFirst(), both.dword(1)));
        waiting.remove(second.sources().getFirst());
      }
    }
    List<MachineInstruction> old = List.copyOf(instructions);
    instructions.clear();
    for (int index = 0; index < old.size(); index++) {
      Optional.ofNullable(inserted.get(index)).ifPresent(instructions::add);
      instructions.add(old.get(index));
    }
  }
}
