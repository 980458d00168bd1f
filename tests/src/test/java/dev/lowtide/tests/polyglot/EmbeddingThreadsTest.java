package dev.lowtide.tests.polyglot;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stopping an endless kernel, and contexts side by side. */
@Timeout(120)
class EmbeddingThreadsTest {
  private static final String NO_LIMIT = Long.toString(Long.MAX_VALUE);

  /** Whether any thread is inside one of the three executors. */
  private static boolean aKernelIsRunning() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Stream::of)
        .anyMatch(
            frame ->
                frame
                        .getClassName()
                        .matches(
                            "dev\\.lowtide\\.(emulator\\.dispatch\\.Worker|dag\\.evaluate\\.GroupRunner|reference\\.WorkGroup)")
                    && frame.getMethodName().equals("run"));
  }

  private static void awaitRunning(boolean wanted) throws InterruptedException {
    while (aKernelIsRunning() != wanted) {
      Thread.sleep(10);
    }
  }

  private static Future<PolyglotException> startEndless(Context context, int[] out)
      throws InterruptedException {
    Value launcher = context.eval(Kernels.ALL).invokeMember("endless", 1);
    Future<PolyglotException> end =
        CompletableFuture.supplyAsync(
            () -> assertThrows(PolyglotException.class, () -> launcher.execute(out)),
            task -> Thread.ofPlatform().daemon().start(task));
    awaitRunning(true);
    return end;
  }

  @ParameterizedTest
  @CsvSource({"si, emulator", "r600, emulator", "si, dag", "si, ir"})
  void interruptAndCloseStopAKernel(String target, String executor) throws Exception {
    Context context =
        Kernels.context()
            .option("lowtide.Target", target)
            .option("lowtide.Executor", executor)
            .option("lowtide.MaxSteps", NO_LIMIT)
            .build();
    int[] out = {0};
    Future<PolyglotException> first = startEndless(context, out);
    context.interrupt(Duration.ofMinutes(1));
    assertTrue(first.get().isInterrupted());
    awaitRunning(false);
    assertEquals(0, out[0]);

    context.eval(Kernels.ALL).invokeMember("add", 1).execute(out, out, 2);
    Future<PolyglotException> second = startEndless(context, out);
    context.close(true);
    assertTrue(second.get().isCancelled());
    awaitRunning(false);
    assertEquals(2, out[0]);
  }

  @Test
  void contextsOnOneEngineRunInParallel() throws Exception {
    try (Engine engine =
            Engine.newBuilder("lowtide").option("engine.WarnInterpreterOnly", "false").build();
        ExecutorService threads = Executors.newFixedThreadPool(6)) {
      Context busy =
          Context.newBuilder()
              .engine(engine)
              .allowAllAccess(true)
              .option("lowtide.MaxSteps", NO_LIMIT)
              .build();
      Future<PolyglotException> endless = startEndless(busy, new int[1]);
      List<Future<int[]>> sums = new ArrayList<>();
      for (int number = 0; number < 6; number++) {
        int step = number;
        sums.add(
            threads.submit(
                () -> {
                  try (Context context =
                      Context.newBuilder()
                          .engine(engine)
                          .allowAllAccess(true)
                          .option(
                              "lowtide.Executor", List.of("emulator", "dag", "ir").get(step % 3))
                          .build()) {
                    int[] sum = new int[64];
                    Value add = context.eval(Kernels.ALL).invokeMember("add", 64);
                    for (int trip = 0; trip < 20; trip++) {
                      add.execute(sum, sum, step);
                    }
                    return sum;
                  }
                }));
      }
      for (int number = 0; number < sums.size(); number++) {
        int[] expected = new int[64];
        Arrays.fill(expected, 20 * number);
        assertArrayEquals(expected, sums.get(number).get());
      }
      assertFalse(endless.isDone());
      busy.close(true);
      assertTrue(endless.get().isCancelled());
      awaitRunning(false);
    }
  }
}
