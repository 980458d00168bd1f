package dev.lowtide.tests.polyglot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.OutsideTools;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.io.ProcessHandler;
import org.junit.jupiter.api.Test;

/** Outside tools are the context's own processes. */
class ProcessHandlerTest {
  /** No cache has seen it, so clang must run. */
  private static Source fresh() {
    return Kernels.source(
        "one.cl", "kernel void one(global int *x) { *x = 1; } // " + UUID.randomUUID());
  }

  @Test
  void clangAndLlcGoThroughTheHandler() {
    OutsideTools.requireOpenCl();
    OutsideTools.requireProgram("llc-19");
    List<String> commands = new CopyOnWriteArrayList<>();
    ProcessHandler recorder =
        command -> {
          commands.add(String.join(" ", command.getCommand()));
          return new ProcessBuilder(command.getCommand()).start();
        };
    try (Context context =
        Kernels.context("lowtide")
            .option("lowtide.Compiler", "llc-19")
            .processHandler(recorder)
            .build()) {
      int[] x = new int[1];
      context.eval(fresh()).getMember("one").execute(1).execute(x);
      assertEquals(1, x[0]);
    }
    assertTrue(
        commands.getFirst().contains("clang") && commands.getLast().contains("llc-19"),
        commands.toString());
  }

  @Test
  void aRefusalConcernsOnlyItsContext() {
    OutsideTools.requireOpenCl();
    Source source = fresh();
    ProcessHandler refuser =
        _ -> {
          throw new SecurityException("not here");
        };
    try (Engine engine =
            Engine.newBuilder("lowtide").option("engine.WarnInterpreterOnly", "false").build();
        Context strict =
            Context.newBuilder("lowtide")
                .engine(engine)
                .allowCreateProcess(true)
                .processHandler(refuser)
                .build();
        Context free =
            Context.newBuilder("lowtide").engine(engine).allowCreateProcess(true).build()) {
      var refusal = assertThrows(PolyglotException.class, () -> strict.eval(source));
      assertFalse(refusal.isInternalError());
      assertTrue(
          refusal.getMessage().matches(".*does not run clang.*: not here"), refusal.getMessage());
      assertTrue(free.eval(source).hasMember("one"));
    }
  }

  @Test
  void closingTheContextEndsTheTool() throws Exception {
    OutsideTools.requireOpenCl();
    var started = new CompletableFuture<Process>();
    ProcessHandler slow =
        _ -> {
          started.complete(new ProcessBuilder("sleep", "100").start());
          return started.join();
        };
    Context context = Kernels.context("lowtide").processHandler(slow).build();
    var evaluation =
        CompletableFuture.supplyAsync(
            () -> assertThrows(PolyglotException.class, () -> context.eval(fresh())));
    Process tool = started.get();
    context.close(true);
    assertTrue(evaluation.get().isCancelled());
    assertFalse(tool.isAlive());
  }
}
