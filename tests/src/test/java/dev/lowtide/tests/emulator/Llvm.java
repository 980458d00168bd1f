package dev.lowtide.tests.emulator;

import dev.lowtide.base.Gpu;
import dev.lowtide.run.tools.FrontEnd;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** LLVM's tools, and the OpenCL files on which the emulator is compared with them. */
public final class Llvm {
  private Llvm() {}

  /** What a tool writes for an input text. */
  public static byte[] produce(String input, String... command) {
    try {
      Path in = Files.writeString(Files.createTempFile("lowtide-test", ".in"), input);
      Path out = Files.createTempFile("lowtide-test", ".out");
      try {
        OutsideTools.output(
            Stream.concat(Stream.of(command), Stream.of(in.toString(), "-o", out.toString()))
                .toArray(String[]::new));
        return Files.readAllBytes(out);
      } finally {
        Files.deleteIfExists(in);
        Files.deleteIfExists(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** llc's output for an OpenCL file. {@code type} is {@code asm} or {@code obj}. */
  public static byte[] llc(Path file, Gpu gpu, String type) throws IOException {
    OutsideTools.requireOpenCl();
    String ir = FrontEnd.compile(file, Files.readString(file), gpu, List.of());
    return produce(
        ir, "llc-19", "-mtriple=" + gpu.triple(), "-mcpu=" + gpu.chip(), "-filetype=" + type);
  }

  public static List<Path> benchmarks() throws IOException {
    try (Stream<Path> files = Files.list(Project.file("tests/bench"))) {
      return files.filter(file -> file.toString().endsWith(".cl")).sorted().toList();
    }
  }

  /**
   * The OpenCL files under piglit's {@code tests/cl/program/execute} that llc can compile for a
   * target.
   */
  public static List<Path> piglit(Gpu gpu) throws IOException {
    Path root = OutsideTools.piglit();
    return Files.readAllLines(Project.file("tests/piglit.tsv")).stream()
        .map(line -> List.of(line.split("\t")))
        .filter(
            row ->
                row.getFirst().matches("tests/cl/program/execute/.*\\.cl")
                    && row.get(gpu == Gpu.SI ? 2 : 3).equals("both"))
        .map(row -> root.resolve(row.getFirst()))
        .toList();
  }
}
