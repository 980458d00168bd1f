package dev.lowtide.emulator.r600.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.arithmetic.Computation.Narrow;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.RoutineBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.AluInstruction;
import dev.lowtide.emulator.r600.decode.AluInstruction.Arithmetic;
import dev.lowtide.emulator.r600.decode.AluInstruction.Lds;
import dev.lowtide.emulator.r600.isa.AluOpcode.Form;
import dev.lowtide.emulator.r600.isa.LdsOpcode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Translates an ALU group, all of whose slots read before any writes. A result goes straight to its
 * register if no slot that is still to come reads that; otherwise it waits in its PV or PS row
 * until the end of the group.
 */
final class GroupTranslator {
  private static final Narrow SCALE =
      (a, modifier, _, _) -> Floats.write(Floats.read(a, 0) * Floats.outputScale(modifier), 0);
  private static final Narrow CLAMP =
      (a, _, _, _) -> Floats.write((float) Floats.saturate(Floats.read(a, 0), Mode.DX10_CLAMP), 0);
  static final Narrow PREDICATE_RESULT = (truth, _, _, _) -> ~truth & Floats.ONE;
  private static final Narrow OR_DISABLED = (truth, enabled, _, _) -> truth | ~enabled;

  private record Slot(
      int number, AluInstruction instruction, List<Operand> sources, Operand enabled) {}

  private final RoutineBuilder builder;
  private final Registers registers;
  private final ClauseOperands operands;
  private final AluGroup group;
  private final Site site;
  private final int set;
  private final Map<Integer, Operand> results = new HashMap<>();
  private final List<Runnable> writes = new ArrayList<>();

  /** The writes to AR.x and the predicate, which the other writes must not see. */
  private final List<Runnable> lateWrites = new ArrayList<>();

  /** {@code set} says which of the two sets of PV and PS rows is this group's. */
  GroupTranslator(
      RoutineBuilder builder,
      Registers registers,
      ClauseOperands operands,
      AluGroup group,
      Site site,
      int set) {
    this.builder = builder;
    this.registers = registers;
    this.operands = operands;
    this.group = group;
    this.site = site;
    this.set = set;
  }

  static boolean has(AluGroup group, Predicate<Arithmetic> test) {
    return group.instructions().stream()
        .anyMatch(instruction -> instruction instanceof Arithmetic alu && test.test(alu));
  }

  void translate() {
    List<Slot> slots = read();
    if (has(
        group, alu -> alu.opcode().form == Form.ACCUMULATES || alu.opcode().form == Form.REDUCES)) {
      slots = slots.reversed();
    }
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      switch (slot.instruction) {
        case Lds lds -> lds(lds, slot);
        case Arithmetic alu -> arithmetic(alu, slot, slots.subList(i + 1, slots.size()));
      }
    }
    writes.forEach(Runnable::run);
    lateWrites.forEach(Runnable::run);
    operands.finish(group, results, has(group, alu -> alu.opcode().form == Form.SETS_ADDRESS));
  }

  private List<Slot> read() {
    int[] numbers = GroupRules.check(group);
    Map<Integer, Operand> enables = new HashMap<>();
    List<Slot> slots = new ArrayList<>();
    for (AluInstruction instruction : group.instructions()) {
      Operand enabled =
          enables.computeIfAbsent(
              instruction.common().predicateSelect(), _ -> operands.enabled(instruction));
      List<Operand> sources =
          instruction.usedSources().stream()
              .map(source -> operands.read(source, instruction, group, enabled, site))
              .toList();
      slots.add(new Slot(numbers[slots.size()], instruction, sources, enabled));
    }
    return slots;
  }

  private void arithmetic(Arithmetic alu, Slot slot, List<Slot> toCome) {
    Form form = alu.opcode().form;
    if (form == Form.BARRIER || form == Form.NOTHING) {
      return;
    }
    Operand register =
        alu.writes() && !alu.isRelative() ? registers.gpr(alu.gpr(), alu.common().channel()) : null;
    boolean isDirect =
        register != null
            && form == Form.PLAIN
            && slot.enabled.equals(Operand.TRUE)
            && toCome.stream().noneMatch(other -> other.sources.contains(register));
    Operand result = isDirect ? requireNonNull(register) : registers.forwarded(set, slot.number);
    compute(alu, slot, result);
    // A reduction's total appears in slot X, which comes last.
    Operand value = form == Form.REDUCES ? registers.forwarded(set, 0) : result;
    if (value.equals(result)) {
      modifyOutput(alu, result);
    }
    results.put(slot.number, value);
    if (form == Form.SETS_ADDRESS) {
      lateWrites.addFirst(() -> write(registers.index(), value, slot.enabled));
    }
    if (alu.writes() && !isDirect) {
      writes.add(
          register == null
              ? () -> operands.writeRelative(alu, value, slot.enabled, site)
              : () -> write(register, value, slot.enabled));
    }
  }

  private void compute(Arithmetic alu, Slot slot, Operand result) {
    Narrow function = alu.opcode().formula.function();
    Operand[] sources = slot.sources.toArray(new Operand[0]);
    switch (alu.opcode().form) {
      case ACCUMULATES, REDUCES -> {
        // Adding -0.0 changes no float.
        Operand nothing = Operand.constant(alu.opcode().formula.givesFloat() ? Floats.SIGN : 0);
        Operand above =
            alu.opcode().form == Form.REDUCES
                ? registers.forwarded(set, slot.number + 1)
                : results.getOrDefault(slot.number + 1, nothing);
        Operand sum = slot.number == 3 ? nothing : above;
        builder.assign(
            result, function, sources[0], sources.length > 1 ? sources[1] : Operand.LANE, sum);
      }
      case SETS_PREDICATE -> {
        Operand truth = builder.compute(function, sources);
        builder.assign(result, PREDICATE_RESULT, truth);
        if (alu.updatesExecMask()) {
          builder.pack(
              Registers.NEXT_EXEC,
              slot.enabled.equals(Operand.TRUE)
                  ? truth
                  : builder.compute(OR_DISABLED, truth, slot.enabled));
        }
        if (alu.updatesPredicate()) {
          lateWrites.add(() -> write(registers.predicate(), truth, slot.enabled));
        }
      }
      default -> builder.assign(result, function, sources);
    }
  }

  /** Both modifiers leave integer results alone. */
  private void modifyOutput(Arithmetic alu, Operand result) {
    if (alu.outputModifier() != 0 && alu.opcode().formula.givesFloat()) {
      builder.assign(result, SCALE, result, Operand.constant(alu.outputModifier()));
    }
    if (alu.clamps() && alu.opcode().formula.givesFloat()) {
      builder.assign(result, CLAMP, result);
    }
  }

  private void write(Operand register, Operand value, Operand enabled) {
    if (enabled.equals(Operand.TRUE)) {
      builder.move(register, value);
    } else {
      builder.select(register, enabled, value, register);
    }
  }

  private void lds(Lds lds, Slot slot) {
    LdsOpcode opcode = lds.opcode();
    List<Operand> sources = slot.sources;
    Access access = new Access(Space.LOCAL, opcode.size(), opcode.size(), site);
    for (int i = 0; i < opcode.accesses(); i++) {
      boolean isSecond = i == 1;
      Operand lanes =
          sources.get(isSecond && opcode.second() == LdsOpcode.Second.AT_SECOND_SOURCE ? 1 : 0);
      int offset = isSecond && opcode.second() == LdsOpcode.Second.AT_OFFSET ? 4 * lds.offset() : 0;
      Address address = new Address(Pair.constant(offset), Pair.extend(lanes), slot.enabled);
      Operand result = opcode.returns() ? operands.queues.push(isSecond) : builder.temporary();
      switch (opcode.action()) {
        case READ, READ_SIGNED -> builder.load(access, address, List.of(result));
        case WRITE -> builder.store(access, address, List.of(sources.get(1 + i)));
        case ATOMIC, ATOMIC_RETURNING ->
            builder.atomic(
                access,
                address,
                requireNonNull(opcode.update()),
                Pair.extend(sources.get(1 + i)),
                Pair.extend(sources.getLast()),
                new Pair(result, builder.temporary()));
      }
      if (opcode.action() == LdsOpcode.Action.READ_SIGNED) {
        builder.signExtend(result, 8 * opcode.size());
      }
    }
  }
}
