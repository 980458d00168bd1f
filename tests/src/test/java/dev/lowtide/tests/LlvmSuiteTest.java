package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A slice of LLVM's own tests, by way of {@code tests/tools/llvm-report}. */
class LlvmSuiteTest {
  @ParameterizedTest
  @CsvSource({"si, 3/24", "r600, 1/8"})
  void ourCodeMatchesAndNothingCrashes(String target, String shard) {
    Path cache =
        Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"));
    Path lib = Project.file("launcher/target/lib");
    OutsideTools.require(
        Files.exists(cache.resolve("llvm-tests/done")),
        "LLVM's tests (run tests/tools/get-llvm-tests)");
    OutsideTools.require(
        Files.exists(lib.resolve("lowtide-launcher.jar")), "the packaged launcher");
    var report =
        new ProcessBuilder(
            Project.file("tests/tools/llvm-report").toString(),
            "--lowtide=" + Project.file("launcher/src/main/bin/lowtide"),
            "--compiler=lowtide",
            "--target=" + target,
            "--shard=" + shard,
            "--launches=4");
    report.environment().put("LOWTIDE_LIB", lib.toString());
    OutsideTools.Outcome outcome = OutsideTools.run(report, new byte[0]);
    assertEquals(0, outcome.status(), outcome.out() + outcome.err());
    Matcher row =
        Pattern.compile("\\| lowtide \\| (\\d+) \\| (\\d+) ")
            .matcher(outcome.out().replace(",", ""));
    assertTrue(
        row.find() && 2 * Integer.parseInt(row.group(2)) > Integer.parseInt(row.group(1)),
        "most functions must match:\n" + outcome.out());
  }
}
