package dev.lowtide.api;

import com.oracle.truffle.api.Truffle;
import dev.lowtide.base.CompilerThreads;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.UserFiles;
import dev.lowtide.pipeline.Phase;
import dev.lowtide.run.tools.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/** Facts about this installation. */
public final class Lowtide {
  /**
   * Something outside Lowtide that some inputs need.
   *
   * @param name what it is called
   * @param purpose what needs it
   * @param path where it was found
   * @param remedy how to get it
   */
  public record OutsideTool(String name, String purpose, Optional<Path> path, String remedy) {}

  private Lowtide() {}

  /** Returns the version, such as {@code 0.1.0}. */
  public static String version() {
    return Lowtide.class.getModule().isNamed()
        ? Lowtide.class.getModule().getDescriptor().rawVersion().orElse("unknown")
        : Objects.requireNonNullElse(
            Lowtide.class.getPackage().getImplementationVersion(), "unknown");
  }

  /** Returns the name of Truffle's runtime, which says whether Graal compiles the kernels. */
  public static String runtime() {
    return Truffle.getRuntime().getName();
  }

  /** Returns the names of the DAG's phases, in order. */
  public static List<String> phases() {
    return Stream.of(Phase.values()).map(Phase::id).toList();
  }

  /** Returns a source of threads whose stacks are deep enough to compile deeply nested kernels. */
  public static ThreadFactory threadFactory() {
    return CompilerThreads.builder().factory();
  }

  /** Looks for the outside tools. */
  public static List<OutsideTool> outsideTools() {
    List<OutsideTool> tools = new ArrayList<>();
    for (Toolchain.Tool tool : Toolchain.Tool.values()) {
      tools.add(new OutsideTool(tool.title(), tool.purpose(), tool.find(), tool.remedy()));
    }
    for (Gpu gpu : Gpu.values()) {
      tools.add(
          new OutsideTool(
              "libclc " + gpu.id(),
              "has OpenCL's built-in functions",
              Toolchain.findLibclc(gpu),
              Toolchain.LIBCLC_REMEDY));
    }
    return List.copyOf(tools);
  }

  /**
   * Writes a file whole or not at all.
   *
   * @throws BadInputException if it cannot be written
   */
  public static void write(Path file, byte[] bytes) {
    try {
      UserFiles.write(file, bytes);
    } catch (InputException e) {
      throw new BadInputException(e);
    }
  }
}
