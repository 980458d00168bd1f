package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code check} on programs that have no launch. */
class GeneratedLaunchesTest {
  private static final Path FUNCTIONS = Project.file("tests/unlaunched/functions.ll");
  private static final String IDENTITY = "define i32 @same(i32 %x) {\n  ret i32 %x\n}\n";

  @TempDir Path folder;

  @Test
  void eachFunctionOfAFolderIsCheckedOnBothTargets() {
    Cli result = Cli.run("check", FUNCTIONS.getParent(), "--json").expect(0);
    List<String> names =
        List.of(
            "udiv_of_extended",
            "gather",
            "far_offset",
            "plain_remainder",
            "plain_pointers",
            "plain_local",
            "rough_root");
    assertEquals(Stream.of(names, names).flatMap(List::stream).toList(), result.column("name"));
    assertEquals(Collections.nCopies(14, "match"), result.column("verdict"));
  }

  @Test
  void anUnsupportedFunctionDoesNotStopTheOthers() throws IOException {
    Path file =
        write(
            "define void @odd() {\n  call void asm \"s_nop 0\", \"\"()\n  ret void\n}\n"
                + IDENTITY);
    Cli result = Cli.run("check", file, "--json", "--target", "si").expect(2);
    assertEquals(List.of("same"), result.column("name"));
    assertTrue(result.err().startsWith(file + ":2:"), result.err());
  }

  @Test
  void aFunctionThatIsNeverDefinedIsNoMatch() throws IOException {
    Path file =
        write(
            "define i32 @f(i32 %x) {\n  %zero = and i32 %x, 0\n  %q = udiv i32 1, %zero\n  ret i32 %q\n}\n");
    Cli result = Cli.run("check", file, "--json", "--target", "r600").expect(3);
    assertEquals(List.of("undefined"), result.column("verdict"));
  }

  @Test
  void whatAFunctionLeavesInLocalMemoryIsCompared() throws IOException {
    Path file =
        write(
"""
define void @f(ptr addrspace(3) %p, i32 %x, i32 %y) {
  %r = srem i32 %x, %y
  store i32 %r, ptr addrspace(3) %p
  ret void
}
""");
    Path rules = Project.file("examples/rules/WrongRemainder.java");
    Cli result = Cli.run("check", file, "--json", "--target", "si", "--rules", rules).expect(1);
    assertEquals(List.of("example.wrong-remainder"), result.column("rule"));
  }

  @Test
  void anUnknownFunctionIsBadInput() throws IOException {
    String error = Cli.run("check", write(IDENTITY), "--kernel", "other").expect(2).err();
    assertTrue(error.contains("no function is named 'other'"), error);
  }

  @ParameterizedTest
  @CsvSource({"llc-19, 1, mismatch", "llc-22, 0, match"})
  void theWrongDivisionOfLlc19NeedsNoLaunch(String llc, int status, String verdict) {
    OutsideTools.requireProgram(llc);
    Cli result =
        Cli.run(
            "check",
            FUNCTIONS,
            "--kernel",
            "udiv_of_extended",
            "--compiler",
            llc,
            "--target",
            "si",
            "--json");
    assertEquals(List.of(verdict), result.expect(status).column("verdict"));
  }

  @Test
  void llcFailsOnlyOnTheFunctionThatItRefuses() throws IOException {
    OutsideTools.requireProgram("llc-19");
    Path file =
        write(
            "define void @odd() {\n  call void asm \"no such thing\", \"\"()\n  ret void\n}\n"
                + IDENTITY);
    Cli result =
        Cli.run(
            "check", file, "--json", "--target", "si", "--compiler", "llc-19", "--kernel", "same");
    assertEquals(List.of("match"), result.expect(0).column("verdict"));
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("program.ll"), text);
  }
}
