package dev.lowtide.api;

import dev.lowtide.base.Gpu;
import dev.lowtide.check.Search;
import dev.lowtide.check.inputs.Pins;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.pipeline.userrules.UserRules;
import dev.lowtide.run.Build;
import dev.lowtide.run.Observation;
import dev.lowtide.run.Settings;
import dev.lowtide.run.tools.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How to build and run a program. Each {@code with} method returns a changed copy. */
public final class Options {
  /** The step limit unless {@link #withMaxSteps} sets another. */
  public static final long DEFAULT_MAX_STEPS = RunOptions.DEFAULT_MAX_STEPS;

  @Nullable Target target;
  Executor executor = Executor.EMULATOR;
  String compiler = Build.OUR_COMPILER;
  List<String> clangOptions = List.of();
  List<String> llcArguments = List.of();
  @Nullable Path object;
  int threads = Runtime.getRuntime().availableProcessors();
  long maxSteps = DEFAULT_MAX_STEPS;
  boolean lenient;
  long seed;
  boolean reduces = true;
  OptionalInt launches = Search.DEFAULT.launches();
  Duration budget = Search.DEFAULT.budget();
  OptionalLong tolerance = OptionalLong.empty();
  Function<Gpu, Compiler> ours = Settings.DEFAULT.ours();
  Observation observation = Observation.NONE;
  @Nullable Consumer<Map<Place, Long>> lineProfile;
  Consumer<String> output = text -> System.out.print(text);

  private Options() {}

  /**
   * Returns the options for our compiler and the emulator, on the program's own target and all
   * cores.
   */
  public static Options defaults() {
    return new Options();
  }

  /** Chooses the target. Without one it is that of the program's triple, or else SI. */
  public Options withTarget(Target target) {
    return with(copy -> copy.target = target);
  }

  /** Chooses what {@link Program#run} and {@link Program#test} run on. */
  public Options withExecutor(Executor executor) {
    return with(copy -> copy.executor = executor);
  }

  /** Chooses whose machine code is made: {@code lowtide}, or the name or path of an llc. */
  public Options withCompiler(String compiler) {
    return with(copy -> copy.compiler = compiler);
  }

  /**
   * Sets clang's options for OpenCL C: {@code -D}, {@code -I}, {@code -O}, {@code -g} and {@code
   * -cl-}.
   */
  public Options withClangOptions(List<String> options) {
    return with(copy -> copy.clangOptions = List.copyOf(options));
  }

  /** Sets further words of llc's command, such as {@code -O0} or {@code -global-isel}. */
  public Options withLlcArguments(List<String> words) {
    return with(copy -> copy.llcArguments = List.copyOf(words));
  }

  /**
   * Has checks and runs take the machine code in an object, or in a file of SI assembly, in place
   * of a compiler's.
   */
  public Options withObject(Path file) {
    return with(copy -> copy.object = file);
  }

  /** Sets how many work-groups may run at once. */
  public Options withThreads(int threads) {
    requirePositive(threads, "threads");
    return with(copy -> copy.threads = threads);
  }

  /** Sets how many instructions one work-item, or one wave, may execute. */
  public Options withMaxSteps(long steps) {
    requirePositive(steps, "steps");
    return with(copy -> copy.maxSteps = steps);
  }

  /**
   * Sets whether to judge as piglit does on a card: an access out of bounds reads zero or is
   * dropped, and any number passes where NaN or infinity is expected.
   */
  public Options withLenient(boolean lenient) {
    return with(copy -> copy.lenient = lenient);
  }

  /** Sets the seed of generated launches and kernels. The default is 0. */
  public Options withSeed(long seed) {
    return with(copy -> copy.seed = seed);
  }

  /** Sets whether the {@link Fuzzer} reduces and blames its failures, as it does by default. */
  public Options withReducing(boolean reduces) {
    return with(copy -> copy.reduces = reduces);
  }

  /** Sets how many launches a check generates. By default it goes by what they reach. */
  public Options withLaunches(int launches) {
    requirePositive(launches, "launches");
    return with(copy -> copy.launches = OptionalInt.of(launches));
  }

  /**
   * Sets after how many seconds a check starts no more launches of a function. The default is 30.
   */
  public Options withSeconds(int seconds) {
    requirePositive(seconds, "seconds");
    return with(copy -> copy.budget = Duration.ofSeconds(seconds));
  }

  /**
   * Sets how many ulps a float may be off where the IR gives no bound. Further off is then a
   * mismatch, where it would be inconclusive.
   */
  public Options withTolerance(long ulps) {
    if (ulps < 0) {
      throw new IllegalArgumentException("the tolerance must be at least 0");
    }
    return with(copy -> copy.tolerance = OptionalLong.of(ulps));
  }

  /**
   * Has the emulator report each instruction of one wave, with the registers that it changes.
   *
   * @param wave counts from 0 through the waves of each work-group, and through the groups with x
   *     fastest
   */
  public Options withTrace(long wave, Consumer<String> lines) {
    return with(
        copy -> copy.observation = new Observation(wave, lines, observation.profile(), null));
  }

  /**
   * Sets who gets the text that a kernel prints with {@code printf}: all of a launch at once, on
   * the thread that started it. The default is standard output.
   */
  public Options withOutput(Consumer<String> text) {
    return with(copy -> copy.output = text);
  }

  /** Has the emulator count what each launch does, which makes it slower. */
  public Options withProfile(Consumer<Profile> listener) {
    Observation.ProfileListener adapter =
        (mix, laneUse, traffic) -> listener.accept(new Profile(mix, laneUse, traffic));
    return with(
        copy ->
            copy.observation =
                new Observation(observation.wave(), observation.trace(), adapter, null));
  }

  /**
   * Has the emulator count each launch's instructions by the line of the OpenCL C or IR that they
   * were made for, which makes it slower. The places are in order, and all at column 1.
   * Instructions that belong to no line, such as waits, are left out, and so are all of an object's
   * and of llc's.
   */
  public Options withLineProfile(Consumer<Map<Place, Long>> listener) {
    return with(copy -> copy.lineProfile = listener);
  }

  /**
   * Adds the rules in Java source files and jars to our compiler; see {@link dev.lowtide.rules}.
   * Their code runs in this JVM.
   *
   * @throws BadInputException if a file does not compile, or has no rules
   */
  public Options withRules(List<Path> files) {
    List<Rewrite> rules = BadInputException.translating(() -> UserRules.load(files));
    Map<Gpu, Compiler> compilers = new ConcurrentHashMap<>();
    return with(
        copy ->
            copy.ours = gpu -> compilers.computeIfAbsent(gpu, _ -> Compiler.of(gpu).with(rules)));
  }

  List<Target> targets() {
    return target == null ? List.of(Target.values()) : List.of(target);
  }

  Settings forBuild() {
    return new Settings(
        object == null ? compiler : Build.OUR_COMPILER,
        clangOptions,
        ours,
        Toolchain.TIME_LIMIT_SECONDS,
        llcArguments,
        object);
  }

  Search forSearch(Pins pins) {
    return new Search(seed, launches, budget, pins);
  }

  RunOptions forRun() {
    return new RunOptions(threads, maxSteps, lenient);
  }

  private Options with(Consumer<Options> change) {
    var copy = new Options();
    copy.target = target;
    copy.executor = executor;
    copy.compiler = compiler;
    copy.clangOptions = clangOptions;
    copy.llcArguments = llcArguments;
    copy.object = object;
    copy.threads = threads;
    copy.maxSteps = maxSteps;
    copy.lenient = lenient;
    copy.seed = seed;
    copy.reduces = reduces;
    copy.launches = launches;
    copy.budget = budget;
    copy.tolerance = tolerance;
    copy.ours = ours;
    copy.observation = observation;
    copy.lineProfile = lineProfile;
    copy.output = output;
    change.accept(copy);
    return copy;
  }

  private static void requirePositive(long number, String what) {
    if (number < 1) {
      throw new IllegalArgumentException("the number of " + what + " must be at least 1");
    }
  }
}
