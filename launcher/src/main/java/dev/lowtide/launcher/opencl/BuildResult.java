package dev.lowtide.launcher.opencl;

import dev.lowtide.api.BadInputException;
import dev.lowtide.api.OpenClSource;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a build, a compilation or a link has made.
 *
 * @param binary null after a failure
 * @param executable null unless kernels can be made
 * @param log made when it is asked for, since warnings take another run of clang
 */
record BuildResult(@Nullable Binary binary, @Nullable Executable executable, Supplier<String> log) {
  private static final List<String> VERSIONS = List.of("CL1.0", "CL1.1", "CL1.2");

  /** One that has taken no work. */
  static BuildResult of(@Nullable Binary binary) {
    return new BuildResult(binary, null, () -> "");
  }

  private static BuildResult failure(String log) {
    return new BuildResult(null, null, () -> log);
  }

  /** Compiles a source, and with {@code links} goes on to an executable. */
  static BuildResult compile(
      Platform platform, OpenClSource given, Map<String, String> headers, boolean links) {
    Target target = platform.gpu.target();
    for (String option : given.options()) {
      if (option.startsWith("-cl-std=") && !VERSIONS.contains(option.substring(8))) {
        return failure("error: " + option + " asks for more than the device's OpenCL C 1.2\n");
      }
    }
    try {
      OpenClSource source = given.selfContained(target, headers);
      if (links) {
        return link(platform, List.of(source));
      }
      OpenClSource.Messages messages = source.messages(target);
      return messages.hasErrors()
          ? failure(messages.text())
          : new BuildResult(
              new Binary(target, Binary.Type.COMPILED_OBJECT, List.of(source)),
              null,
              messages::text);
    } catch (BadInputException e) {
      return failure(e.getMessage() + "\n");
    }
  }

  static BuildResult link(Platform platform, List<OpenClSource> sources) {
    Target target = platform.gpu.target();
    try {
      var executable = new Executable(Program.link(sources, platform.settings.options()), sources);
      return new BuildResult(
          new Binary(target, Binary.Type.EXECUTABLE, sources),
          executable,
          () -> log(sources, target, ""));
    } catch (BadInputException e) {
      return failure(log(sources, target, e.getMessage() + "\n"));
    }
  }

  /** All that clang says, and then {@code error} unless clang has found errors itself. */
  private static String log(List<OpenClSource> sources, Target target, String error) {
    try {
      List<OpenClSource.Messages> all =
          sources.stream().map(source -> source.messages(target)).toList();
      return all.stream().map(OpenClSource.Messages::text).collect(Collectors.joining())
          + (all.stream().anyMatch(OpenClSource.Messages::hasErrors) ? "" : error);
    } catch (BadInputException e) {
      return e.getMessage() + "\n";
    }
  }

  /** Fails with {@code status} if the work did. */
  void requireSuccess(Status status) {
    if (binary == null) {
      throw status.because(
          "{}",
          log.get()
              .lines()
              .filter(line -> line.contains("error"))
              .findFirst()
              .orElse("see the log"));
    }
  }
}
