package dev.lowtide.tests.polyglot;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.OutsideTools;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Launches from Java, and what else a module gives. */
class JavaEmbeddingTest {
  @ParameterizedTest
  @CsvSource({"si, emulator", "si, dag", "si, ir", "r600, emulator", "cypress, dag", "r600, ir"})
  void runsInPlaceOnEveryExecutor(String target, String executor) {
    try (Context context =
        Kernels.context()
            .option("lowtide.Target", target)
            .option("lowtide.Executor", executor)
            .build()) {
      float[] x = {1, 2, 3, 4};
      float[] y = {1, 1, 1, 1};
      Value launcher = context.eval(Kernels.saxpy()).getMember("saxpy").execute(4, 4);
      assertTrue(launcher.execute(y, x, 2f, 4).getMember("instructions").asLong() > 0);
      assertArrayEquals(new float[] {3, 5, 7, 9}, y);
      launcher.execute(y, x, -1, 3L);
      assertArrayEquals(new float[] {2, 3, 4, 9}, y);
      assertArrayEquals(new float[] {1, 2, 3, 4}, x);

      Value module = context.eval(Kernels.ALL);
      int[] twice = new int[2];
      module.invokeMember("alias", 1).execute(twice, twice);
      assertArrayEquals(new int[] {5, 5}, twice);

      long[] out = new long[5];
      module
          .invokeMember("values", 1)
          .execute(out, 200, Long.MIN_VALUE, new float[] {1, -2}, new int[] {3, 4}, 8, null);
      assertArrayEquals(
          new long[] {200, Long.MIN_VALUE, 0xc0000000_3f800000L, 0x4_00000003L, 1}, out);

      int[] rows = new int[6];
      module.invokeMember("rows", new int[] {2, 3}, List.of(2, 1)).execute(rows);
      assertArrayEquals(new int[] {0, 0, 1, 1, 2, 2}, rows);
    }
  }

  @Test
  void takesEveryKindOfMemory() {
    try (Context context = Kernels.context().build()) {
      Value add = context.eval(Kernels.ALL).invokeMember("add", 2);
      byte[] bytes = new byte[8];
      add.execute(bytes, new short[] {1, 2, 3, 4}, 0x100);
      assertArrayEquals(new byte[] {1, 1, 2, 0, 3, 1, 4, 0}, bytes);

      ByteBuffer direct = ByteBuffer.allocateDirect(8).order(ByteOrder.LITTLE_ENDIAN);
      add.execute(direct, ByteBuffer.wrap(bytes).asReadOnlyBuffer(), 0xffffffffL);
      assertEquals(0x00040102_00020100L, direct.getLong(0));

      int[] whole = new int[2];
      List<Integer> list = new ArrayList<>(List.of(0, 0, 9));
      add.execute(whole, List.of(10, -20), 1);
      add.execute(list, whole, 1);
      assertEquals(List.of(12, -18, 9), list);

      byte[] halves = new byte[16];
      add.execute(ByteBuffer.wrap(halves).slice(8, 8), ByteBuffer.wrap(halves).slice(0, 8), 6);
      assertArrayEquals(new byte[] {0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0, 6, 0, 0, 0}, halves);
      add.execute(halves, ByteBuffer.wrap(halves), 3);
      assertEquals(3, halves[4]);
    }
  }

  @Test
  void givesAssemblyObjectAndVerdicts() {
    try (Context context = Kernels.context().option("lowtide.Target", "r600").build()) {
      Value module = context.eval(Kernels.saxpy());
      assertEquals(Set.of("saxpy"), module.getMemberKeys());
      assertTrue(module.invokeMember("$assembly").asString().contains("MEM_RAT"));
      assertArrayEquals(
          new byte[] {0x7f, 'E', 'L', 'F'},
          Arrays.copyOf(module.invokeMember("$object").as(byte[].class), 4));
      Value verdicts = module.invokeMember("$check");
      assertEquals(1, verdicts.getArraySize());
      assertEquals("saxpy: r600: match", verdicts.getArrayElement(0).toString());

      float[] y = {1, 1};
      Value launcher = module.invokeMember("saxpy", 4);
      assertEquals(
          "match",
          launcher
              .invokeMember("check", y, new float[] {1, 2}, 2, 2)
              .getMember("verdict")
              .asString());
      assertEquals(
          "undefined",
          launcher
              .invokeMember("check", y, new float[] {1, 2}, 2, 4)
              .getMember("verdict")
              .asString());
      assertArrayEquals(new float[] {1, 1}, y);
    }
  }

  @Test
  void noKernelHidesTheModulesOwnMembers() {
    try (Context context = Kernels.context().build()) {
      Value module =
          context.eval(
              "lowtide",
              """
          define amdgpu_kernel void @$assembly(ptr addrspace(1) %out) {
            store i32 8, ptr addrspace(1) %out
            ret void
          }
          """);
      assertEquals(Set.of("$$assembly"), module.getMemberKeys());
      int[] out = {0};
      module.invokeMember("$$assembly", 1).execute(out);
      assertEquals(8, out[0]);
      assertTrue(module.invokeMember("$assembly").asString().contains("s_endpgm"));
    }
  }

  @Test
  void compilesOpenClWithItsOptions() throws IOException {
    OutsideTools.requireOpenCl();
    assertEquals("lowtide", Source.findLanguage(Project.file("tests/bench/gcd.cl").toFile()));
    try (Context context =
        Kernels.context().option("lowtide.BuildOptions", "-DSTEP=3 -O1").build()) {
      int[] out = new int[2];
      context
          .eval(
              "lowtide",
              "kernel void k(global int *out) { out[get_local_id(0)] = STEP * get_global_id(0); }")
          .invokeMember("k", 2, 2, 10)
          .execute(out);
      assertArrayEquals(new int[] {30, 33}, out);
    }
  }

  @Test
  void findsLlcsWrongDivision() throws IOException {
    OutsideTools.requireProgram("llc-19");
    try (Context context = Kernels.context().option("lowtide.Compiler", "llc-19").build()) {
      Source source =
          Source.newBuilder("lowtide", Project.file("tests/cases/udiv_leading_ones.ll").toFile())
              .build();
      Value verdict = context.eval(source).invokeMember("$check").getArrayElement(0);
      assertEquals("mismatch", verdict.getMember("verdict").asString());
      assertEquals("machine-code", verdict.getMember("stage").asString());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Target, gfx9, si or r600",
    "Executor, gpu, 'emulator, dag or ir'",
    "Threads, 0, at least 1",
    "MaxSteps, many, lowtide.MaxSteps must be"
  })
  void refusesABadOption(String name, String value, String advice) {
    var refusal =
        assertThrows(
            IllegalArgumentException.class,
            () -> Kernels.context().option("lowtide." + name, value).build().close());
    assertTrue(refusal.getMessage().contains(advice), refusal.getMessage());
  }
}
