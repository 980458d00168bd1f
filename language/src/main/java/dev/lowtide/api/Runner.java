package dev.lowtide.api;

import dev.lowtide.base.InputException;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Expectation;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.LaunchFile;
import dev.lowtide.launch.OnHeap;
import dev.lowtide.launch.RunStatistics;
import dev.lowtide.launch.ShaderArgument;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import dev.lowtide.run.Observation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Runs launches on the executor that the options choose, and judges them. */
final class Runner {
  private final Build build;
  private final Options options;

  Runner(Build build, Options options) {
    this.build = build;
    this.options = options;
  }

  RunResult run(Launch launch) {
    BoundLaunch bound = build.bind(launch);
    List<Argument> arguments = bound.newArguments();
    RunStatistics statistics = execute(bound, arguments);
    List<Buffer> buffers = new ArrayList<>();
    for (int position = 0; position < arguments.size(); position++) {
      if (!bound.isForPrinting(position)
          && ShaderArgument.bufferOf(arguments.get(position))
              instanceof Argument.Buffer(byte[] bytes, _)) {
        int header = bound.headerAt(position);
        if (header == 0 || header < bytes.length) {
          buffers.add(
              new Buffer(
                  position,
                  ShaderPort.nameOf(bound.keyAt(position)),
                  bound.typeAt(position).without(header),
                  header == 0 ? bytes : Arrays.copyOfRange(bytes, header, bytes.length)));
        }
      }
    }
    return new RunResult(
        statistics.seconds(),
        statistics.instructions(),
        List.copyOf(buffers),
        statistics.warnings());
  }

  Launcher launcher(String name) {
    IrFunction kernel = build.kernel(name);
    return new Launcher(build, kernel, executor(name), options);
  }

  TestResult test(Launch launch) {
    BoundLaunch bound = build.bind(launch);
    Optional<String> obstacle = bound.beyondDevice();
    if (obstacle.isPresent()) {
      return new TestResult(launch.name(), TestResult.Status.SKIP, obstacle.get(), List.of());
    }
    List<Argument> arguments = bound.newArguments();
    List<String> warnings = execute(bound, arguments).warnings();
    for (Expectation expectation : launch.expectations()) {
      if (!(ShaderArgument.bufferOf(arguments.get(bound.positionOf(expectation.index())))
          instanceof Argument.Buffer(byte[] actual, _))) {
        throw new InputException(
            expectation.buffer().location(),
            "an input of a shader never changes, so it has no arg_out");
      }
      Optional<String> difference = expectation.firstDifference(actual, options.lenient);
      if (difference.isPresent() != launch.expectsFailure()) {
        String reason =
            difference.orElse(
                ShaderPort.describe(expectation.index())
                    + " has its values, although expect_test_fail is set");
        return new TestResult(launch.name(), TestResult.Status.FAIL, reason, warnings);
      }
    }
    return new TestResult(launch.name(), TestResult.Status.PASS, "", warnings);
  }

  TestResult testBuild(LaunchFile file) {
    var passed = new TestResult(file.name(), TestResult.Status.PASS, "", List.of());
    try {
      for (IrFunction kernel : build.module().entries()) {
        executor(kernel.name());
      }
    } catch (InputException e) {
      if (file.expectsBuildFailure() && e.kind() != InputException.Kind.TOOL_MISSING) {
        return passed;
      }
      throw e;
    }
    return file.expectsBuildFailure()
        ? new TestResult(
            file.name(),
            TestResult.Status.FAIL,
            "the program builds, although expect_build_fail is set",
            List.of())
        : passed;
  }

  private RunStatistics execute(BoundLaunch bound, List<Argument> arguments) {
    return bound.run(executor(bound.kernel()), arguments, options.forRun(), options.output);
  }

  private KernelExecutor executor(String kernel) {
    return switch (options.executor) {
      case EMULATOR -> build.load(kernel).observed(observation());
      case DAG -> new OnHeap(build.onDag(kernel));
      case IR -> new OnHeap(build.onReference(kernel));
    };
  }

  private Observation observation() {
    Consumer<Map<Place, Long>> listener = options.lineProfile;
    return listener == null
        ? options.observation
        : options.observation.withOrigins(counts -> listener.accept(byLine(counts)));
  }

  private Map<Place, Long> byLine(Map<SourceLocation, Long> counts) {
    Map<Place, Long> lines =
        new TreeMap<>(Comparator.comparing(Place::file).thenComparingInt(Place::line));
    counts.forEach(
        (instruction, count) ->
            build
                .ownSourceLine(instruction)
                .ifPresent(
                    line -> lines.merge(new Place(line.file(), line.line(), 1), count, Long::sum)));
    return Collections.unmodifiableMap(lines);
  }
}
