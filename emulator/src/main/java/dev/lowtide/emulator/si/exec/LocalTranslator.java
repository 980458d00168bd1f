package dev.lowtide.emulator.si.exec;

import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.MicroOp;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.isa.LocalOpcode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Translates a DS instruction. */
final class LocalTranslator {
  private final Context context;
  private final MicrocodeBuilder builder;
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
    builder.check(
        Context.M0.below(Wave.LOCAL_BYTES).not().or(Wave.EXEC.eq(0)),
        wave -> {
          throw wave.illegal(
              site,
              "m0 limits the LDS to %s of its %s bytes; set m0 to -1 first"
                  .formatted(wave.evaluate(Context.M0), wave.evaluate(Wave.LOCAL_BYTES)));
        });
  }

  private void transfer() {
    List<Expression> results = opcode.hasResult() ? Context.registers(context.result()) : List.of();
    int dwords = opcode.dwords();
    Expression lanes = sheltered(Context.register(context.source(0)), results);
    List<List<Expression>> data = new ArrayList<>();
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
      Address address = Address.of(lanes.zeroExtend().plus(offset));
      List<Expression> result =
          results.isEmpty() ? results : results.subList(i * dwords, (i + 1) * dwords);
      if (opcode.update() != null) {
        builder.atomic(access, address, opcode.update(), data.get(i), data.getLast(), result);
      } else if (result.isEmpty()) {
        builder.store(access, address, data.get(i));
      } else {
        builder.load(access, address, result);
      }
    }
    if (opcode.action() == LocalOpcode.Action.READ_SIGNED) {
      builder.assign(results.getFirst(), Bits.signExtend(results.getFirst(), 8 * opcode.size()));
    }
  }

  /** A copy of a source, if the first of two accesses would overwrite it. */
  private Expression sheltered(Expression source, List<Expression> results) {
    if (opcode.addresses() == 1 || !results.contains(source)) {
      return source;
    }
    Expression copy = builder.temporary();
    builder.assign(copy, source);
    return copy;
  }

  /**
   * With its top bit set, the offset field says that the address register holds the distance to the
   * second address too.
   */
  private void atomicFromMemory() {
    Expression lanes = Context.register(context.source(0));
    int field = instruction.get(Field.CONSTANT);
    boolean isPacked = (field & 0x8000) != 0;
    Expression first = isPacked ? lanes.and(0x1ffff) : lanes;
    Expression distance = isPacked ? lanes.ashr(17) : Expression.of(field << 17 >> 17);
    List<Expression> value = Stream.generate(builder::temporary).limit(opcode.dwords()).toList();
    builder.load(access, Address.of(first.plus(distance.shl(2)).zeroExtend()), value);
    builder.atomic(
        access,
        Address.of(first.zeroExtend()),
        requireNonNull(opcode.update()),
        value,
        value,
        List.of());
  }

  private void count(AtomicOperation update) {
    Access counter = access;
    Expression address = Context.M0.and(0xffff).plus(instruction.get(Field.CONSTANT));
    Expression result = Context.register(context.result());
    builder.action(
        List.of(address),
        List.of(result),
        wave -> {
          int lanes = Long.bitCount(wave.exec());
          long old =
              counter.update(wave, wave.firstLane(), wave.evaluate(address), update, lanes, 0);
          new MicroOp.Assign(List.of(result), List.of(Expression.of((int) old))).run(wave);
        });
  }

  /** Reading an inactive lane gives zero. */
  private void swizzle() {
    int pattern = instruction.get(Field.CONSTANT);
    Expression source = Context.register(context.source(0));
    Expression moved = builder.temporary();
    builder.action(
        List.of(source),
        List.of(moved),
        wave -> {
          for (int lane = 0; lane < Wave.LANES; lane++) {
            int from =
                (pattern & 0x8000) != 0
                    ? (lane & ~3) | (pattern >> (2 * (lane & 3)) & 3)
                    : (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
            boolean isActive = (wave.exec() >> from & 1) != 0;
            wave.write(moved.number(), lane, isActive ? wave.read(source.number(), from) : 0);
          }
        });
    builder.assign(Context.register(context.result()), moved);
  }
}
