package dev.lowtide.tests.mutation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.tests.Project;
import dev.lowtide.tests.mutation.MutationBenchmark.Fate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A small run of the benchmark. */
class MutationBenchmarkTest {
  @ParameterizedTest
  @EnumSource(Gpu.class)
  void nothingThatIsPlantedInSaxpyIsMissed(Gpu gpu, @TempDir Path scratch) throws IOException {
    var log = new StringJoiner("\n");
    var benchmark = new MutationBenchmark(1, scratch, log::add);
    benchmark.plantIn(Project.file("examples/saxpy.ll"), gpu, 10);
    assertTrue(
        log.toString().matches("(?s).*CAUGHT[^\n]*rewrite.*CAUGHT[^\n]*instruction.*"),
        log.toString());
    assertEquals(
        0, benchmark.count(Fate.MISSED) + benchmark.count(Fate.MISSED_BUT_FLAGGED), log.toString());
  }
}
