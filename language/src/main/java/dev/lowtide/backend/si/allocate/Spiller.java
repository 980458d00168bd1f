package dev.lowtide.backend.si.allocate;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Opcodes;
import dev.lowtide.backend.si.code.Operand;
import dev.lowtide.backend.si.code.SiKernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps variables out of their registers, loading them before each read and storing them after each
 * write: SGPRs in the lanes of VGPRs, and VGPRs in scratch memory. None of this touches SCC.
 */
final class Spiller {
  static final int LANES = 64;
  private static final int BUFFER_OFFSETS = 1 << 12;

  private final SiKernel kernel;
  private final List<Operand.Register> laneRegisters = new ArrayList<>();
  private final Operand.@Nullable Register farOffset;
  private int lanesTaken;

  Spiller(SiKernel kernel) {
    this.kernel = kernel;
    // A slot beyond the reach of an instruction's offset needs an SGPR, after those are allocated.
    farOffset =
        kernel.inputs().scratch()
            ? kernel.pinned(Variable.Kind.RESERVED, Bank.SCALAR, kernel.inputs().spareRegister(), 1)
            : null;
  }

  /** Spills variables of one bank, to the given slots among new ones. */
  void spill(Map<Variable, Integer> newSlots, Bank bank) {
    boolean scalar = bank == Bank.SCALAR;
    int first = scalar ? lanesTaken : kernel.privateBytes() / 4;
    int taken =
        newSlots.entrySet().stream()
            .mapToInt(slot -> slot.getValue() + slot.getKey().size())
            .max()
            .orElseThrow();
    Map<Variable, Integer> slots = new HashMap<>(newSlots);
    slots.replaceAll((_, slot) -> first + slot);
    if (scalar) {
      lanesTaken += taken;
      while (laneRegisters.size() * LANES < lanesTaken) {
        laneRegisters.add(kernel.variable(Variable.Kind.SPILL_LANES, Bank.VECTOR, 1));
      }
    } else {
      kernel.growPrivateBytes(4 * taken);
    }
    kernel
        .blocks()
        .forEach(block -> block.rewrite((instruction, out) -> rewrite(instruction, slots, out)));
  }

  private void rewrite(
      MachineInstruction instruction,
      Map<Variable, Integer> slots,
      Consumer<MachineInstruction> out) {
    Map<Variable, Operand.Register> temporaries = new HashMap<>();
    UnaryOperator<Operand.Register> moved =
        register -> {
          if (!slots.containsKey(register.variable())) {
            return register;
          }
          Operand.Register whole =
              temporaries.computeIfAbsent(
                  register.variable(),
                  variable ->
                      kernel.variable(
                          Variable.Kind.SPILL_TEMPORARY, variable.bank(), variable.size()));
          return new Operand.Register(whole.variable(), register.offset(), register.size());
        };
    MachineInstruction rewritten = instruction.map(moved);
    if (temporaries.isEmpty()) {
      out.accept(instruction);
    } else if (!instruction.is(Opcode.UNDEFINE)) {
      transfer(instruction.read(), slots, moved, true, out);
      out.accept(rewritten);
      transfer(instruction.written(), slots, moved, false, out);
    }
  }

  private void transfer(
      List<Operand.Register> registers,
      Map<Variable, Integer> slots,
      UnaryOperator<Operand.Register> moved,
      boolean loads,
      Consumer<MachineInstruction> out) {
    for (Operand.Register register : new LinkedHashSet<>(registers)) {
      Integer first = slots.get(register.variable());
      for (int index = 0; first != null && index < register.size(); index++) {
        Operand.Register dword = moved.apply(register).dword(index);
        int slot = first + register.offset() + index;
        if (!loads) {
          kernel.countSpill();
        }
        if (register.bank() == Bank.SCALAR) {
          out.accept(laneMove(dword, slot, loads));
        } else {
          scratchMove(dword, 4 * slot, loads, out);
        }
      }
    }
  }

  private MachineInstruction laneMove(Operand.Register dword, int slot, boolean loads) {
    Operand lanes = laneRegisters.get(slot / LANES);
    Operand lane = Operand.Immediate.of(slot % LANES);
    return loads
        ? MachineInstruction.of(Opcode.V_READLANE_B32, List.of(dword), List.of(lanes, lane))
        : MachineInstruction.of(Opcode.V_WRITELANE_B32, List.of(lanes), List.of(dword, lane));
  }

  private void scratchMove(
      Operand.Register dword, int address, boolean loads, Consumer<MachineInstruction> out) {
    Operand scalarOffset = Operand.Immediate.of(0);
    if (address >= BUFFER_OFFSETS) {
      // The scalar offset is added after the lanes are interleaved, so it counts the bytes of all.
      scalarOffset = requireNonNull(farOffset);
      out.accept(
          MachineInstruction.copy(
              scalarOffset, Operand.Immediate.of((long) (address & -BUFFER_OFFSETS) * LANES)));
    }
    List<Operand> sources = new ArrayList<>(loads ? List.of() : List.of(dword));
    sources.addAll(List.of(new Operand.Undefined(), kernel.scratch(), scalarOffset));
    Opcode opcode = loads ? Opcodes.bufferLoad(4, false) : Opcodes.bufferStore(4);
    out.accept(
        new MachineInstruction(
            opcode, loads ? List.of(dword) : List.of(), sources, address % BUFFER_OFFSETS, false));
  }
}
