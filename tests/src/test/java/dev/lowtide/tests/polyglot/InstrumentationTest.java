package dev.lowtide.tests.polyglot;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.oracle.truffle.api.debug.Breakpoint;
import com.oracle.truffle.api.debug.DebugScope;
import com.oracle.truffle.api.debug.DebugValue;
import com.oracle.truffle.api.debug.Debugger;
import com.oracle.truffle.api.debug.DebuggerSession;
import dev.lowtide.tests.OutsideTools;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.ResourceLimits;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.management.ExecutionListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Truffle's tools, as an embedder attaches them. */
class InstrumentationTest {
  private static final Source SUMS =
      Kernels.source(
          "sums.cl",
          """
          int twice(int v) {
            return 2 * v;
          }
          kernel void sums(global int *x) {
            int sum = 0;
            for (int j = 0; j < 2; j++)
              sum += twice(j + 1);
            x[get_global_id(0)] = sum;
          }
          kernel void spin(volatile global int *x) { while (x[0] == 0) x[1]++; }
          kernel void swap(global int *x) {
            int mine = x[get_local_id(0)];
            barrier(CLK_GLOBAL_MEM_FENCE);
            x[1 - get_local_id(0)] = mine;
          }
          kernel void race(global int *x) { x[0] = 1 + get_global_id(0) / 2; }
          """);

  private static Context.Builder on(String target) {
    return Kernels.context("lowtide").option("lowtide.Target", target);
  }

  private static ExecutionListener listen(Context context, List<Integer> lines) {
    Thread thread = Thread.currentThread();
    return ExecutionListener.newBuilder()
        .statements(true)
        .onEnter(
            event ->
                lines.add(
                    Thread.currentThread().equals(thread)
                        ? event.getLocation().getStartLine()
                        : -1))
        .attach(context.getEngine());
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void aListenerHearsEachLineOfOpenCl(String target) {
    OutsideTools.requireOpenCl();
    try (Context context = on(target).build()) {
      List<Integer> lines = new ArrayList<>();
      List<String> roots = new ArrayList<>();
      listen(context, lines);
      ExecutionListener.newBuilder()
          .roots(true)
          .onEnter(event -> roots.add(event.getRootName()))
          .onReturn(event -> roots.add("end"))
          .attach(context.getEngine());
      int[] x = new int[1];
      context.eval(SUMS).getMember("sums").execute(1).execute(x);
      assertEquals(List.of(5, 6, 7, 2, 6, 7, 2, 6, 8, 9), lines);
      assertEquals(List.of("sums", "twice", "end", "twice", "end", "end"), roots);
      assertEquals(6, x[0]);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void workItemsTakeTurnsAtBarriers(String target) {
    OutsideTools.requireOpenCl();
    try (Context context = on(target).build()) {
      List<Integer> lines = new ArrayList<>();
      listen(context, lines);
      int[] x = {5, 8};
      context.eval(SUMS).getMember("swap").execute(2).execute(x);
      assertEquals(List.of(12, 13, 12, 13, 14, 15, 14, 15), lines);
      assertArrayEquals(new int[] {8, 5}, x);
    }
  }

  @Test
  void aToolFindsRacesOnlyWhereTheyWereAskedFor() {
    OutsideTools.requireOpenCl();
    try (Context plain = on("si").build();
        Context strict = on("si").option("lowtide.Executor", "ir").build()) {
      listen(plain, new ArrayList<>());
      listen(strict, new ArrayList<>());
      int[] x = new int[1];
      plain.eval(SUMS).getMember("race").execute(4).execute(x);
      assertEquals(2, x[0]);
      Value race = strict.eval(SUMS).getMember("race").execute(4);
      assertTrue(
          assertThrows(PolyglotException.class, () -> race.execute(x))
              .getMessage()
              .contains("race"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void aListenerThatComesLateAndLeavesCostsNothingAfterwards(String target) {
    try (Context context = on(target).build()) {
      Value add = context.eval(Kernels.ALL).getMember("add").execute(2);
      int[] out = new int[2];
      LongSupplier launch =
          () -> add.execute(out, new int[] {1, 2}, 10).getMember("instructions").asLong();
      long ofEmulator = launch.getAsLong();
      List<Integer> lines = new ArrayList<>();
      try (var _ = listen(context, lines)) {
        assertEquals(14, launch.getAsLong());
      }
      assertEquals(List.of(2, 3, 4, 5, 6, 7, 8, 2, 3, 4, 5, 6, 7, 8), lines);
      assertArrayEquals(new int[] {11, 12}, out);
      assertNotEquals(14, ofEmulator);
      assertEquals(ofEmulator, launch.getAsLong());
    }
  }

  @ParameterizedTest
  @CsvSource({"si, s_endpgm", "r600, CF_END"})
  void theEmulatorShowsItsDisassembly(String target, String last) {
    try (Context context = on(target).option("lowtide.Executor", "emulator").build()) {
      List<String> instructions = new ArrayList<>();
      Value add = context.eval(Kernels.ALL).getMember("add").execute(2);
      int[] out = new int[2];
      long count = add.execute(new int[2], new int[2], 0).getMember("instructions").asLong();
      ExecutionListener.newBuilder()
          .statements(true)
          .onEnter(event -> instructions.add(event.getLocation().getCharacters().toString()))
          .attach(context.getEngine());
      add.execute(out, new int[] {1, 2}, 10);
      assertEquals(count, instructions.size());
      assertTrue(instructions.getLast().startsWith(last), instructions.toString());
      assertArrayEquals(new int[] {11, 12}, out);
    }
  }

  @ParameterizedTest
  @CsvSource({"si, ir", "r600, ir", "si, emulator", "r600, emulator", "si, dag"})
  void aStatementLimitEndsALoopOnOneLine(String target, String executor) {
    OutsideTools.requireOpenCl();
    ResourceLimits limits = ResourceLimits.newBuilder().statementLimit(500, null).build();
    Context context =
        on(target).option("lowtide.Executor", executor).resourceLimits(limits).build();
    Value module = context.eval(SUMS);
    module.getMember("sums").execute(1).execute(new int[1]);
    int[] x = new int[2];
    var stop =
        assertThrows(PolyglotException.class, () -> module.getMember("spin").execute(1).execute(x));
    assertTrue(stop.isResourceExhausted(), stop.toString());
    assertArrayEquals(new int[2], x);
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void theSamplerNamesFunctions(String target) {
    OutsideTools.requireOpenCl();
    var report = new ByteArrayOutputStream();
    try (Context context =
        on(target)
            .out(report)
            .option("cpusampler", "true")
            .option("cpusampler.Period", "1")
            .build()) {
      String text =
          """
          uint churn(uint v) {
            for (int i = 0; i < 2000; i++) v = v * 3 + 1;
            return v;
          }
          kernel void outer(global uint *x) { x[get_global_id(0)] = churn(x[get_global_id(0)]); }
          """;
      context
          .eval(Kernels.source("churn.cl", text))
          .getMember("outer")
          .execute(128)
          .execute(new int[128]);
    }
    String printed = report.toString(StandardCharsets.UTF_8);
    assertTrue(
        printed.matches("(?s).*\\n churn .*churn\\.cl.*") && printed.contains("\n outer "),
        printed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"si", "r600"})
  void scopesHaveTypedVariables(String target) {
    OutsideTools.requireOpenCl();
    Source source =
        Kernels.source(
            "types.cl",
            """
            typedef struct node { struct node *next; uchar tag; float pair[2]; } Node;
            enum colour { RED, GREEN = -2 };
            constant short table[2][2] = {{1, 2}, {3, -4}};
            kernel void types(global uint *x, float3 v) {
              Node n = {0, 200, {0.5f, 1.5f}};
              enum colour c = GREEN;
              bool yes = true;
              long shadowed = table[1][1];
              { int hidden = 1; }
              {
                float shadowed = v.z;
                x[0] = -1;
                x[1] = shadowed;
              }
              int later = 0;
            }
            """);
    // A null pointer to private memory has all bits set.
    List<String> seen = new ArrayList<>();
    try (Context context = on(target).build();
        DebuggerSession session =
            Debugger.find(context.getEngine())
                .startSession(
                    event -> {
                      DebugScope scope = event.getTopStackFrame().getScope();
                      for (DebugValue value : scope.getDeclaredValues()) {
                        seen.add(
                            value.getMetaObject().getMetaSimpleName()
                                + " "
                                + value.getName()
                                + " = "
                                + value.toDisplayString().replaceFirst("0x\\w+ -> ", ""));
                      }
                      seen.add("" + scope.getDeclaredValue("x").getArray().getFirst().asLong());
                      seen.add("" + scope.getDeclaredValue("n").getProperty("tag").asInt());
                    })) {
      session.install(Breakpoint.newBuilder(source.getURI()).lineIs(13).build());
      context.eval(source).getMember("types").execute(1).execute(new int[2], new float[] {1, 2, 3});
    }
    assertEquals(
        List.of(
            "short[2][2] table = {{1, 2}, {3, -4}}",
            "uint * x = {4294967295, 0}",
            "float3 v = {1.0, 2.0, 3.0}",
            "Node n = {next = 0xffffffff, tag = 200, pair = {0.5, 1.5}}",
            "enum colour c = GREEN",
            "bool yes = true",
            "float shadowed = 3.0",
            "ulong[1] $global_id = {0}",
            "4294967295",
            "200"),
        seen);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ir", "emulator"})
  void aWatchedKernelCanBeInterrupted(String executor) throws Exception {
    try (Context context = on("si").option("lowtide.Executor", executor).build()) {
      var started = new CompletableFuture<Boolean>();
      ExecutionListener.newBuilder()
          .statements(true)
          .onEnter(_ -> started.complete(true))
          .attach(context.getEngine());
      Value module = context.eval(Kernels.ALL);
      int[] out = new int[1];
      var launch =
          CompletableFuture.supplyAsync(
              () ->
                  assertThrows(
                      PolyglotException.class,
                      () -> module.getMember("endless").execute(1).execute(out)));
      started.get();
      context.interrupt(Duration.ZERO);
      assertTrue(launch.get().isInterrupted());
      module.getMember("add").execute(1).execute(out, new int[] {1}, 2);
      assertEquals(3, out[0]);
    }
  }
}
