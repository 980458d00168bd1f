package dev.lowtide.tests.opencl;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Configuration;
import dev.lowtide.tests.FileTests;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Kernels with nothing wrong run and match, or are refused in the words of their source. */
class SoundKernelsTest {
  private static final String FOLDER = "tests/opencl/valid";

  @BeforeAll
  static void requireTools() {
    OutsideTools.requireOpenCl();
  }

  @TestFactory
  Stream<DynamicTest> giveTheirValues() {
    return FileTests.of(FOLDER, Configuration.ours());
  }

  @Test
  void match() {
    Cli result = Cli.run("check", Project.file(FOLDER), "--json").expect(0);
    assertTrue(result.column("verdict").stream().allMatch("match"::equals), result.out());
  }

  @Test
  void whatIsUnsupportedIsNamedAsTheSourceDoes(@TempDir Path folder) throws IOException {
    String source =
        """
        __attribute__((overloadable)) int elsewhere(int);
        kernel void k(global int *out) {
          *out = elsewhere(1);
        }
        """;
    Path file = Files.writeString(folder.resolve("k.cl"), source);
    String error = Cli.run("compile", file).expect(2).err();
    assertTrue(error.contains("k.cl:3:") && error.contains("elsewhere"), error);
    assertTrue(!error.contains("@") && !error.contains("_Z"), error);
  }
}
