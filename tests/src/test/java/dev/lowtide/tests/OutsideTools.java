package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.UserFiles;
import dev.lowtide.run.tools.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Runs outside tools for tests. A test that lacks its tool is skipped, but fails under CI. */
public final class OutsideTools {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(3);

  /** How a command ended. */
  public record Outcome(int status, String out, String err) {}

  private OutsideTools() {}

  /** Skips the test, or fails it under CI, unless {@code what} is there. */
  public static void require(boolean present, String what) {
    assertTrue(present || System.getenv("CI") == null, what + " is missing, and CI may not skip");
    Assumptions.assumeTrue(present, what + " is missing");
  }

  public static void requireProgram(String name) {
    require(Toolchain.findProgram(name).isPresent(), name);
  }

  /** Requires clang and libclc. */
  public static void requireOpenCl() {
    require(Toolchain.Tool.CLANG.find().isPresent(), "clang");
    require(
        Stream.of(Gpu.values()).allMatch(gpu -> Toolchain.findLibclc(gpu).isPresent()), "libclc");
  }

  public static void requirePyOpenCl() {
    require(Files.exists(Path.of("/usr/lib/python3/dist-packages/pyopencl")), "PyOpenCL");
  }

  public static void requirePocl() {
    requireProgram("python3");
    require(Files.exists(Path.of("/etc/OpenCL/vendors/pocl.icd")), "PoCL");
  }

  /** The folder that the paths in {@code tests/piglit.tsv} are relative to. */
  public static Path piglit() {
    String home = System.getenv("HOME");
    Path cache = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", home + "/.cache"));
    require(
        Files.exists(cache.resolve("piglit-opencl/done")), "piglit (run tests/tools/get-piglit)");
    return Path.of(output(Project.file("tests/tools/get-piglit").toString()).strip());
  }

  /** What a command prints. It must succeed within limits of time and memory. */
  public static String output(String... command) {
    requireProgram(command[0]);
    List<String> limited =
        new ArrayList<>(List.of("sh", "-c", "ulimit -v 8388608; exec \"$@\"", "sh"));
    Collections.addAll(limited, command);
    Outcome outcome = run(new ProcessBuilder(limited), new byte[0]);
    assertEquals(0, outcome.status(), () -> String.join(" ", command) + "\n" + outcome.err());
    return outcome.out();
  }

  /** Runs a process on {@code input}, within the time limit. */
  public static Outcome run(ProcessBuilder builder, byte[] input) {
    try {
      Path folder = Files.createTempDirectory("lowtide-test");
      Path in = Files.write(folder.resolve("in"), input);
      Path out = folder.resolve("out");
      Path err = folder.resolve("err");
      Process process =
          builder
              .redirectInput(in.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile())
              .start();
      try {
        assertTrue(process.waitFor(TIME_LIMIT), () -> builder.command() + " did not finish");
        return new Outcome(
            process.exitValue(),
            UserFiles.text(Files.readAllBytes(out)),
            UserFiles.text(Files.readAllBytes(err)));
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        for (Path leftover : List.of(in, out, err, folder)) {
          Files.delete(leftover);
        }
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
