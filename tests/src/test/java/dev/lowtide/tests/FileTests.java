package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.TestResult;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Turns files with launches into tests. */
public final class FileTests {
  private FileTests() {}

  /**
   * A test for each configuration and each file with launches at or below {@code path}, from the
   * project's root. A file that needs what a target lacks is not run there.
   */
  public static Stream<DynamicTest> of(String path, List<Configuration> configurations) {
    List<Path> files = Program.find(Project.file(path));
    assertFalse(files.isEmpty(), path + " has no launches");
    return files.stream()
        .flatMap(
            file ->
                configurations.stream()
                    .filter(configuration -> suits(file, configuration))
                    .map(
                        configuration ->
                            DynamicTest.dynamicTest(
                                file.getFileName() + ", " + configuration,
                                () -> run(file, configuration))));
  }

  private static boolean suits(Path file, Configuration configuration) {
    return Program.load(file, Options.defaults()).targets().contains(configuration.target());
  }

  private static void run(Path file, Configuration configuration) {
    Program program = configuration.load(file);
    assertFalse(program.launches().isEmpty(), file + " has no [test] section");
    for (KernelLaunch launch : program.launches()) {
      TestResult result = program.test(launch);
      assertEquals(
          TestResult.Status.PASS,
          result.status(),
          file + ", " + configuration + ", " + result.name() + ": " + result.reason());
    }
  }
}
