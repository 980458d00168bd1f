package dev.lowtide.emulator.tier;

import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.r600.isa.AluOpcode;
import dev.lowtide.emulator.si.isa.CompareOpcode;
import dev.lowtide.emulator.si.isa.DoubleOpcode;
import dev.lowtide.emulator.si.isa.FloatOpcode;
import dev.lowtide.emulator.si.isa.IntegerOpcode;
import dev.lowtide.emulator.si.isa.ScalarOpcode;
import dev.lowtide.emulator.si.isa.ScalarOperation;
import dev.lowtide.emulator.si.isa.Type;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import dev.lowtide.emulator.si.isa.VectorOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** For each instruction's meaning, generated code computes what the evaluator does. */
class InstructionTiersTest {
  private static final int[] EDGES = {
    0,
    1,
    2,
    -1,
    31,
    32,
    63,
    0xff,
    0xffff,
    0x7fffff,
    0x800000,
    0xffffff,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    0x80000001,
    0x3f000000,
    0x3f800000,
    0x3fc00000,
    0xbf000000,
    0x4b000000,
    0x4f000000,
    0x4f800000,
    0x7f7fffff,
    0x7f800000,
    0xff800000,
    0x7fc00000,
    0xff800001,
    0x00100000,
    0x3ff00000,
    0x41e00000,
    0x7ff00000,
    0xfff80000
  };

  private static final int[] MODES = {0, 0x3f0, 0x1c0, 0x250, 1 << 24, 0x2c0 | 1 << 25};

  @TestFactory
  Stream<DynamicTest> vectorInstructionsOfSi() {
    Stream<VectorOpcode> comparisons =
        IntStream.range(0, VectorOpcode.VOP2)
            .mapToObj(CompareOpcode::of)
            .flatMap(Optional::stream)
            .filter(
                opcode ->
                    opcode.operation().form() == VectorOperation.Form.COMPARES
                        && !opcode.name().contains("CMPS"));
    return Stream.concat(
            Stream.of(IntegerOpcode.values(), FloatOpcode.values(), DoubleOpcode.values())
                .flatMap(Stream::of),
            comparisons)
        .map(opcode -> test(opcode.name(), builder -> vector(opcode.operation(), builder)));
  }

  private static void vector(VectorOperation operation, MicrocodeBuilder builder) {
    Expression a = operand(Expression.row(0), operation.sources(), 0);
    Expression b = operand(Expression.row(2), operation.sources(), 1);
    Expression c =
        operation.form() == VectorOperation.Form.READS_MASK
            ? VectorOperation.VCC.laneBit()
            : operand(Expression.row(4), operation.sources(), 2);
    if (operation.flag() != null) {
      builder.assign(Expression.pair(8), operation.flag().apply(a, b, c).ballot());
    }
    Expression value = operation.value().apply(a, b, c);
    if (operation.compares()) {
      builder.assign(Expression.pair(8), value.ballot());
    } else {
      builder.assign(operand(Expression.row(6), List.of(operation.result()), 0), value);
    }
  }

  @TestFactory
  Stream<DynamicTest> scalarInstructionsOfSi() {
    return Stream.of(ScalarOpcode.values())
        .map(opcode -> test(opcode.name(), builder -> scalar(opcode.operation, builder)));
  }

  private static void scalar(ScalarOperation operation, MicrocodeBuilder builder) {
    Expression a = operand(Expression.scalar(0), operation.sources(), 0);
    Expression b = operand(Expression.scalar(2), operation.sources(), 1);
    Expression scc = Expression.scalar(4).has(1);
    if (operation.flag() != null) {
      builder.assign(Expression.scalar(8), operation.flag().apply(a, b, scc).select(1, 0));
    }
    if (operation.result() != null) {
      builder.assign(
          operand(Expression.scalar(6), List.of(operation.result()), 0),
          operation.value().apply(a, b, scc));
    }
  }

  @TestFactory
  Stream<DynamicTest> aluInstructionsOfR600() {
    return Stream.of(AluOpcode.values())
        .map(
            opcode ->
                test(
                    opcode.name(),
                    builder ->
                        builder.assign(
                            Expression.row(6),
                            opcode
                                .formula
                                .function()
                                .apply(Expression.row(0), Expression.row(2), Expression.row(4)))));
  }

  private static Expression operand(Expression first, List<Type> types, int index) {
    return index < types.size() && types.get(index).dwords() == 2
        ? Expression.join(first, first.next(1))
        : first;
  }

  private static DynamicTest test(String name, Consumer<MicrocodeBuilder> block) {
    List<Consumer<Wave>> starts = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      long seed = 31L * name.hashCode() + i;
      boolean hasPatterns = i >= 9;
      starts.add(wave -> start(wave, new Random(seed), hasPatterns));
    }
    return DynamicTest.dynamicTest(name, () -> Bench.assertTiersAgree(name, block, starts));
  }

  private static void start(Wave wave, Random random, boolean hasPatterns) {
    for (int scalar = 0; scalar < Bench.FILE.scalars(); scalar++) {
      wave.scalars[scalar] = value(random);
    }
    wave.scalars[Mode.BITS.number()] = MODES[random.nextInt(MODES.length)];
    wave.setExec(Bench.exec(random));
    for (int row = 0; row < Bench.FILE.rows(); row++) {
      int stride = random.nextInt(3);
      wave.fill(row, value(random), Pattern.split(lane -> stride * lane).pattern());
      for (int lane = 0; !hasPatterns && lane < Wave.LANES; lane++) {
        wave.write(row, lane, value(random));
      }
    }
  }

  private static int value(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> random.nextInt();
      case 1 -> Float.floatToIntBits(random.nextInt(-2000, 2000) / 8f);
      default -> EDGES[random.nextInt(EDGES.length)];
    };
  }
}
