package dev.lowtide.tests.polyglot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.OutsideTools;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.management.ExecutionListener;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A fault names the calls that led to it, although both clang and our compiler inline them. */
class StackTraceTest {
  private static final Source OPENCL =
      Kernels.source(
          "deep.cl",
          """
          __attribute__((always_inline)) void put(global int *x, int at) {
            x[at] = 1;
          }
          __attribute__((noinline)) void far(global int *x, int at) {
            put(x, at + 1);
          }
          void near(global int *x, int at) {
            far(x, at);
          }
          kernel void deep(global int *x, int at) {
            far(x, 0);
            near(x, at);
          }
          """);

  private static final Source IR =
      Kernels.source(
          "deep.ll",
          """
          define void @put(ptr addrspace(1) %x, i32 %at) {
            %to = getelementptr i32, ptr addrspace(1) %x, i32 %at
            store i32 %at, ptr addrspace(1) %to
            ret void
          }
          define amdgpu_kernel void @deep(ptr addrspace(1) %x, i32 %at) {
            call void @put(ptr addrspace(1) %x, i32 0)
            call void @put(ptr addrspace(1) %x, i32 %at)
            ret void
          }
          """);

  static Stream<Arguments> ways() {
    return Stream.of("si", "r600")
        .flatMap(
            target ->
                Stream.of("emulator", "dag", "ir", "watched")
                    .map(way -> Arguments.of(target, way)));
  }

  private static List<String> trace(Source source, String target, String way) {
    Context.Builder builder = Kernels.context("lowtide").option("lowtide.Target", target);
    try (Context context =
        (way.equals("watched") ? builder : builder.option("lowtide.Executor", way)).build()) {
      if (way.equals("watched")) {
        ExecutionListener.newBuilder().roots(true).onEnter(_ -> {}).attach(context.getEngine());
      }
      Value deep = context.eval(source).getMember("deep").execute(1);
      var fault = assertThrows(PolyglotException.class, () -> deep.execute(new int[2], 40));
      List<String> frames = new ArrayList<>();
      for (PolyglotException.StackFrame frame : fault.getPolyglotStackTrace()) {
        if (frame.isGuestFrame()) {
          frames.add(frame.getRootName() + ":" + frame.getSourceLocation().getStartLine());
        }
      }
      assertTrue(frames.getFirst().endsWith(":" + fault.getSourceLocation().getStartLine()));
      return frames;
    }
  }

  @ParameterizedTest
  @MethodSource("ways")
  void ofOpenCl(String target, String way) {
    OutsideTools.requireOpenCl();
    assertEquals(List.of("put:2", "far:5", "near:8", "deep:12"), trace(OPENCL, target, way));
  }

  @ParameterizedTest
  @MethodSource("ways")
  void ofIr(String target, String way) {
    assertEquals(List.of("put:3", "deep:8"), trace(IR, target, way));
  }
}
