package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

  /** Each of 16 waves compares and stores once. */
  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void statsCountByLineOfIr(String target) throws IOException {
    Map<String, Long> counts = byLine(SAXPY, target);
    assertEquals(16, counts.get("%inside = icmp slt i32 %i, %n"), counts.toString());
    assertTrue(counts.get("store float %sum, ptr addrspace(1) %y.at, align 4") >= 16);
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void statsCountByLineOfOpenCl(String target, @TempDir Path folder) throws IOException {
    OutsideTools.requireOpenCl();
    String text =
        """
        float square(float v) {
          return v * v;
        }
        kernel void power(global float *x, int n) {
          float v = *x;
          #pragma nounroll
          for (int i = 0; i < n; i++)
            v = square(v);
          *x = v;
        }
        """;
    Path file = Files.writeString(folder.resolve("power.cl"), text);
    Map<String, Long> counts =
        byLine(file, target, "--arg", "buffer float[1] 1", "--arg", "int 37");
    assertEquals(37, counts.get("return v * v;"), counts.toString());
  }

  private static Map<String, Long> byLine(Path file, String target, String... launch)
      throws IOException {
    List<String> text = Files.readAllLines(file);
    JsonObject run =
        Cli.run("run", file, "--stats", "--json", "--target", target, List.of(launch))
            .expect(0)
            .json()
            .getFirst();
    Map<String, Long> counts = new HashMap<>();
    for (JsonElement element : run.getAsJsonObject("stats").getAsJsonArray("lines")) {
      JsonObject row = element.getAsJsonObject();
      assertEquals(file.toString(), row.get("file").getAsString());
      counts.put(
          text.get(row.get("line").getAsInt() - 1).strip(), row.get("instructions").getAsLong());
    }
    return counts;
  }
}
