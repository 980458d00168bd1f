package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The start script, on a copy of the built jars. */
class StartScriptTest {
  private static final byte[] NO_INPUT = new byte[0];

  @TempDir static Path folder;

  private static String libName = "a lib";

  private static OutsideTools.Outcome start(byte[] input, String... arguments) throws IOException {
    Path built = Project.file("launcher/target/lib");
    OutsideTools.require(
        Files.exists(built.resolve("lowtide-launcher.jar")), "the packaged launcher");
    Path lib = folder.resolve(libName);
    if (!Files.exists(lib)) {
      try (Stream<Path> files = Files.walk(built)) {
        for (Path file : files.filter(file -> !file.toString().contains(".aot")).toList()) {
          Files.copy(file, lib.resolve(built.relativize(file)));
        }
      }
    }
    var builder = new ProcessBuilder(Project.file("launcher/src/main/bin/lowtide").toString());
    Collections.addAll(builder.command(), arguments);
    builder.environment().putAll(Map.of("LOWTIDE_LIB", lib.toString(), "LC_ALL", "C"));
    return OutsideTools.run(builder, input);
  }

  @Test
  void readsStandardInputQuietlyAndSurvivesADamagedOrMovedCache() throws IOException {
    byte[] saxpy = Files.readAllBytes(Project.file("examples/saxpy.ll"));
    var passed =
        new OutsideTools.Outcome(
            0, "1 passed, 0 failed, 0 skipped, 0 in error; 1 of 1 files passed\n", "");
    assertEquals(passed, start(saxpy, "test", "-", "--on", "ir"));
    assertTrue(Files.size(cache()) > 0);
    Path cache = cache();
    Files.delete(cache);
    Files.writeString(cache, "damaged");
    assertEquals(passed, start(saxpy, "test", "-", "--on", "ir"));

    Files.move(folder.resolve(libName), folder.resolve("moved"));
    libName = "moved";
    assertEquals(passed, start(saxpy, "test", "-", "--on", "ir"));
    assertTrue(Files.size(cache()) > "damaged".length());
  }

  private static Path cache() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(libName))) {
      return files.filter(file -> file.toString().endsWith(".aot")).findFirst().orElseThrow();
    }
  }

  @Test
  void loadsGraalOnlyOnRequest() throws IOException {
    assertTrue(start(NO_INPUT, "doctor", "--jit", "on").out().contains("GraalVM"));
    assertFalse(start(NO_INPUT, "--jit=off", "doctor").out().contains("GraalVM"));
  }

  @Test
  void onlyProveNeedsTheSolver() throws IOException {
    String saxpy = Project.file("examples/saxpy.ll").toString();
    assertEquals(0, start(NO_INPUT, "prove", saxpy, "--target=si", "--timeout=120").status());
    Files.delete(folder.resolve(libName).resolve("cvc5/cvc5-linux-x86_64.jar"));
    OutsideTools.Outcome proof = start(NO_INPUT, "prove", saxpy, "--target=si");
    assertEquals(2, proof.status());
    assertTrue(proof.err().contains("prove needs the solver cvc5"), proof.err());
    assertEquals(0, start(NO_INPUT, "check", saxpy, "--target=si").status());
  }

  @Test
  void knowsItsVersion() throws IOException {
    assertTrue(start(NO_INPUT, "--version").out().matches("lowtide \\d+\\.\\d+\\.\\d+\\S*\n"));
  }
}
