package dev.lowtide.launcher;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.lowtide.api.Buffer;
import dev.lowtide.api.Executor;
import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Lowtide;
import dev.lowtide.api.Options;
import dev.lowtide.api.Place;
import dev.lowtide.api.Profile;
import dev.lowtide.api.Program;
import dev.lowtide.api.RunResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Launch a kernel and show its buffers.",
    footer =
        "%nExample:%n  lowtide run examples/saxpy.ll --global 4 --arg 'buffer float[4] repeat 1' \\%n"
            + "    --arg 'buffer float[4] 1 2 3 4' --arg 'float 2' --arg 'int 4'")
final class RunCommand implements Job {
  private static final int SHOWN_VALUES = 16;

  @Parameters(
      paramLabel = "FILE",
      description = "A .ll, .bc, .cl, .program_test or .o file, or - for standard input.")
  Path file = Path.of("-");

  @Mixin LaunchFlags launchFlags = new LaunchFlags();

  @Option(
      names = "--save",
      paramLabel = "INDEX=FILE",
      description = "Write an argument's buffer, as .npy or else raw.")
  Map<Integer, Path> saves = new TreeMap<>();

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Launch N times, each from the initial buffers.")
  int repeats = 1;

  @Option(
      names = "--on",
      paramLabel = "emulator|dag|ir",
      description = "What runs the kernel. Default: emulator.")
  Executor executor = Executor.EMULATOR;

  @Option(
      names = "--trace",
      description = "Print one wave's instructions, with the registers that they change.")
  boolean trace;

  @Option(
      names = "--wave",
      paramLabel = "N",
      description = "The wave to trace, counting through the work-groups. Default: 0.")
  long wave;

  @Option(
      names = "--stats",
      description =
          "Print the lane use, the memory traffic, and the instructions by mnemonic and by source line.")
  boolean stats;

  private final KernelOutput output = new KernelOutput();
  private @Nullable Profile profile;
  private Map<Place, Long> lines = Map.of();

  @Mixin RunFlags flags = new RunFlags();
  @Mixin BuildFlags build = new BuildFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    if (repeats < 1) {
      throw new UsageException("--repeat must be at least 1");
    }
    if ((trace || stats) && executor != Executor.EMULATOR) {
      throw new UsageException("--trace and --stats need --on emulator");
    }
    if (wave < 0) {
      throw new UsageException("--wave must be at least 0");
    }
    return terminal.guarded(file, () -> runAll(terminal));
  }

  private ExitCode runAll(Terminal terminal) {
    Options options = flags.applyTo(build.options(1)).withExecutor(executor);
    // Under --json, standard output holds only JSON.
    options = trace ? options.withTrace(wave, line -> terminal.stream(line, flags.json)) : options;
    options =
        stats
            ? options
                .withProfile(counts -> profile = counts)
                .withLineProfile(counts -> lines = counts)
            : options;
    Program program = Program.load(file, output.applyTo(options));
    List<KernelLaunch> launches = launchFlags.launchesOf(program, file);
    if (!saves.isEmpty() && launches.size() > 1) {
      throw new UsageException(
          file,
          "--save needs one launch, but the file has "
              + launches.size()
              + "; pick one with --kernel");
    }
    for (KernelLaunch launch : launches) {
      List<Double> seconds = new ArrayList<>();
      while (seconds.size() < repeats - 1) {
        seconds.add(runOnce(program, launch, seconds.isEmpty(), terminal).seconds());
      }
      RunResult result = runOnce(program, launch, seconds.isEmpty(), terminal);
      seconds.add(result.seconds());
      result.warnings().forEach(warning -> terminal.note(file + ": warning: " + warning));
      save(result);
      if (flags.json) {
        JsonObject record = json(launch, result, seconds);
        Optional.ofNullable(profile)
            .ifPresent(counts -> record.add("stats", ProfileReport.json(counts, lines)));
        terminal.print(record);
      } else {
        show(launch, result, seconds, terminal);
        Optional.ofNullable(profile)
            .ifPresent(counts -> ProfileReport.show(counts, lines, terminal));
      }
    }
    return ExitCode.OK;
  }

  /** Shows what the first repeat prints, even if the kernel then faults. */
  private RunResult runOnce(
      Program program, KernelLaunch launch, boolean isFirst, Terminal terminal) {
    try {
      return program.run(launch);
    } finally {
      String printed = output.take();
      KernelOutput.show(isFirst ? printed : "", flags.json, terminal);
    }
  }

  private void save(RunResult result) {
    List<Integer> indices = result.buffers().stream().map(Buffer::index).toList();
    if (!indices.containsAll(saves.keySet())) {
      throw new UsageException(
          file, "--save names an argument that is no buffer; the buffers are " + indices);
    }
    saves.forEach((index, path) -> result.buffers().get(indices.indexOf(index)).save(path));
  }

  private static void show(
      KernelLaunch launch, RunResult result, List<Double> seconds, Terminal terminal) {
    terminal.print(
        String.format(
            Locale.ROOT,
            "%s: %,d instructions in %.3f ms%s",
            launch.name(),
            result.instructions(),
            1000 * Collections.min(seconds),
            seconds.size() > 1 ? " (best of " + seconds.size() + ")" : ""));
    for (Buffer buffer : result.buffers()) {
      String values =
          IntStream.range(0, Math.min(buffer.count(), SHOWN_VALUES))
              .mapToObj(buffer::format)
              .collect(Collectors.joining(" "));
      terminal.print(
          "  "
              + buffer.index()
              + (isOutput(buffer) ? " (" + buffer.name() + "): " : ": ")
              + buffer.type()
              + " "
              + values
              + (buffer.count() > SHOWN_VALUES ? " ..." : ""));
    }
  }

  private static boolean isOutput(Buffer buffer) {
    return !buffer.name().equals(Integer.toString(buffer.index()));
  }

  private static JsonObject json(KernelLaunch launch, RunResult result, List<Double> seconds) {
    var times = new JsonArray();
    seconds.forEach(times::add);
    var buffers = new JsonArray();
    for (Buffer buffer : result.buffers()) {
      var entry = new JsonObject();
      entry.addProperty("index", buffer.index());
      if (isOutput(buffer)) {
        entry.addProperty("name", buffer.name());
      }
      entry.addProperty("sha256", buffer.sha256());
      buffers.add(entry);
    }
    var record = new JsonObject();
    record.addProperty("name", launch.name());
    record.add("kernel_seconds", times);
    record.addProperty("instructions", result.instructions());
    record.addProperty("runtime", Lowtide.runtime());
    record.add("buffers", buffers);
    return record;
  }
}
