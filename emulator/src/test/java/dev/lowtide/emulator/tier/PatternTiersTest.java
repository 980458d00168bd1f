package dev.lowtide.emulator.tier;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.Exit;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Random computations of indices, and accesses at them. Their waves are alike enough to share
 * generated code, and differ enough to lose its bets: they wrap around, carry, and leave the
 * memory.
 */
class PatternTiersTest {
  private static final int BLOCKS = Integer.getInteger("lowtide.test.blocks", 250);
  private static final int[] NUMBERS = {
    0, 1, 2, 3, 4, 5, 8, 15, 16, 24, 31, 63, 64, 255, 1023, 0xffffff, -1, -4, -16, -64, -256
  };
  private static final int[] BASES = {
    0, 0, 64, 128, 256, 1, 16, 60, 960, -3, -64, Integer.MAX_VALUE - 40, 1 << 24
  };

  private static final List<IntUnaryOperator> PATTERNS =
      List.of(
          _ -> 0,
          lane -> lane,
          lane -> lane,
          lane -> lane & 15,
          lane -> lane >> 4,
          lane -> 4 * lane,
          lane -> -lane,
          lane -> lane ^ 5,
          lane -> 3 * lane,
          lane -> lane % 10,
          lane -> (lane & 7) + 64 * (lane >> 3));

  private static final List<BinaryOperator<Expression>> OPERATIONS =
      List.of(
          Expression::plus,
          Expression::minus,
          Expression::times,
          Expression::timesHigh,
          Expression::and,
          Expression::and,
          Expression::or,
          Expression::xor,
          Expression::shl,
          Expression::lshr,
          Expression::ashr,
          Expression::min,
          Expression::max,
          (a, b) -> a.plus(b).below(a).select(1, 0).plus(b),
          (a, b) -> a.signExtend().shl(b).high(),
          (a, b) -> Expression.join(b, a).ashr(30).low());

  private static final List<BinaryOperator<Expression>> COMPARISONS =
      List.of(
          Expression::eq,
          Expression::lt,
          Expression::ge,
          Expression::below,
          (a, b) -> a.signExtend().lt(b.zeroExtend()));

  @Test
  void generatedCodeDoesWhatTheEvaluatorDoes() {
    for (int block = 0; block < BLOCKS; block++) {
      long seed = new SplittableRandom(block).nextLong();
      List<Consumer<Wave>> starts = new ArrayList<>();
      for (int i = 0; i < 12; i++) {
        long own = seed + 7919L * i;
        starts.add(wave -> start(wave, new Random(seed), new Random(own)));
      }
      Bench.assertTiersAgree("block " + block, builder -> fill(builder, new Random(~seed)), starts);
    }
  }

  /** Each wave changes a few of the values that the block's waves share. */
  private static void start(Wave wave, Random shared, Random own) {
    wave.setExec(Bench.exec(own));
    for (int row = 0; row < Bench.FILE.rows(); row++) {
      wave.scalars[row] = vary(NUMBERS, shared, own);
      wave.fill(row, vary(BASES, shared, own), Pattern.split(pick(PATTERNS, shared)).pattern());
    }
    for (int lane = 0; lane < Wave.LANES; lane++) {
      wave.write(0, lane, own.nextInt(250));
    }
    own.nextBytes(wave.memory.local().array());
  }

  private static int vary(int[] values, Random shared, Random own) {
    int usual = values[shared.nextInt(values.length)];
    return own.nextInt(5) == 0 ? values[own.nextInt(values.length)] : usual;
  }

  private static void fill(MicrocodeBuilder builder, Random random) {
    statements(builder, random, 0, 10, 0);
    // What these overwrite is not needed in the lanes that a branch left out.
    builder.assign(row(random), Expression.ZERO);
    builder.assign(row(random), Expression.ZERO);
  }

  private static void statements(
      MicrocodeBuilder builder, Random random, int first, int end, int depth) {
    for (int i = first; i < end; i++) {
      Expression truth = pick(COMPARISONS, random).apply(row(random), operand(random));
      switch (random.nextInt(15)) {
        case 0 -> builder.assign(Expression.pair(8), truth.ballot());
        case 1 ->
            builder.assign(Wave.EXEC, random.nextBoolean() ? truth.ballot() : Wave.EXEC.xor(-1));
        case 2 ->
            builder.assign(
                row(random),
                truth.xor(Expression.pair(8).laneBit()).select(operand(random), row(random)));
        case 12, 13, 14 -> {
          int last = Math.min(i + 1 + random.nextInt(4), end - 1);
          long join = 100L * last + 99 - depth;
          Expression saved = Expression.pair(10 + 2 * depth);
          builder.assign(Map.of(saved, Wave.EXEC, Wave.EXEC, Wave.EXEC.and(truth.ballot())));
          next(builder, Exit.branch(Wave.EXEC.eq(0), join, 100L * i + 1), 100L * i + 1);
          statements(builder, random, i + 1, last + 1, depth + 1);
          next(builder, Exit.to(join), join);
          builder.assign(Wave.EXEC, saved);
          i = last;
        }
        case 3, 4, 5 -> access(builder, random, random.nextInt(4) == 0 ? truth : Expression.TRUE);
        default ->
            builder.assign(
                row(random), pick(OPERATIONS, random).apply(row(random), operand(random)));
      }
    }
  }

  private static void next(MicrocodeBuilder builder, Exit exit, long label) {
    builder.end(Bench.SITE, exit);
    builder.begin(label);
    builder.instruction(Bench.SITE);
  }

  private static void access(MicrocodeBuilder builder, Random random, Expression enabled) {
    int size = pick(List.of(1, 2, 4, 4, 4, 8, 16), random);
    Access access = new Access(Space.LOCAL, size, Math.min(size, 4), Bench.SITE);
    Expression index = random.nextBoolean() ? row(random) : row(random).and(127);
    Expression bytes = index.times(random.nextInt(4) == 0 ? access.alignment() : size);
    Address address = new Address(bytes.zeroExtend().plus(4L * random.nextInt(3)), enabled);
    List<Expression> data =
        IntStream.range(0, access.dwords())
            .mapToObj(Expression.row(random.nextInt(5))::next)
            .toList();
    Expression shift = index.and(size == 2 ? 2 : 3).shl(3);
    Expression ones = Expression.of(size == 2 ? 0xffff : 0xff);
    switch (random.nextInt(6)) {
      case 0, 1 -> builder.load(access, address, data);
      case 2, 3 -> builder.store(access, address, data);
      case 4 ->
          builder.storeMasked(
              new Access(Space.LOCAL, 1, 1, Bench.SITE),
              Address.of(index.and(-4).zeroExtend()),
              (size > 4 ? data.getFirst() : data.getFirst().and(ones)).shl(shift),
              ones.shl(shift));
      default -> {
        Access atomic = new Access(Space.LOCAL, size == 8 ? 8 : 4, size == 8 ? 8 : 4, Bench.SITE);
        List<Expression> value = data.subList(0, atomic.dwords());
        builder.atomic(
            atomic,
            Address.of(index.times(atomic.size()).zeroExtend()),
            pick(List.of(AtomicOperation.values()), random),
            value,
            value.reversed(),
            random.nextBoolean() ? value : List.of());
      }
    }
  }

  private static Expression row(Random random) {
    return Expression.row(random.nextInt(Bench.FILE.rows()));
  }

  private static Expression operand(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> row(random);
      case 1 -> Expression.scalar(random.nextInt(8));
      default -> Expression.of(NUMBERS[random.nextInt(NUMBERS.length)]);
    };
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
