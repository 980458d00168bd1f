package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cache of clang's results never runs old code. */
class HeaderCacheTest {
  @TempDir Path folder;

  @BeforeEach
  void needsClang() {
    OutsideTools.requireOpenCl();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text + "\n");
  }

  private void kernelAfter(String directives) throws IOException {
    write("k.cl", directives + "\nkernel void k(global int *p) { *p = VALUE; }");
  }

  private void assertGives(int value) {
    String shown =
        Cli.run(
                "run",
                folder.resolve("k.cl"),
                "-Ifirst",
                "-Isecond",
                "--on=ir",
                "--arg=buffer int[1] 0")
            .expect(0)
            .out();
    assertTrue(shown.contains("int[1] " + value + "\n"), shown);
  }

  @ParameterizedTest
  @ValueSource(strings = {"value.h", "first/value.h"})
  void aNewHeaderShadowsTheOldOne(String shadow) throws IOException {
    kernelAfter("#include \"value.h\"");
    write("second/value.h", "#define VALUE 1");
    assertGives(1);
    write(shadow, "#define VALUE 2");
    assertGives(2);
    Files.delete(folder.resolve(shadow));
    assertGives(1);
  }

  @Test
  void aHeadersOwnIncludeIsShadowed() throws IOException {
    kernelAfter("#include <deep/outer.h>");
    write("second/deep/outer.h", "#include \"value.h\"");
    write("second/value.h", "#define VALUE 1");
    assertGives(1);
    write("second/deep/value.h", "#define VALUE 2");
    assertGives(2);
  }

  @Test
  void aHeaderBesideTheSourceComesBeforeOneInTheWorkingFolder() throws IOException {
    // The tests run in a folder that has a pom.xml.
    assertTrue(Files.exists(Path.of("pom.xml")));
    kernelAfter("#include \"pom.xml\"");
    write("pom.xml", "#define VALUE 2");
    assertGives(2);
  }

  @Test
  void aHeaderThatWasOnlyAskedForAppears() throws IOException {
    kernelAfter("#if __has_include(\"tuned.h\")\n#define VALUE 2\n#else\n#define VALUE 1\n#endif");
    assertGives(1);
    write("tuned.h", "");
    assertGives(2);
  }
}
