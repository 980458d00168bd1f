package dev.lowtide.emulator.tier;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.LaunchResult;
import dev.lowtide.emulator.dispatch.Job;
import dev.lowtide.emulator.dispatch.KernelSet;
import dev.lowtide.emulator.dispatch.Launch;
import dev.lowtide.emulator.dispatch.LocalIds;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Address;
import dev.lowtide.emulator.engine.Exit;
import dev.lowtide.emulator.engine.Microcode;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveMemory;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.memory.GlobalMemory;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.memory.Paging;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Random short kernels, in launches whose waves form convoys. Their buffers may be one, overlap,
 * lie off the heap or end too early, and later launches of a kernel have other shapes.
 */
class SweepTiersTest {
  private static final int KERNELS = Integer.getInteger("lowtide.test.blocks", 60);
  private static final int BUFFERS = 3;
  private static final int BUFFER_BYTES = 1 << 20;
  private static final int[][] GROUPS = {{64, 1}, {128, 1}, {16, 8}, {8, 8}, {32, 4}, {96, 1}};

  private static final Expression GROUP_X = Expression.scalar(10);
  private static final Expression GROUP_Y = Expression.scalar(11);
  private static final Expression LOCAL_X = Expression.scalar(12);
  private static final Expression LOCAL_Y = Expression.scalar(13);
  private static final Expression WIDTH = Expression.scalar(14);
  private static final Expression LIMIT = Expression.scalar(15);
  private static final Expression INDEX = Expression.row(2);

  /** How many launches ended well, with most of their groups taken along by others. */
  private int swept;

  @Test
  void aConvoyDoesWhatItsWavesDoOneByOne() {
    for (int kernel = 0; kernel < KERNELS; kernel++) {
      long seed = new SplittableRandom(kernel).nextLong();
      Microcode code = kernel(new Random(seed));
      List<Routine> routines =
          List.of(Tier.EVALUATOR, Tier.SCALAR, Tier.VECTOR).stream()
              .map(tier -> new Routine(code, tier))
              .toList();
      for (int launch = 1; launch <= 2; launch++) {
        String expected = outcome(routines.getFirst(), new Random(seed + launch));
        for (Routine routine : routines.subList(1, 3)) {
          assertEquals(
              expected,
              outcome(routine, new Random(seed + launch)),
              "kernel " + kernel + ", launch " + launch + ", " + routine.tier);
        }
      }
    }
    assertTrue(swept > KERNELS / 2, swept + " launches formed convoys");
  }

  /** The code forgets the wave's number, so only a group's first wave stays in its own part. */
  @Test
  void aFollowerCannotUseTheLeadersReturnBuffer() {
    MicrocodeBuilder builder = new MicrocodeBuilder(Bench.FILE, false);
    builder.begin(0);
    builder.instruction(Bench.SITE);
    builder.store(
        new Access(Space.RETURNS, 4, 4, Bench.SITE),
        Address.of(Expression.LANE.times(4).zeroExtend()),
        List.of(Expression.row(0)));
    builder.end(Bench.SITE, Exit.END);
    Microcode code = builder.finish(0);
    LaunchGrid grid = LaunchGrid.linear(128 * 300, 128);
    for (Tier tier : List.of(Tier.EVALUATOR, Tier.SCALAR, Tier.VECTOR)) {
      Job job =
          new ShortJob(
              new Routine(code, tier), new GlobalMemory(Paging.WIDE), new long[0], grid, 0);
      String message = assertThrows(GpuFault.class, () -> run(job, grid), tier.name()).getMessage();
      assertTrue(message.contains("at offset -256 of the returns of wave 1"), message);
    }
  }

  private static Microcode kernel(Random random) {
    MicrocodeBuilder builder = new MicrocodeBuilder(Bench.FILE, false);
    builder.begin(0);
    builder.instruction(Bench.SITE);
    Expression x = GROUP_X.times(LOCAL_X).plus(Expression.row(0));
    builder.assign(INDEX, GROUP_Y.times(LOCAL_Y).plus(Expression.row(1)).times(WIDTH).plus(x));
    for (int row = 3; row < 8; row++) {
      builder.assign(Expression.row(row), INDEX.times(row).plus(GROUP_X));
    }
    if (random.nextBoolean()) {
      builder.assign(Wave.EXEC, INDEX.lt(LIMIT).ballot());
    }
    int size = List.of(1, 2, 4, 4, 8, 12, 16).get(random.nextInt(7));
    for (int loads = random.nextInt(4); loads > 0; loads--) {
      builder.load(access(size), address(random, size, source(random)), data(4, size));
      builder.assign(Expression.row(3), Expression.row(3).times(5).plus(Expression.row(4)));
    }
    if (random.nextInt(3) == 0) {
      Expression offset = random.nextBoolean() ? GROUP_X.times(4) : Expression.of(8);
      Address address = Address.of(buffer(source(random)).plus(offset.zeroExtend()));
      builder.load(access(4), address, List.of(Expression.scalar(20)));
      builder.assign(Expression.row(3), Expression.row(3).xor(Expression.scalar(20)));
    }
    for (int stores = 1 + random.nextInt(2); stores > 0; stores--) {
      int stored = random.nextInt(4) == 0 ? 4 : size;
      builder.store(access(stored), address(random, stored, stores - 1), data(2 + stores, stored));
      if (stores == 2 && random.nextBoolean()) {
        builder.load(access(4), address(random, 4, source(random)), data(3, 4));
      }
    }
    builder.end(Bench.SITE, Exit.END);
    return builder.finish(0);
  }

  /** Mostly the buffer that is never stored to. */
  private static int source(Random random) {
    return Math.min(random.nextInt(6), BUFFERS - 1);
  }

  private static Access access(int size) {
    return new Access(Space.GLOBAL_WIDE, size, Math.min(size, 4), Bench.SITE);
  }

  private static Expression buffer(int number) {
    return Expression.pair(2 * number);
  }

  private static Address address(Random random, int size, int buffer) {
    int stride = List.of(1, 1, 1, 1, 2, 3, 20).get(random.nextInt(7)) * size;
    int offset = List.of(0, 0, 0, 1, 2, 64).get(random.nextInt(6)) * Math.min(size, 4);
    return Address.of(buffer(buffer).plus(INDEX.times(stride).plus(offset).zeroExtend()));
  }

  private static List<Expression> data(int firstRow, int size) {
    return IntStream.range(0, (size + 3) / 4).mapToObj(Expression.row(firstRow)::next).toList();
  }

  private String outcome(Routine routine, Random random) {
    int[] local = GROUPS[random.nextInt(GROUPS.length)];
    int rows = 1 + random.nextInt(2);
    LaunchGrid grid =
        new LaunchGrid(
            2,
            new LaunchGrid.Xyz(local[0] * 300 / rows, local[1] * rows, 1),
            new LaunchGrid.Xyz(local[0], local[1], 1),
            new LaunchGrid.Xyz(0, 0, 0));
    byte[] bytes = new byte[BUFFERS * BUFFER_BYTES];
    new SplittableRandom(random.nextLong()).nextBytes(bytes);
    MemorySegment all =
        random.nextInt(4) == 0
            ? Arena.ofAuto().allocateFrom(ValueLayout.JAVA_BYTE, bytes)
            : MemorySegment.ofArray(bytes);
    GlobalMemory memory = new GlobalMemory(Paging.WIDE);
    long[] bases = new long[BUFFERS];
    for (int i = 0; i < BUFFERS; i++) {
      int start = random.nextInt(5) > 0 ? i * BUFFER_BYTES : 4 * random.nextInt(2);
      int size = random.nextInt(8) > 0 ? BUFFER_BYTES : 20_000 + random.nextInt(100);
      bases[i] = memory.map("buffer " + i, all.asSlice(start, size), true).base();
    }
    ShortJob job = new ShortJob(routine, memory, bases, grid, random.nextInt(60_000));
    String end;
    try {
      end = "" + run(job, grid).instructions();
      swept += job.groupsStarted < 200 ? 1 : 0;
    } catch (GpuFault fault) {
      end = fault.getMessage();
    }
    return end + ", memory " + Arrays.hashCode(all.toArray(ValueLayout.JAVA_LONG_UNALIGNED));
  }

  private static LaunchResult run(Job job, LaunchGrid grid) {
    KernelSet kernels =
        (KernelSet)
            Proxy.newProxyInstance(
                KernelSet.class.getClassLoader(),
                new Class<?>[] {KernelSet.class},
                (_, method, _) -> method.getName().equals("prepare") ? job : List.of("k"));
    return Launch.run(kernels, "k", grid, List.of(), LaunchOptions.of(1, 100, false), Tier.SCALAR);
  }

  private static final class ShortJob implements Job {
    private final Routine routine;
    private final GlobalMemory memory;
    private final long[] bases;
    private final LaunchGrid grid;
    private final int limit;
    private int groupsStarted;

    ShortJob(Routine routine, GlobalMemory memory, long[] bases, LaunchGrid grid, int limit) {
      this.routine = routine;
      this.memory = memory;
      this.bases = bases;
      this.grid = grid;
      this.limit = limit;
    }

    @Override
    public Shape shape() {
      return new Shape(Bench.FILE, 0, 32, 8);
    }

    @Override
    public WaveMemory memory(int wave, Mapping local) {
      Mapping none = Mapping.NOTHING;
      Mapping returns = Mapping.allocate("the returns of wave " + wave, 256L * wave, 256);
      return new WaveMemory(memory.table(), local, none, none, none, returns);
    }

    @Override
    public void start(Wave wave, LaunchGrid.Xyz group, LocalIds ids) {
      for (int i = 0; i < bases.length; i++) {
        wave.setPair(2 * i, bases[i]);
      }
      int[] sizes = {
        group.x(), group.y(), grid.local().x(), grid.local().y(), grid.global().x(), limit
      };
      System.arraycopy(sizes, 0, wave.scalars, GROUP_X.number(), sizes.length);
      ids.copy(0, wave, 0);
      ids.copy(1, wave, 1);
    }

    @Override
    public Optional<Map<Expression, Integer>> groupIds() {
      return Optional.of(Map.of(GROUP_X, 0, GROUP_Y, 1));
    }

    @Override
    public List<String> hazards() {
      return List.of();
    }

    /** A thread asks once for each group that it starts. */
    @Override
    public Routine entry() {
      groupsStarted++;
      return routine;
    }

    @Override
    public Routine routineAt(long address) {
      return routine;
    }

    @Override
    public Optional<String> name(Expression register) {
      return Optional.empty();
    }
  }
}
