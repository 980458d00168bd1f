package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceAndStatsTest {
  private static final Path SAXPY = Project.file("examples/saxpy.ll");

  @Test
  void aTraceEndsWithTheWave() {
    String trace = Cli.run("run", SAXPY, "--trace", "--wave", 15).expect(0).out();
    assertEquals(1, trace.lines().filter(line -> line.contains("s_endpgm")).count(), trace);
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void saxpyWritesAThousandFloats(String target) {
    var stats =
        Cli.run("run", SAXPY, "--stats", "--json", "--target", target)
            .expect(0)
            .json()
            .getFirst()
            .getAsJsonObject("stats");
    assertEquals(4000, stats.getAsJsonObject("bytes").get("global written").getAsLong());
  }

  @Test
  void onlyTheEmulatorTraces() {
    assertTrue(
        Cli.run("run", SAXPY, "--trace", "--on", "ir").expect(2).err().contains("--on emulator"));
  }
}
