package dev.lowtide.emulator.si.exec;

import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveAction;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.isa.ScalarMemoryOpcode;
import dev.lowtide.emulator.si.isa.ScalarOperation;
import dev.lowtide.emulator.si.isa.ScalarOperation.Form;
import java.util.ArrayList;
import java.util.List;

/** Translates the scalar ALU and scalar memory instructions. */
final class ScalarTranslator {
  private ScalarTranslator() {}

  /** An operand that is read sign-extended. */
  private record Input(Pair pair, boolean isWide) {
    long read(Wave wave) {
      return isWide ? pair.uniform(wave) : pair.low().uniform(wave);
    }
  }

  /** {@code result} is a scalar's number, or -1. */
  private record Arithmetic(ScalarOperation operation, Input a, Input b, int result, boolean isWide)
      implements WaveAction {
    @Override
    public void run(Wave wave) {
      long first = a.read(wave);
      long second = b.read(wave);
      int scc = Context.SCC.uniform(wave);
      long value = operation.value().apply(first, second, scc);
      if (operation.form() == Form.SAVES_EXEC) {
        wave.setPair(result, second);
        wave.setPair(Wave.EXEC, value);
      } else if (isWide) {
        wave.setPair(result, value);
      } else if (result >= 0) {
        wave.scalars[result] = (int) value;
      }
      ScalarOperation.Flag flag = operation.flag();
      if (flag != null) {
        wave.scalars[Context.SCC.value()] = flag.test(first, second, scc, value) ? 1 : 0;
      }
    }
  }

  static void arithmetic(Context context, ScalarOperation operation) {
    Input a = input(context, 0);
    Input b =
        context.instruction().sources().size() > 1
            ? input(context, 1)
            : new Input(Pair.ZERO, false);
    List<Operand> inputs = new ArrayList<>(a.pair.halves());
    inputs.addAll(b.pair.halves());
    if (operation.form() == Form.READS_SCC || operation.form() == Form.UPDATES_IF_SCC) {
      inputs.add(Context.SCC);
    }
    boolean hasResult = operation.result() != null;
    List<Operand> outputs =
        new ArrayList<>(hasResult ? Context.registers(context.result()) : List.of());
    boolean isWide = outputs.size() == 2;
    if (operation.form() == Form.SAVES_EXEC) {
      outputs.addAll(Pair.EXEC.halves());
    }
    if (operation.flag() != null) {
      outputs.add(Context.SCC);
    }
    context
        .builder()
        .scalar(
            inputs,
            outputs,
            new Arithmetic(operation, a, b, hasResult ? context.result().code() : -1, isWide));
  }

  private static Input input(Context context, int index) {
    return new Input(context.read(context.source(index)), context.source(index).dwords() == 2);
  }

  /** {@code base} is the first scalar of an address or a descriptor. */
  private record Load(
      Access access, ScalarMemoryOpcode opcode, int base, Operand offset, int result)
      implements WaveAction {
    @Override
    @ExplodeLoop
    public void run(Wave wave) {
      // The hardware ignores the two low bits.
      long distance = Bits.unsigned(offset.uniform(wave)) & ~3;
      long address = wave.pair(base) & ~3;
      long room = Long.MAX_VALUE;
      if (opcode.baseDwords == 4) {
        Descriptor descriptor = Descriptor.read(wave, base);
        address = descriptor.base();
        room = descriptor.records() * Math.max(descriptor.stride(), 1) - distance;
      }
      int lane = wave.firstLane();
      for (int part = 0; part < opcode.dwords; part++) {
        wave.scalars[result + part] =
            4L * part < room ? access.read(wave, lane, address + distance, part) : 0;
      }
    }
  }

  static void memory(Context context, ScalarMemoryOpcode opcode) {
    if (opcode == ScalarMemoryOpcode.S_DCACHE_INV) {
      return;
    }
    int result = context.result().code();
    List<Operand> outputs = Context.registers(context.result());
    if (opcode == ScalarMemoryOpcode.S_MEMTIME) {
      // The count of instructions stands in for the clock, which keeps runs repeatable.
      context.builder().scalar(List.of(), outputs, wave -> wave.setPair(result, wave.steps));
      return;
    }
    Instruction instruction = context.instruction();
    Operand offset =
        instruction.has(Field.SCALAR_OFFSET_IS_CONSTANT)
            ? Operand.constant(4 * instruction.get(Field.SCALAR_OFFSET))
            : Context.register(context.source(1));
    List<Operand> inputs = new ArrayList<>(Context.registers(context.source(0)));
    inputs.add(offset);
    Access access = new Access(Space.GLOBAL_WIDE, 4 * opcode.dwords, 4, context.site());
    context.builder().countTraffic("scalar read", 4 * opcode.dwords);
    context
        .builder()
        .checked(
            inputs, outputs, new Load(access, opcode, context.source(0).code(), offset, result));
  }
}
