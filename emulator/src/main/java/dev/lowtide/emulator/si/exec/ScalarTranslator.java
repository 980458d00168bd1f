package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.arithmetic.Formula.Ternary;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.isa.ScalarMemoryOpcode;
import dev.lowtide.emulator.si.isa.ScalarOperation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Translates the scalar ALU and scalar memory instructions. */
final class ScalarTranslator {
  private ScalarTranslator() {}

  static void arithmetic(Context context, ScalarOperation operation) {
    Expression a = context.read(0);
    Expression b = context.instruction().sources().size() > 1 ? context.read(1) : Expression.ZERO;
    Expression scc = Context.SCC.ne(0);
    Map<Expression, Expression> results = new LinkedHashMap<>();
    if (operation.form() == ScalarOperation.Form.SAVES_EXEC) {
      results.put(Context.whole(context.result()), b);
      results.put(Wave.EXEC, operation.value().apply(a, b, scc));
    } else if (operation.result() != null) {
      results.put(Context.whole(context.result()), operation.value().apply(a, b, scc));
    }
    Ternary flag = operation.flag();
    if (flag != null) {
      results.put(Context.SCC, flag.apply(a, b, scc).select(1, 0));
    }
    context.builder().assign(results);
  }

  static void memory(Context context, ScalarMemoryOpcode opcode) {
    if (opcode == ScalarMemoryOpcode.S_DCACHE_INV) {
      return;
    }
    MicrocodeBuilder builder = context.builder();
    int result = context.result().code();
    List<Expression> outputs = Context.registers(context.result());
    if (opcode == ScalarMemoryOpcode.S_MEMTIME) {
      // The count of instructions stands in for the clock, which keeps runs repeatable.
      builder.action(List.of(), outputs, wave -> wave.setPair(result, wave.steps));
      return;
    }
    Instruction instruction = context.instruction();
    Expression offset =
        instruction.has(Field.SCALAR_OFFSET_IS_CONSTANT)
            ? Expression.of(4 * instruction.get(Field.SCALAR_OFFSET))
            : Context.register(context.source(1));
    // The hardware ignores the two low bits.
    Expression distance = offset.and(~3).zeroExtend();
    Access access = new Access(Space.GLOBAL_WIDE, 4 * opcode.dwords, 4, context.site());
    if (opcode.baseDwords == 2) {
      builder.load(access, Address.of(context.read(0).and(~3).plus(distance)), outputs);
      return;
    }
    Descriptor descriptor = new Descriptor(context.source(0).code());
    Expression address = descriptor.base().plus(distance);
    Expression room =
        descriptor
            .records()
            .zeroExtend()
            .times(descriptor.stride().max(1).zeroExtend())
            .minus(distance);
    builder.countTraffic("scalar read", Expression.of(access.size()));
    builder.action(
        List.of(address, room),
        outputs,
        wave -> {
          long at = wave.evaluate(address);
          long bytes = wave.evaluate(room);
          int lane = wave.firstLane();
          for (int part = 0; part < opcode.dwords; part++) {
            wave.scalars[result + part] = 4L * part < bytes ? access.read(wave, lane, at, part) : 0;
          }
        });
  }
}
