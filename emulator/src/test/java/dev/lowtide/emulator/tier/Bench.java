package dev.lowtide.emulator.tier;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.engine.Exit;
import dev.lowtide.emulator.engine.Microcode;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.RegisterFile;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Supervisor;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveMemory;
import dev.lowtide.emulator.engine.Workspace;
import dev.lowtide.emulator.memory.Mapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Runs the same waves through one block of microcode in each tier, and compares all they leave. */
final class Bench {
  static final RegisterFile FILE = new RegisterFile(Wave.FIRST_FREE_SCALAR, 8);
  static final int LOCAL_BYTES = 4096;

  static final Site SITE =
      new Site() {
        @Override
        public String describe() {
          return "the bench";
        }

        @Override
        public int byteAddress() {
          return 0;
        }

        @Override
        public List<String> mnemonics() {
          return List.of();
        }

        @Override
        public boolean usesLanes() {
          return true;
        }
      };

  /** Lets bad accesses through, and lists them. */
  private record Complaints(List<String> lines) implements Supervisor {
    @Override
    public GpuFault fault(GpuFault.Kind kind, Wave wave, int lane, Site site, String detail) {
      return new GpuFault(kind, detail);
    }

    @Override
    public void badAccess(GpuFault.Kind kind, Wave wave, int lane, Site site, String detail) {
      lines.add(lane + ": " + detail);
    }

    @Override
    public void observe(Wave wave, Site site) {}

    @Override
    public void count(String traffic, int bytes) {}
  }

  private Bench() {}

  /** The block ends in a jump, so that all registers are needed after it. */
  static void assertTiersAgree(
      String name, Consumer<MicrocodeBuilder> block, List<Consumer<Wave>> starts) {
    MicrocodeBuilder builder = new MicrocodeBuilder(FILE, false);
    builder.begin(0);
    builder.instruction(SITE);
    block.accept(builder);
    builder.end(SITE, Exit.JUMP);
    Microcode code = builder.finish(0);
    Routine evaluated = new Routine(code, Tier.EVALUATOR);
    List<Routine> generated =
        List.of(new Routine(code, Tier.SCALAR), new Routine(code, Tier.VECTOR));
    for (int i = 0; i < starts.size(); i++) {
      List<String> expected = outcome(evaluated, starts.get(i));
      for (Routine routine : generated) {
        List<String> actual = outcome(routine, starts.get(i));
        for (int line = 0; line < expected.size(); line++) {
          assertEquals(
              expected.get(line), actual.get(line), name + ", wave " + i + ", " + routine.tier);
        }
      }
    }
  }

  static Wave wave(List<String> complaints) {
    Mapping local = Mapping.allocate("the LDS", 0, LOCAL_BYTES);
    Mapping none = Mapping.NOTHING;
    return new Wave(
        0,
        FILE,
        new Workspace(),
        new WaveMemory(new Mapping[] {none}, local, none, none, none, none),
        new Complaints(complaints));
  }

  private static List<String> outcome(Routine routine, Consumer<Wave> start) {
    List<String> complaints = new ArrayList<>();
    Wave wave = wave(complaints);
    wave.limit = Long.MAX_VALUE;
    start.accept(wave);
    routine.enter(wave);
    routine.run(wave, wave.limit);
    List<String> state = new ArrayList<>();
    for (int row = 0; row < FILE.rows(); row++) {
      int number = row;
      state.add(
          "row "
              + row
              + Arrays.toString(
                  IntStream.range(0, Wave.LANES).map(lane -> wave.read(number, lane)).toArray()));
    }
    state.add(Arrays.toString(Arrays.copyOf(wave.scalars, FILE.scalars())));
    state.add("LDS " + Arrays.hashCode(wave.memory.local().array()));
    state.add(wave.steps + " steps, " + complaints);
    return state;
  }

  /** All lanes, mostly; else a prefix, a suffix, any, or none. */
  static long exec(Random random) {
    return switch (random.nextInt(10)) {
      case 0 -> -1L >>> random.nextInt(64);
      case 1 -> -1L << random.nextInt(64);
      case 2 -> random.nextLong();
      case 3 -> random.nextInt(3) == 0 ? 0 : random.nextLong() & 0x0101_f000_0000_00ffL;
      default -> -1;
    };
  }
}
