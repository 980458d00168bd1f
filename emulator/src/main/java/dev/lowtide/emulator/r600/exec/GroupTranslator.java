package dev.lowtide.emulator.r600.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Formula;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.r600.decode.AluGroup;
import dev.lowtide.emulator.r600.decode.AluInstruction;
import dev.lowtide.emulator.r600.decode.AluInstruction.Arithmetic;
import dev.lowtide.emulator.r600.decode.AluInstruction.Lds;
import dev.lowtide.emulator.r600.decode.AluSource;
import dev.lowtide.emulator.r600.isa.AluOpcode.Form;
import dev.lowtide.emulator.r600.isa.LdsOpcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Translates an ALU group, all of whose slots read before any writes. The next group finds a result
 * in the register that it went to, or else in its PV or PS row.
 */
final class GroupTranslator {
  private record Slot(
      int number, AluInstruction instruction, List<Expression> sources, Expression enabled) {}

  private final MicrocodeBuilder builder;
  private final Registers registers;
  private final ClauseOperands operands;
  private final AluGroup group;
  private final Site site;

  /** Each slot's value, and the row that holds it afterwards. */
  private final Map<Integer, Expression> values = new HashMap<>();

  private final Map<Integer, Expression> results = new HashMap<>();
  private final Map<Expression, Expression> writes = new LinkedHashMap<>();
  private final List<Runnable> relativeWrites = new ArrayList<>();

  /** The writes to AR.x and the predicate, which the relative writes must not see. */
  private final Map<Expression, Expression> lateWrites = new LinkedHashMap<>();

  GroupTranslator(
      MicrocodeBuilder builder,
      Registers registers,
      ClauseOperands operands,
      AluGroup group,
      Site site) {
    this.builder = builder;
    this.registers = registers;
    this.operands = operands;
    this.group = group;
    this.site = site;
  }

  static boolean has(AluGroup group, Predicate<Arithmetic> test) {
    return group.instructions().stream()
        .anyMatch(instruction -> instruction instanceof Arithmetic alu && test.test(alu));
  }

  void translate() {
    List<Slot> slots = read();
    // A slot may build on the result of the next one up.
    for (Slot slot : slots.reversed()) {
      if (slot.instruction instanceof Arithmetic alu) {
        values.put(slot.number, compute(alu, slot));
      }
    }
    for (Slot slot : slots) {
      switch (slot.instruction) {
        case Lds lds -> lds(lds, slot);
        case Arithmetic alu -> deliver(alu, slot);
      }
    }
    builder.assign(writes);
    relativeWrites.forEach(Runnable::run);
    builder.assign(lateWrites);
    operands.finish(group, results, has(group, alu -> alu.opcode().form == Form.SETS_ADDRESS));
  }

  private List<Slot> read() {
    int[] numbers = GroupRules.check(group);
    List<Slot> slots = new ArrayList<>();
    for (AluInstruction instruction : group.instructions()) {
      Expression enabled = operands.enabled(instruction);
      List<Expression> sources = new ArrayList<>();
      for (AluSource source : instruction.usedSources()) {
        sources.add(operands.read(source, instruction, group, enabled, site));
      }
      slots.add(new Slot(numbers[slots.size()], instruction, sources, enabled));
    }
    return slots;
  }

  private Expression compute(Arithmetic alu, Slot slot) {
    Formula formula = alu.opcode().formula;
    Form form = alu.opcode().form;
    Expression[] sources = {Expression.ZERO, Expression.ZERO, Expression.ZERO};
    Arrays.setAll(sources, i -> i < slot.sources.size() ? slot.sources.get(i) : Expression.ZERO);
    if (form == Form.ACCUMULATES || form == Form.REDUCES) {
      // Adding -0.0 changes no float.
      Expression nothing = Expression.of(formula.givesFloat() ? Floats.SIGN : 0);
      sources[2] = slot.number == 3 ? nothing : values.getOrDefault(slot.number + 1, nothing);
    }
    Expression value = formula.function().apply(sources[0], sources[1], sources[2]);
    if (form == Form.SETS_PREDICATE) {
      return value.eq(0).select(Floats.ONE, 0);
    }
    // Both modifiers leave integer results alone, and a reduction's partial sums.
    if (!formula.givesFloat() || (form == Form.REDUCES && slot.number != 0)) {
      return value;
    }
    if (alu.outputModifier() != 0) {
      value =
          Floats.writeFlushed(Floats.scaleOutput(Floats.readFlushed(value), alu.outputModifier()));
    }
    return alu.clamps()
        ? Floats.writeFlushed(Floats.saturate(Floats.readFlushed(value), Expression.TRUE))
        : value;
  }

  private void deliver(Arithmetic alu, Slot slot) {
    Form form = alu.opcode().form;
    if (form == Form.BARRIER || form == Form.NOTHING) {
      return;
    }
    // A reduction's total appears in slot X.
    Expression value = requireNonNull(values.get(form == Form.REDUCES ? 0 : slot.number));
    Expression forwarded = registers.forwarded(slot.number);
    writes.put(forwarded, value);
    results.put(slot.number, forwarded);
    if (alu.writes() && alu.isRelative()) {
      relativeWrites.add(() -> operands.writeRelative(alu, forwarded, slot.enabled, site));
    } else if (alu.writes()) {
      Expression register = registers.gpr(alu.gpr(), alu.common().channel());
      writes.put(register, slot.enabled.select(value, register));
      results.put(slot.number, slot.enabled.equals(Expression.TRUE) ? register : forwarded);
    }
    if (form == Form.SETS_ADDRESS) {
      lateWrites.putIfAbsent(registers.index(), slot.enabled.select(forwarded, registers.index()));
    }
    if (form == Form.SETS_PREDICATE && alu.updatesExecMask()) {
      writes.put(Registers.NEXT_EXEC, value.eq(0).or(slot.enabled.not()).ballot());
    }
    if (form == Form.SETS_PREDICATE && alu.updatesPredicate()) {
      Expression predicate = registers.predicate();
      lateWrites.put(predicate, slot.enabled.select(Bits.mask(forwarded.eq(0)), predicate));
    }
  }

  private void lds(Lds lds, Slot slot) {
    LdsOpcode opcode = lds.opcode();
    List<Expression> sources = slot.sources;
    Access access = new Access(Space.LOCAL, opcode.size(), opcode.size(), site);
    for (int i = 0; i < opcode.accesses(); i++) {
      boolean isSecond = i == 1;
      Expression lanes =
          sources.get(isSecond && opcode.second() == LdsOpcode.Second.AT_SECOND_SOURCE ? 1 : 0);
      int offset = isSecond && opcode.second() == LdsOpcode.Second.AT_OFFSET ? 4 * lds.offset() : 0;
      Address address = new Address(lanes.zeroExtend().plus(offset), slot.enabled);
      List<Expression> result =
          opcode.returns() ? List.of(operands.queues.push(isSecond)) : List.of();
      switch (opcode.action()) {
        case READ, READ_SIGNED -> builder.load(access, address, result);
        case WRITE -> builder.store(access, address, List.of(sources.get(1 + i)));
        case ATOMIC, ATOMIC_RETURNING ->
            builder.atomic(
                access,
                address,
                requireNonNull(opcode.update()),
                List.of(sources.get(1 + i)),
                List.of(sources.getLast()),
                result);
      }
      if (opcode.action() == LdsOpcode.Action.READ_SIGNED) {
        builder.assign(result.getFirst(), Bits.signExtend(result.getFirst(), 8 * opcode.size()));
      }
    }
  }
}
