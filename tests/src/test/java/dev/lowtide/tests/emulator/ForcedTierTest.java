package dev.lowtide.tests.emulator;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.api.Executor;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.emulator.KernelArgument;
import dev.lowtide.emulator.LaunchGrid;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Configuration;
import dev.lowtide.tests.FileTests;
import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole programs, with each tier forced from the first instruction. */
class ForcedTierTest {
  private static final String PROPERTY = "lowtide.emulator.tier";
  private static final List<String> TIERS = List.of("evaluator", "scalar", "vector", "adaptive");

  @TempDir Path folder;

  @AfterEach
  void stopForcing() {
    System.clearProperty(PROPERTY);
  }

  @TestFactory
  Stream<DynamicTest> theFileTestsPassAsScalarCode() {
    return fileTests("scalar");
  }

  @TestFactory
  Stream<DynamicTest> theFileTestsPassAsVectorCode() {
    return fileTests("vector");
  }

  private static Stream<DynamicTest> fileTests(String tier) {
    System.setProperty(PROPERTY, tier);
    List<Configuration> emulators =
        Configuration.ours().stream().filter(way -> way.executor() == Executor.EMULATOR).toList();
    return Stream.of("tests/cases", "tests/launches", "tests/shaders")
        .flatMap(path -> FileTests.of(path, emulators));
  }

  /** Each goes wrong in one work-item, long after the code has become hot. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          out[i + 30] = i;                                      | (65506, 0, 0): out-of-bounds write
          out[i] = out[i == 50001 ? -9 : i];                    | (50001, 0, 0): out-of-bounds read
          local int t[64]; t[i % 64 + i / 60000] = i; barrier(CLK_LOCAL_MEM_FENCE); out[i] = t[5]; | (60031, 0, 0): out-of-bounds write
          while (i == 40007 && ((volatile global int *)out)[i] == 0) {} | (40007, 0, 0): the step limit
          """)
  void aLateFaultIsTheSameInEveryTier(String body, String fault) throws IOException {
    Path file = kernel("kernel void k(global int *out) { int i = get_global_id(0); " + body + " }");
    for (String target : List.of("si", "r600")) {
      List<String> messages =
          TIERS.stream()
              .map(
                  tier -> {
                    System.setProperty(PROPERTY, tier);
                    return Cli.run(
                            "run",
                            file,
                            "--target",
                            target,
                            "--global",
                            65536,
                            "--local",
                            64,
                            "--max-steps",
                            5000,
                            "--arg",
                            "buffer int[65536] repeat 0")
                        .expect(3)
                        .err();
                  })
              .distinct()
              .toList();
      assertEquals(1, messages.size(), messages.toString());
      assertTrue(messages.getFirst().contains(fault), messages.getFirst());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void memoryOffTheHeapIsUsedInPlace(String target) throws IOException {
    Path object = folder.resolve("k.o");
    String source =
        """
        kernel void k(global int *m) {
          int i = get_global_id(0), own = m[i];
          int4 wide = ((global int4 *)m)[i];
          int sum = m[own ^ 3] + m[own] + ((global uchar *)m)[4 * i];
          m[1024 + i] = sum;
          m[1280 + own] = wide.w;
          ((global int4 *)m)[384 + i] = wide.wzyx;
          ((global uchar *)m)[10240 + i] = 255 - own;
          atomic_add(&m[2700], own);
        }
        """;
    Cli.run("compile", kernel(source), "--target", target, "-o", object).expect(0);
    int[] initial = IntStream.range(0, 2800).toArray();
    int[] expected = initial.clone();
    for (int i = 0; i < 256; i++) {
      expected[1024 + i] = (i ^ 3) + 2 * i;
      expected[1280 + i] = 4 * i + 3;
      for (int part = 0; part < 4; part++) {
        expected[1536 + 4 * i + part] = 4 * i + 3 - part;
      }
      expected[2560 + i / 4] = expected[2560 + i / 4] >>> 8 | (255 - i) << 24;
      expected[2700] += i;
    }
    for (String tier : TIERS) {
      System.setProperty(PROPERTY, tier);
      try (Arena arena = Arena.ofShared()) {
        MemorySegment memory = arena.allocateFrom(ValueLayout.JAVA_INT, initial);
        GpuObject.load(Files.readAllBytes(object))
            .launch(
                "k",
                LaunchGrid.linear(256, 64),
                List.of(new KernelArgument.Buffer(memory)),
                LaunchOptions.of(2, 10_000, false));
        assertArrayEquals(expected, memory.toArray(ValueLayout.JAVA_INT), tier);
      }
    }
  }

  @Test
  void aMistypedTierIsBadInput() {
    System.setProperty(PROPERTY, "fast");
    String message = Cli.run("run", Project.file("examples/saxpy.ll")).expect(2).err();
    assertTrue(message.contains("scalar or vector, not fast"), message);
  }

  private Path kernel(String source) throws IOException {
    OutsideTools.requireOpenCl();
    return Files.writeString(folder.resolve("k.cl"), source);
  }
}
