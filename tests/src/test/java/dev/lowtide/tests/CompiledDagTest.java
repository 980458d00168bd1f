package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Graal compiles a kernel's DAG whole, and a long loop in mid-run, with the reference's results.
 */
class CompiledDagTest {
  private static final Path KERNELS = Project.file("tests/src/test/resources/hot.cl");
  private static final String STRICT =
      "-Dpolyglot.engine.CompilationFailureAction=Throw -Dpolyglot.engine.TraceCompilation=true"
          + " -Dpolyglot.compiler.TreatPerformanceWarningsAsErrors=call,instanceof,store";

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void compiledKernelsGiveTheReferencesBuffers(String target) {
    OutsideTools.requireOpenCl();
    Path lib = Project.file("launcher/target/lib");
    OutsideTools.require(
        Files.exists(lib.resolve("lowtide-launcher.jar")), "the packaged launcher");
    List<String> run = List.of("run", KERNELS.toString(), "--target", target, "--json");
    var builder = new ProcessBuilder(Project.file("launcher/src/main/bin/lowtide").toString());
    builder.command().addAll(run);
    builder.command().addAll(List.of("--on", "dag", "--jit", "on", "--repeat", "2"));
    builder
        .environment()
        .putAll(Map.of("LOWTIDE_LIB", lib.toString(), "LOWTIDE_JAVA_OPTIONS", STRICT));

    OutsideTools.Outcome outcome = OutsideTools.run(builder, new byte[0]);
    Cli compiled = new Cli(outcome.status(), outcome.out(), outcome.err()).expect(0);
    assertEquals(buffers(Cli.run(run, "--on", "ir").expect(0)), buffers(compiled));
    List<String> done = compiled.err().lines().filter(line -> line.contains("opt done")).toList();
    assertTrue(done.stream().anyMatch(line -> line.contains(" turns ")), compiled.err());
    assertTrue(done.stream().anyMatch(line -> line.contains("<OSR")), compiled.err());
    assertFalse(compiled.err().contains("opt failed"), compiled.err());
  }

  private static List<JsonElement> buffers(Cli run) {
    return run.json().stream().map(line -> line.get("buffers")).toList();
  }
}
