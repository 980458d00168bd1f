package dev.lowtide.launcher;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that give a launch in place of the file's own. */
final class LaunchFlags {
  @Option(
      names = "--kernel",
      paramLabel = "NAME",
      description = "The kernel. Alone, it picks among the file's launches.")
  @Nullable String kernel;

  @Option(
      names = "--global",
      paramLabel = "X[,Y[,Z]]",
      description = "The number of work-items. Default: 1.")
  @Nullable String global;

  @Option(
      names = "--local",
      paramLabel = "X[,Y[,Z]]",
      description = "The size of a work-group. Default: the largest divisor up to 256.")
  @Nullable String local;

  @Option(
      names = "--offset",
      paramLabel = "X[,Y[,Z]]",
      description = "The global id of the first work-item.")
  @Nullable String offset;

  @Option(
      names = "--arg",
      paramLabel = "ARGUMENT",
      description =
          "The next argument: 'float 2.5', 'buffer int[64] repeat 1 2', 'buffer float[64] @x.npy' or 'local int[64]'. check, reduce and explain generate one that is 'auto', and those left out at the end. prove leaves those open.")
  List<String> arguments = new ArrayList<>();

  /** A job for each launch and target, or with no launch for each function and target. */
  <T> List<Supplier<T>> jobs(
      Program program,
      Path file,
      List<Target> targets,
      BiFunction<KernelLaunch, Target, T> onLaunch,
      BiFunction<String, Target, T> onFunction) {
    if (onlyPicks() && ownLaunches(program).isEmpty()) {
      return functionJobs(program, file, targets, onFunction);
    }
    List<Supplier<T>> jobs = new ArrayList<>();
    for (KernelLaunch launch : launchesOf(program, file)) {
      targets.forEach(target -> jobs.add(() -> onLaunch.apply(launch, target)));
    }
    return jobs;
  }

  /** A job for each function and target. */
  <T> List<Supplier<T>> functionJobs(
      Program program, Path file, List<Target> targets, BiFunction<String, Target, T> onFunction) {
    List<Supplier<T>> jobs = new ArrayList<>();
    Map<Target, BadInputException> refusals = new EnumMap<>(Target.class);
    for (Target target : targets) {
      try {
        functionsOf(program, file, target)
            .forEach(function -> jobs.add(() -> onFunction.apply(function, target)));
      } catch (BadInputException e) {
        refusals.put(target, e);
      }
    }
    if (refusals.size() == targets.size()) {
      throw refusals.values().iterator().next();
    }
    refusals.forEach(
        (target, refusal) ->
            jobs.add(
                () -> {
                  throw new UsageException(refusal, "so there is no verdict for " + target.id());
                }));
    return jobs;
  }

  private List<String> functionsOf(Program program, Path file, Target target) {
    List<String> functions = kernel == null ? program.functions(target) : List.of(kernel);
    if (functions.isEmpty()) {
      throw new UsageException(file, "the program defines no function");
    }
    return functions;
  }

  boolean onlyPicks() {
    return global == null && local == null && offset == null && arguments.isEmpty();
  }

  private List<KernelLaunch> ownLaunches(Program program) {
    return program.launches().stream()
        .filter(launch -> kernel == null || launch.kernel().map(kernel::equals).orElse(true))
        .toList();
  }

  List<KernelLaunch> launchesOf(Program program, Path file) {
    if (onlyPicks()) {
      List<KernelLaunch> own = ownLaunches(program);
      if (!own.isEmpty()) {
        return own;
      }
      if (kernel == null) {
        program.target(); // An error in the program itself says more.
        throw new UsageException(
            file,
            "the file has no launch; give one with --global and --arg, or in a [test] section");
      }
    }
    KernelLaunch.Builder launch = program.newLaunch();
    Optional.ofNullable(kernel).ifPresent(launch::kernel);
    Optional.ofNullable(global).ifPresent(launch::global);
    Optional.ofNullable(local).ifPresent(launch::local);
    Optional.ofNullable(offset).ifPresent(launch::offset);
    arguments.forEach(launch::argument);
    return List.of(launch.build());
  }
}
