package dev.lowtide.tests.mutation;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.base.Temporary;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.check.FunctionCheck;
import dev.lowtide.check.Outcome;
import dev.lowtide.check.Search;
import dev.lowtide.check.inputs.Pins;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import dev.lowtide.run.Hardware;
import dev.lowtide.run.LoadedProgram;
import dev.lowtide.run.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Plants wrong rewrites and instructions in kernels, and counts how many {@code check} catches with
 * its default generated launches. {@code tests/tools/benchmark-mutation} runs it.
 */
public final class MutationBenchmark {
  /** What came of a mutant. */
  enum Fate {
    CAUGHT,
    /** Not caught, though the file's own launches or a longer search show a changed result. */
    MISSED,
    /** The same, and the verdict names the mutant's line as one that never ran, or is no match. */
    MISSED_BUT_FLAGGED,
    /** No launch has shown a changed result. */
    NO_CHANGE_SEEN,
    /**
     * It does not compile or decode, or breaks a rule of the hardware, so anything would see it.
     */
    INVALID
  }

  private static final RunOptions RUN = new RunOptions(1, RunOptions.DEFAULT_MAX_STEPS, false);
  private static final Search LONGER =
      new Search(99, OptionalInt.of(1000), Duration.ofSeconds(3), Pins.NONE);

  private final Random random;
  private final Path scratch;
  private final Consumer<String> log;
  private final Map<Fate, Integer> counts = new EnumMap<>(Fate.class);

  MutationBenchmark(long seed, Path scratch, Consumer<String> log) {
    this.random = new Random(seed);
    this.scratch = scratch;
    this.log = log;
  }

  /** Takes the project's folder, piglit's, how many of piglit's files to use, and a seed. */
  public static void main(String[] arguments) throws IOException {
    Path tests = Path.of(arguments[0], "tests");
    List<String[]> piglit = new ArrayList<>();
    Files.readAllLines(tests.resolve("piglit.tsv")).stream()
        .map(line -> line.split("\t", -1))
        .filter(row -> row.length == 4 && !row[2].equals("-") && !row[3].equals("-"))
        .filter(row -> !row[0].equals("file"))
        .forEach(piglit::add);
    long seed = Long.parseLong(arguments[3]);
    Collections.shuffle(piglit, new Random(seed));
    try (Temporary scratch = Temporary.folder();
        Stream<Path> bench = Files.list(tests.resolve("bench"))) {
      var benchmark = new MutationBenchmark(seed, scratch.path(), System.out::println);
      for (Path file : bench.sorted().toList()) {
        for (Gpu gpu : Gpu.values()) {
          benchmark.plantIn(file, gpu, 3);
        }
      }
      for (int index = 0; index < Integer.parseInt(arguments[2]); index++) {
        Gpu gpu = index % 2 == 0 ? Gpu.SI : Gpu.R600;
        benchmark.plantIn(Path.of(arguments[1], piglit.get(index)[0]), gpu, 2);
      }
      benchmark.summarize();
    }
  }

  int count(Fate fate) {
    return counts.getOrDefault(fate, 0);
  }

  private void summarize() {
    int changing = count(Fate.CAUGHT) + count(Fate.MISSED) + count(Fate.MISSED_BUT_FLAGGED);
    log.accept(
        "%s\ncaught %d of the %d that change a result: %.1f%%"
            .formatted(
                counts, count(Fate.CAUGHT), changing, 100.0 * count(Fate.CAUGHT) / changing));
  }

  /** Plants so many rewrites, and as many instructions, in one of the file's kernels. */
  void plantIn(Path file, Gpu gpu, int each) throws IOException {
    var program = new LoadedProgram(file, Settings.DEFAULT);
    Build original = program.build(gpu);
    List<Launch> all = program.launchFile().orElseThrow().launches();
    if (all.isEmpty()) {
      return;
    }
    String kernel = original.kernelOf(all.get(random.nextInt(all.size())));
    List<Launch> own = all.stream().filter(l -> original.kernelOf(l).equals(kernel)).toList();
    String title = file.getFileName() + " " + kernel + " " + gpu.id();
    Finding sound = check(original, kernel, Search.DEFAULT).finding();
    if (sound.verdict() != Finding.Verdict.MATCH) {
      log.accept("LEFT_OUT " + title + ": " + sound.verdict().id() + ": " + sound.detail());
      return;
    }
    Function<Settings, Build> builder =
        settings -> Build.of(original.module().file(), original.irText(), gpu, settings);
    List<Mutant> mutants = new ArrayList<>(WrongRewrites.of(builder, kernel, gpu));
    Collections.shuffle(mutants, random);
    mutants.subList(Math.min(each, mutants.size()), mutants.size()).clear();
    var instructions = new WrongInstructions(original, kernel);
    for (int index = 0; index < each; index++) {
      mutants.add(instructions.next(random, scratch));
    }
    for (Mutant mutant : mutants) {
      Fate fate = judge(original, builder.apply(mutant.settings()), kernel, own, mutant.line());
      counts.merge(fate, 1, Integer::sum);
      log.accept(
          "%s %s: %s for IR line %d: %s"
              .formatted(fate, title, mutant.kind(), mutant.line(), mutant.description()));
    }
  }

  private static Fate judge(
      Build original, Build wrong, String kernel, List<Launch> own, int line) {
    try {
      Outcome outcome = check(wrong, kernel, Search.DEFAULT);
      Finding finding = outcome.finding();
      if (finding.verdict() == Finding.Verdict.COMPILER_FAILED
          || (finding.error() instanceof KernelFault fault
              && fault.kind() == KernelFault.Kind.ILLEGAL_CODE)) {
        return Fate.INVALID;
      }
      if (finding.isMismatch()) {
        return Fate.CAUGHT;
      }
      boolean changes =
          own.stream().anyMatch(launch -> changes(original, wrong, kernel, launch))
              || check(wrong, kernel, LONGER).finding().isMismatch();
      boolean isFlagged =
          finding.verdict() != Finding.Verdict.MATCH
              || outcome.extent().linesNotRun().contains(wrong.module().file() + ":" + line);
      return !changes ? Fate.NO_CHANGE_SEEN : isFlagged ? Fate.MISSED_BUT_FLAGGED : Fate.MISSED;
    } catch (InputException e) {
      return Fate.INVALID;
    }
  }

  private static Outcome check(Build build, String kernel, Search search) {
    var check = new FunctionCheck(build, kernel);
    return check.run(check.newChecker(RUN), search);
  }

  /** Whether the buffers differ from the right code's, in a way that is not known to be allowed. */
  private static boolean changes(Build original, Build wrong, String kernel, Launch launch) {
    if (original.bind(launch).beyondDevice().isPresent()
        || buffers(original, kernel, launch).equals(buffers(wrong, kernel, launch))) {
      return false;
    }
    Finding.Verdict verdict =
        new Checker(wrong, kernel, RUN, Checker.Depth.VERDICT_ONLY).check(launch).verdict();
    return verdict != Finding.Verdict.MATCH && verdict != Finding.Verdict.UNDEFINED;
  }

  /** None after a fault. */
  private static List<ByteBuffer> buffers(Build build, String kernel, Launch launch) {
    BoundLaunch bound = build.bind(launch);
    List<Argument> arguments = bound.newArguments();
    try {
      build.load(kernel).on(Hardware.PLAIN).run(bound.grid(), arguments, RUN);
    } catch (KernelFault e) {
      return List.of();
    }
    return arguments.stream()
        .filter(Argument.Buffer.class::isInstance)
        .map(buffer -> ByteBuffer.wrap(((Argument.Buffer) buffer).bytes()))
        .toList();
  }
}
