package dev.lowtide.emulator.si.exec;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives;
import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.arithmetic.Computation.Narrow;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.RoutineBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.isa.LocalOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Translates a DS instruction. */
final class LocalTranslator {
  /**
   * With its top bit set, the offset field says that the address register holds the distance to the
   * second address too.
   */
  private static final Narrow FIRST_ADDRESS =
      (address, field, _, _) -> (field & 0x8000) != 0 ? address & 0x1ffff : address;

  private static final Narrow SECOND_ADDRESS =
      (address, field, _, _) ->
          (field & 0x8000) != 0
              ? (address & 0x1ffff) + 4 * (address >> 17)
              : address + 4 * (field << 17 >> 17);

  private final Context context;
  private final RoutineBuilder builder;
  private final Instruction instruction;
  private final LocalOpcode opcode;
  private final Access access;

  LocalTranslator(Context context, LocalOpcode opcode) {
    this.context = context;
    this.opcode = opcode;
    builder = context.builder();
    instruction = context.instruction();
    access = new Access(Space.LOCAL, opcode.size(), opcode.size(), context.site());
  }

  void translate() {
    switch (opcode.action()) {
      case SWIZZLE -> swizzle();
      case APPEND -> count(AtomicOperation.ADD);
      case CONSUME -> count(AtomicOperation.SUBTRACT);
      case ATOMIC_FROM_MEMORY -> {
        checkLimit();
        atomicFromMemory();
      }
      default -> {
        checkLimit();
        transfer();
      }
    }
  }

  /** The hardware drops what lies at or above M0. */
  private void checkLimit() {
    Site site = context.site();
    builder.checked(
        List.of(Context.M0),
        List.of(),
        wave -> {
          int limit = Context.M0.uniform(wave);
          int size = wave.memory.local().bytes().length;
          if (Integer.compareUnsigned(limit, size) < 0 && wave.exec() != 0) {
            CompilerDirectives.transferToInterpreter();
            throw wave.illegal(
                site,
                "m0 limits the LDS to " + limit + " of its " + size + " bytes; set m0 to -1 first");
          }
        });
  }

  private void transfer() {
    List<Operand> results = opcode.hasResult() ? Context.registers(context.result()) : List.of();
    int dwords = opcode.dwords();
    Operand lanes = sheltered(Context.register(context.source(0)), results);
    List<List<Operand>> data = new ArrayList<>();
    for (int i = 1; i < instruction.sources().size(); i++) {
      data.add(
          Context.registers(context.source(i)).stream()
              .map(register -> sheltered(register, results))
              .toList());
    }
    for (int i = 0; i < opcode.addresses(); i++) {
      int offset =
          opcode.addresses() == 1
              ? instruction.get(Field.CONSTANT)
              : opcode.stride() * instruction.get(i == 0 ? Field.OFFSET0 : Field.OFFSET1);
      // SI checks the register against the limit before it adds the offset, so the sum does not
      // wrap.
      Address address = Address.of(Pair.constant(offset), Pair.extend(lanes));
      List<Operand> result =
          results.isEmpty() ? results : results.subList(i * dwords, (i + 1) * dwords);
      if (opcode.update() != null) {
        builder.atomic(
            access,
            address,
            opcode.update(),
            pair(data.get(i)),
            pair(data.getLast()),
            resultPair(result));
      } else if (result.isEmpty()) {
        builder.store(access, address, data.get(i));
      } else {
        builder.load(access, address, result);
      }
    }
    if (opcode.action() == LocalOpcode.Action.READ_SIGNED) {
      builder.signExtend(results.getFirst(), 8 * opcode.size());
    }
  }

  /** A copy of a source, if the first of two accesses would overwrite it. */
  private Operand sheltered(Operand source, List<Operand> results) {
    if (opcode.addresses() == 1 || !results.contains(source)) {
      return source;
    }
    Operand copy = builder.temporary();
    builder.move(copy, source);
    return copy;
  }

  private static Pair pair(List<Operand> registers) {
    return new Pair(
        registers.getFirst(), registers.size() > 1 ? registers.getLast() : Operand.ZERO);
  }

  private Pair resultPair(List<Operand> registers) {
    return new Pair(
        registers.isEmpty() ? builder.temporary() : registers.getFirst(),
        registers.size() < 2 ? builder.temporary() : registers.getLast());
  }

  private void atomicFromMemory() {
    Operand lanes = Context.register(context.source(0));
    Operand field = Operand.constant(instruction.get(Field.CONSTANT));
    List<Operand> value = Stream.generate(builder::temporary).limit(opcode.dwords()).toList();
    builder.load(
        access,
        Address.of(Pair.ZERO, Pair.extend(builder.compute(SECOND_ADDRESS, lanes, field))),
        value);
    builder.atomic(
        access,
        Address.of(Pair.ZERO, Pair.extend(builder.compute(FIRST_ADDRESS, lanes, field))),
        requireNonNull(opcode.update()),
        pair(value),
        Pair.ZERO,
        resultPair(List.of()));
  }

  private void count(AtomicOperation update) {
    Access counter = access;
    int offset = instruction.get(Field.CONSTANT);
    Operand old = Context.BASE.low();
    builder.acrossLanes(
        List.of(Context.M0),
        List.of(old),
        wave ->
            wave.scalars[old.value()] =
                (int)
                    counter.update(
                        wave,
                        wave.firstLane(),
                        (Context.M0.uniform(wave) & 0xffff) + (long) offset,
                        update,
                        Long.bitCount(wave.exec()),
                        0));
    builder.move(Context.register(context.result()), old);
  }

  /** Reading an inactive lane gives zero. */
  private void swizzle() {
    int pattern = instruction.get(Field.CONSTANT);
    Operand source = Context.register(context.source(0));
    Operand moved = builder.temporary();
    builder.acrossLanes(
        List.of(source),
        List.of(moved),
        wave -> {
          for (int lane = 0; lane < Wave.LANES; lane++) {
            int from =
                (pattern & 0x8000) != 0
                    ? (lane & ~3) | (pattern >> (2 * (lane & 3)) & 3)
                    : (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
            wave.rows[moved.value()][lane] =
                (wave.exec() >> from & 1) != 0 ? source.read(wave, from) : 0;
          }
        });
    builder.move(Context.register(context.result()), moved);
  }
}
