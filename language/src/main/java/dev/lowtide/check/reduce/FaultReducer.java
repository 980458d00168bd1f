package dev.lowtide.check.reduce;

import dev.lowtide.base.InputException;
import dev.lowtide.base.KernelFault;
import dev.lowtide.launch.ArgumentSpec;
import dev.lowtide.launch.Launch;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.BoundLaunch;
import dev.lowtide.run.Build;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Shrinks a kernel that is itself at fault. It works on the text, since only OpenCL C shows some
 * faults. A line that is taken out stays as an empty one, so a step is kept only if the fault has
 * the very same place and words. That keeps it from turning into one that the step has made.
 */
public final class FaultReducer {
  private static final Pattern LAUNCH_HEADER = Pattern.compile("(?s)/\\*!.*?!\\*/");
  private static final Pattern OPENING = Pattern.compile("[({]|/\\*");
  private static final Pattern CLOSING = Pattern.compile("[)}]|\\*/");
  private static final long FEWEST_STEPS = 100_000;

  private final Build original;
  private final String fault;
  private RunOptions options;
  private List<String> lines;
  private Build build;
  private Launch launch;

  public FaultReducer(Specimen faulty, RunOptions options) {
    this.original = faulty.build();
    this.options = options;
    this.launch = faulty.launch();
    String text = original.sourceText().orElseGet(original::irText);
    lines =
        LAUNCH_HEADER
            .matcher(text)
            .replaceAll(header -> header.group().replaceAll("[^\n]", ""))
            .lines()
            .toList();
    build = built(lines);
    fault = faultOf(build, launch);
  }

  /** The smallest form that was found, without its empty lines. */
  public Specimen reduce() {
    limitSteps();
    shrinkGrid();
    List<String> before;
    do {
      before = lines;
      // From the top, whole functions go at once. From the end, a use goes before what it uses.
      IntStream.range(0, lines.size()).forEach(this::remove);
      IntStream.iterate(lines.size() - 1, line -> line >= 0, line -> line - 1)
          .forEach(this::remove);
    } while (!lines.equals(before));
    launch.arguments().forEach(this::shrinkBuffer);
    return new Specimen(built(lines.stream().filter(line -> !line.isBlank()).toList()), launch);
  }

  /** Taking out a line may leave an endless loop, which is not worth waiting for. */
  private void limitSteps() {
    long most = options.maxSteps();
    long steps = FEWEST_STEPS;
    do {
      options = new RunOptions(1, Math.min(steps, most), false);
      steps *= 10;
    } while (options.maxSteps() < most && !faultOf(build, launch).equals(fault));
  }

  private void shrinkGrid() {
    boolean shrinks = true;
    while (shrinks) {
      shrinks = Launches.halves(launch, build.bind(launch).grid()).stream().anyMatch(this::accept);
    }
  }

  private void shrinkBuffer(int index, ArgumentSpec spec) {
    if (spec.kind() == ArgumentSpec.Kind.BUFFER) {
      byte[] bytes = spec.toBytes();
      int element = spec.type().elementSize();
      for (int cut = Integer.highestOneBit(spec.type().length()); cut > 0; cut /= 2) {
        byte[] shorter = Arrays.copyOf(bytes, Math.max(0, bytes.length - cut * element));
        bytes =
            shorter.length > 0 && accept(Launches.withBytes(launch, index, shorter))
                ? shorter
                : bytes;
      }
      accept(Launches.withBytes(launch, index, new byte[bytes.length]));
    }
  }

  /** Tries to do without a line, and those up to the end of the brackets that it opens. */
  private void remove(int first) {
    List<String> fewer = new ArrayList<>(lines);
    long depth = 0;
    int line = first;
    do {
      String text = fewer.set(line++, "");
      depth += OPENING.matcher(text).results().count() - CLOSING.matcher(text).results().count();
    } while (line < lines.size()
        && (depth > 0 || (depth == 0 && lines.get(line).strip().startsWith("{"))));
    if (depth == 0 && !lines.get(first).isBlank()) {
      Build smaller = built(fewer);
      if (faultOf(smaller, launch).equals(fault)) {
        lines = fewer;
        build = smaller;
      }
    }
  }

  private boolean accept(Launch smaller) {
    boolean same = faultOf(build, smaller).equals(fault);
    launch = same ? smaller : launch;
    return same;
  }

  private Build built(List<String> text) {
    return original.withSourceText(String.join("\n", text) + "\n");
  }

  /** Empty if there is none, or if the program no longer builds. */
  private String faultOf(Build program, Launch given) {
    try {
      BoundLaunch bound = program.bind(given);
      program.onReference(bound.kernel()).observe(bound.grid(), bound.newArguments(), options);
      return "";
    } catch (KernelFault found) {
      KernelFault located = found.withPlaces(program::atSourceLine);
      return located.site().place() + ": " + located.reason();
    } catch (InputException e) {
      return "";
    }
  }
}
