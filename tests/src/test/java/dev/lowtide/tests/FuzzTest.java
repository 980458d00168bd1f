package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.lowtide.base.Gpu;
import dev.lowtide.check.fuzz.KernelGenerator;
import dev.lowtide.run.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzTest {
  private static final Path WRONG_REMAINDER = Project.file("examples/rules/WrongRemainder.java");

  @TempDir Path folder;

  @Test
  void aShortCampaignFindsNothingAndFiresMostRules() {
    var summary =
        Cli.run("fuzz", "--seed", 3, "--count", 200, "-o", folder, "--json")
            .expect(0)
            .json()
            .getLast();
    assertEquals(
        List.of(
            "kernels",
            "match",
            "mismatch",
            "undefined",
            "inconclusive",
            "compiler_failed",
            "seconds",
            "rules",
            "rules_fired"),
        List.copyOf(summary.keySet()));
    assertEquals(200, summary.get("kernels").getAsInt());
    assertTrue(summary.get("match").getAsInt() > 190, summary.toString());
    assertTrue(
        summary.get("rules_fired").getAsInt() >= 0.85 * summary.get("rules").getAsInt(),
        summary.toString());
  }

  @Test
  void shadersAreGeneratedAndTheirFailuresCanBeSavedWhole() throws IOException {
    Cli result =
        Cli.run(
                "fuzz",
                "--count=330",
                "--shard=10/11",
                "--rules",
                WRONG_REMAINDER,
                "--no-reduce",
                "-o",
                folder,
                "--json")
            .expect(1);
    JsonObject summary = result.json().getLast();
    assertEquals(30, summary.get("match").getAsInt() + summary.get("mismatch").getAsInt());
    Path file = Path.of(result.json().getFirst().get("file").getAsString());
    assertTrue(Files.readString(file).matches("(?s).*define amdgpu_[vpg]s .*"));
    assertTrue(result.json().getFirst().get("rule").isJsonNull());
    Cli.run("check", file, "--rules", WRONG_REMAINDER).expect(1);
    Cli.run("check", file).expect(0);
  }

  @Test
  void anEndlessLlcIsStopped() throws IOException {
    Path llc =
        Files.writeString(
            folder.resolve("llc"), "#!/bin/sh\nmkdir \"$0.ran\" || exit 1\nwhile :; do :; done\n");
    assertTrue(llc.toFile().setExecutable(true));
    Cli result =
        Cli.run("fuzz", "--count", 1, "--target", "si", "--compiler", llc, "-o", folder, "--json")
            .expect(4);
    assertEquals(1, result.json().getLast().get("compiler_failed").getAsInt());
    assertTrue(result.out().contains("llc did not finish within 4 seconds"), result.out());
  }

  @Test
  void aKernelDependsOnlyOnSeedAndIndex() {
    BiFunction<Integer, Integer, String> text =
        (seed, index) ->
            KernelGenerator.generate(seed, index, Gpu.SI, Settings.DEFAULT).build().irText();
    String first = text.apply(3, 7);
    assertNotEquals(first, text.apply(3, 8));
    assertNotEquals(first, text.apply(4, 7));
    assertEquals(first, text.apply(3, 7));
  }

  @ParameterizedTest
  @CsvSource({"0/3, 3", "1/3, 2", "3/3, 3"})
  void aShardTakesItsShare(String shard, int kernels) {
    Cli result =
        Cli.run("fuzz", "--count", 7, "--shard", shard, "--target", "si", "-o", folder, "--json")
            .expect(0);
    assertEquals(kernels, result.json().getLast().get("kernels").getAsInt());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--shard=4/3", "--shard=1/0", "--shard=2", "--count=0", "--compiler=no-such-llc"})
  void badFlagsAreRefused(String flag) {
    assertTrue(Cli.run("fuzz", flag, "-o", folder).expect(2).err().contains("error: "));
  }

  @Test
  void findingsAreGroupedReducedAndReplayable() throws IOException {
    Cli result =
        Cli.run(
                "fuzz",
                "--count",
                20,
                "--target",
                "r600",
                "--rules",
                WRONG_REMAINDER,
                "-o",
                folder,
                "--json")
            .expect(1);
    Path file = Path.of(result.json().getFirst().get("file").getAsString());
    assertEquals(folder.resolve("r600-example.wrong-remainder"), file.getParent());
    assertTrue(
        Files.readAllLines(file).stream().filter(line -> line.startsWith("  ")).count() < 20,
        Files.readString(file));
    Cli.run("test", file, "--rules", WRONG_REMAINDER).expect(1);
    Cli.run("test", folder).expect(0);
  }
}
