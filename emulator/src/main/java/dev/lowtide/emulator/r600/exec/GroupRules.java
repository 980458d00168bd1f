package dev.lowtide.emulator.r600.exec;

import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.AluInstruction;
import dev.lowtide.emulator.r600.decode.AluInstruction.Arithmetic;
import dev.lowtide.emulator.r600.decode.AluSource;
import dev.lowtide.emulator.r600.disasm.R600Text;
import dev.lowtide.emulator.r600.isa.AluOpcode;
import dev.lowtide.emulator.r600.isa.AluOpcode.Units;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The limits on one ALU group: its slots, its literals, and the ports through which it reads
 * registers and constants.
 */
final class GroupRules {
  static final int TRANS = 4;

  /** For each bank swizzle, the cycle in which each source is read. */
  private static final List<String> VECTOR_CYCLES =
      List.of("012", "021", "120", "102", "201", "210");

  private static final List<String> TRANS_CYCLES = List.of("210", "122", "212", "221");

  /** For each cycle and channel, the one GPR that can be read. */
  private final Map<List<Integer>, AluSource> gprPorts = new HashMap<>();

  /** Each of two ports reads the XY or the ZW half of one constant. */
  private final Set<List<Integer>> constantPorts = new HashSet<>();

  private GroupRules() {}

  /** Checks a group, and returns the slot of each of its instructions. */
  static int[] check(AluGroup group) {
    List<AluInstruction> instructions = group.instructions();
    if (!instructions.getLast().common().isLast()
        || group.literals().size() < group.literalsNeeded()) {
      throw Refusal.illegal(
          "the clause ends within a group or its literals; a clause holds whole groups, in at most 128 words");
    }
    if (instructions.size() > Registers.SLOTS) {
      throw Refusal.illegal(
          "a group holds at most 5 instructions, and this one has " + instructions.size());
    }
    int[] slots = assignSlots(instructions);
    GroupRules rules = new GroupRules();
    for (int i = 0; i < slots.length; i++) {
      rules.reservePorts(instructions.get(i), slots[i] == TRANS);
    }
    checkCompany(instructions);
    return slots;
  }

  /**
   * Instructions come in the order X, Y, Z, W, trans. One whose channel's turn is past goes to the
   * trans unit.
   */
  private static int[] assignSlots(List<AluInstruction> instructions) {
    int[] slots = new int[instructions.size()];
    int previous = -1;
    for (int i = 0; i < slots.length; i++) {
      AluInstruction instruction = instructions.get(i);
      Units units = instruction instanceof Arithmetic alu ? alu.opcode().units : Units.VECTOR;
      int channel = instruction.common().channel();
      if (previous == TRANS) {
        throw Refusal.illegal(
            "a group has one trans slot, which comes last, and "
                + instructions.get(i - 1).mnemonic()
                + " has taken it");
      }
      if (units == Units.VECTOR && channel <= previous) {
        throw Refusal.illegal(
            instruction.mnemonic()
                + " cannot run in the trans slot, and its vector slot is taken or out of order");
      }
      if (instruction instanceof AluInstruction.Lds && channel != 0) {
        throw Refusal.illegal("an LDS instruction must be in slot X");
      }
      previous = units == Units.TRANS || channel <= previous ? TRANS : channel;
      slots[i] = previous;
    }
    return slots;
  }

  private static void checkCompany(List<AluInstruction> instructions) {
    List<Arithmetic> arithmetic =
        instructions.stream()
            .filter(Arithmetic.class::isInstance)
            .map(Arithmetic.class::cast)
            .toList();
    if (arithmetic.stream()
            .filter(alu -> alu.opcode().form == AluOpcode.Form.SETS_PREDICATE)
            .count()
        > 1) {
      throw Refusal.illegal("a group holds at most one PRED_SET");
    }
    long reductions =
        arithmetic.stream().filter(alu -> alu.opcode().form == AluOpcode.Form.REDUCES).count();
    if (reductions != 0 && reductions != 4) {
      throw Refusal.illegal("a reduction must fill all four vector slots");
    }
    List<List<Integer>> written =
        arithmetic.stream()
            .filter(alu -> alu.writes() && !alu.isRelative())
            .map(alu -> List.of(alu.gpr(), alu.common().channel()))
            .toList();
    if (new HashSet<>(written).size() < written.size()) {
      throw Refusal.illegal("two slots of a group write the same register");
    }
  }

  private void reservePorts(AluInstruction instruction, boolean isTrans) {
    List<String> swizzles = isTrans ? TRANS_CYCLES : VECTOR_CYCLES;
    int swizzle = instruction.common().bankSwizzle();
    if (swizzle >= swizzles.size()) {
      throw Refusal.illegal(
          "the slot of " + instruction.mnemonic() + " has no bank swizzle " + swizzle);
    }
    List<AluSource> sources = instruction.usedSources();
    // The trans unit takes its constants in the first cycles, one in each.
    long constants = isTrans ? sources.stream().filter(AluSource::isConstant).count() : 0;
    if (constants > 2) {
      throw Refusal.illegal("the trans slot can read at most 2 constants");
    }
    for (int i = 0; i < sources.size(); i++) {
      AluSource source = sources.get(i);
      int cycle = swizzles.get(swizzle).charAt(i) - '0';
      if (cycle < constants
          && (source.isGpr()
              || source.selector() == AluSource.PV
              || source.selector() == AluSource.PS)) {
        throw Refusal.illegal(
            "the bank swizzle has the trans slot read "
                + R600Text.source(source)
                + " in cycle "
                + cycle
                + ", which a constant takes");
      }
      boolean repeatsFirst = i == 1 && !isTrans && isSameRegister(source, sources.getFirst());
      if (source.isGpr() && !repeatsFirst) {
        reserveGpr(source, cycle);
      } else if (source.isKcache()
          && constantPorts.add(List.of(source.selector(), source.channel() / 2))
          && constantPorts.size() > 2) {
        throw Refusal.illegal(
            "a group can read at most 2 pairs (XY or ZW) of kcache constants, and "
                + R600Text.source(source)
                + " is in a third");
      }
    }
  }

  private void reserveGpr(AluSource source, int cycle) {
    AluSource holder = gprPorts.putIfAbsent(List.of(cycle, source.channel()), source);
    if (holder != null && !isSameRegister(holder, source)) {
      throw Refusal.illegal(
          "a channel has one read port a cycle, and the bank swizzles read both "
              + R600Text.source(holder)
              + " and "
              + R600Text.source(source)
              + " in cycle "
              + cycle);
    }
  }

  private static boolean isSameRegister(AluSource a, AluSource b) {
    return a.selector() == b.selector()
        && a.channel() == b.channel()
        && a.isRelative() == b.isRelative();
  }
}
