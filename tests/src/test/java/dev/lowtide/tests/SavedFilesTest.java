package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file as an editor saves it is run, or refused with the cause. None is passed over. */
class SavedFilesTest {
  private static final Path SAXPY = Project.file("examples/saxpy.ll");

  /** It fails, so that a run which leaves it out shows. */
  private static final String LAUNCH = "[config]\n[test]\narg_out: 0 buffer int[1] 8\n";

  private static final String KERNEL = "kernel void k(global int *p) { *p = 7; }\n";

  @TempDir Path folder;

  @BeforeEach
  void addAFileThatPasses() throws IOException {
    Files.copy(SAXPY, folder.resolve("good.ll"));
  }

  @ParameterizedTest
  @CsvSource({
    "k.cl, UTF-16",
    "k.cl, UTF-16LE",
    "k.cl, x-UTF-16LE-BOM",
    "k.ll, UTF-16BE",
    "k.ll, X-UTF-32LE-BOM",
    "k.program_test, UTF-32"
  })
  void wideTextIsRefused(String name, String charset) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve(name), "/*!\n" + LAUNCH + "!*/\n" + KERNEL, Charset.forName(charset));
    for (String command : new String[] {"test", "check"}) {
      String message = Cli.run(command, folder).expect(2).err();
      assertTrue(message.startsWith(file + ":1:1: error: the file is not UTF-8"), message);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'/*!', ' * ', ' * !*/'",
    "'/*!', ' * ', ' !*/'",
    "'/*!', '\t** ', '!*/'",
    "'// /*!', '// ', '// !*/'",
    "'/*! # a note */ /*!', '', '!*/'"
  })
  void aHeaderMayHaveAMargin(String start, String margin, String end) throws IOException {
    OutsideTools.requireOpenCl();
    Files.writeString(
        folder.resolve("k.cl"),
        start + "\n" + LAUNCH.replaceAll("(?m)^", margin) + end + "\n" + KERNEL);
    String report = Cli.run("test", folder, "--on", "ir").expect(1).out();
    assertTrue(report.contains("expected 8 (0x8), got 7"), report);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/*", "/**", "/* !", "/*! My tests"})
  void sectionsOutsideAHeaderAreAnErrorOfTestAlone(String start) throws IOException {
    OutsideTools.requireOpenCl();
    Path file = Files.writeString(folder.resolve("k.cl"), start + "\n" + LAUNCH + "*/\n" + KERNEL);
    String message = Cli.run("test", folder, "--on", "ir").expect(2).err();
    assertTrue(message.startsWith(file + ":2:1: error: this section is in no launch"), message);
    Cli.run("compile", file).expect(0);
  }

  @Test
  void aSecondHeaderIsRefused() throws IOException {
    String header = "/*!\n" + LAUNCH + "!*/\n";
    Path file = Files.writeString(folder.resolve("k.cl"), header + KERNEL + header);
    String message = Cli.run("test", folder).expect(2).err();
    long line = (header + KERNEL).lines().count() + 1;
    assertTrue(message.startsWith(file + ":" + line + ":4: error: this is a second"), message);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTestBesideTheOthersGetsAWarning(boolean hasLaunchFile) throws IOException {
    OutsideTools.requireOpenCl();
    String header = hasLaunchFile ? "" : "/*!\n" + LAUNCH + "!*/\n";
    Files.writeString(folder.resolve("k.cl"), "// [test]\n" + header + KERNEL);
    if (hasLaunchFile) {
      Files.writeString(
          folder.resolve("k.program_test"),
          LAUNCH.replace("[config]", "[config]\nprogram_source_file: k.cl"));
    }
    String message = Cli.run("test", folder, "--on", "ir").expect(1).err();
    assertTrue(message.contains("k.cl:1:4 is not run: this section is in no launch"), message);
  }

  @Test
  void llcIsNotAskedToCompileNothing() throws IOException {
    Path file = Files.writeString(folder.resolve("f.ll"), "declare i32 @f()\n");
    String message = Cli.run("compile", file, "--compiler", "llc-19").expect(2).err();
    assertTrue(message.startsWith(file + ":1:1: error: the program has no kernel"), message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rwxr-x---", "rw-rw-rw-", "r--r--r--"})
  void anOutputKeepsItsMode(String mode) throws IOException {
    Path out = Files.writeString(folder.resolve("out.s"), "old");
    Files.setPosixFilePermissions(out, PosixFilePermissions.fromString(mode));
    Cli.run("compile", SAXPY, "-o", out).expect(0);
    assertTrue(Files.readString(out).contains("s_endpgm"));
    assertEquals(mode, PosixFilePermissions.toString(Files.getPosixFilePermissions(out)));
  }

  @Test
  void aNewOutputHasTheUsualMode() throws IOException {
    Path out = folder.resolve("out.s");
    Cli.run("compile", SAXPY, "-o", out).expect(0);
    assertEquals(
        Files.getPosixFilePermissions(Files.createFile(folder.resolve("usual"))),
        Files.getPosixFilePermissions(out));
  }

  @ParameterizedTest
  @ValueSource(strings = {"asm", "obj", "dag", "dot"})
  void aProgramWithoutAKernelIsNotCompiledToNothing(String kind) throws IOException {
    Path file = Files.writeString(folder.resolve("f.ll"), "define i32 @f() {\n  ret i32 1\n}\n");
    Path out = folder.resolve("out");
    String message = Cli.run("compile", file, "--emit", kind, "-o", out).expect(2).err();
    assertTrue(message.startsWith(file + ":1:1: error: the program has no kernel"), message);
    assertFalse(Files.exists(out));
  }

  @Test
  void aLinkToAMissingLaunchFileIsReported() throws IOException {
    Files.createSymbolicLink(folder.resolve("gone.program_test"), folder.resolve("nowhere"));
    Cli result = Cli.run("test", folder).expect(2);
    assertTrue((result.out() + result.err()).contains("gone.program_test"), result.toString());
  }

  @Test
  void anOutputGoesThroughALinkToAFileThatIsNotThereYet() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.s"), Path.of("real.s"));
    Cli.run("compile", SAXPY, "-o", link).expect(0);
    assertTrue(Files.isSymbolicLink(link));
    assertTrue(Files.readString(folder.resolve("real.s")).contains("s_endpgm"));
  }

  @Test
  void anArgumentsErrorNamesItsParameter() throws IOException {
    OutsideTools.requireOpenCl();
    Path file = Files.writeString(folder.resolve("k.cl"), "kernel void k(float scale, int n) {}");
    String wrong =
        Cli.run("run", file, "--global", 1, "--arg", "double 2", "--arg", "int 1").expect(2).err();
    assertTrue(wrong.contains("(parameter %scale)"), wrong);
    String missing = Cli.run("run", file, "--global", 1, "--arg", "float 2").expect(2).err();
    assertTrue(missing.contains("lacks argument 1 (i32 %n)"), missing);
  }
}
