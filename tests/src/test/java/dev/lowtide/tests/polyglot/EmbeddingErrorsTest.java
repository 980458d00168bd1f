package dev.lowtide.tests.polyglot;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.tests.OutsideTools;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes wrong names its cause and place, and changes none of the caller's arrays. */
class EmbeddingErrorsTest {
  private static PolyglotException expect(String cause, int line, Executable call) {
    PolyglotException error = assertThrows(PolyglotException.class, call);
    assertTrue(error.getMessage().contains(cause), error.getMessage());
    assertTrue(error.isGuestException() && !error.isInternalError(), error.getMessage());
    assertEquals(line, error.getSourceLocation().getStartLine(), error.getMessage());
    return error;
  }

  @Test
  void wrongArguments() {
    try (Context context = Kernels.context().build()) {
      Value module = context.eval(Kernels.ALL);
      Value add = module.invokeMember("add", 2);
      int[] out = {1, 2};
      int[] in = {3, 4};
      expect(
          "all.ll:1:1: error: kernel add: it takes 3 arguments, not 2",
          1,
          () -> add.execute(out, in));
      expect(
          "argument 2 (i32 %n) must be an integer that fits in 32 bits, not 2.5",
          1, () -> add.execute(out, in, 2.5));
      expect("not 4294967296", 1, () -> add.execute(out, in, 1L << 32));
      expect("not -2147483649", 1, () -> add.execute(out, in, Integer.MIN_VALUE - 1L));
      expect("not an array of 2 (int[])", 1, () -> add.execute(out, in, in));
      expect("must be an array or a buffer, not \"in\"", 1, () -> add.execute(out, "in", 1));
      expect("has \"b\" at index 1", 1, () -> add.execute(out, List.of(1, "b"), 1));
      expect(
          "argument 0, which is read-only",
          1,
          () -> add.execute(ByteBuffer.allocate(8).asReadOnlyBuffer(), in, 1));
      expect("cannot take 4 at index 0", 1, () -> add.execute(List.of(0, 0), in, 1));
      ByteBuffer shared = ByteBuffer.allocate(12);
      expect(
          "partly overlaps argument 1",
          1,
          () -> add.execute(shared.slice(0, 8), shared.slice(4, 8), 1));
      assertEquals(ByteBuffer.allocate(12), shared);
      expect("call it with the global size", 1, () -> module.invokeMember("add"));
      expect("the global size must be a number from 0", 1, () -> module.invokeMember("add", -4));
      expect(
          "the local size has 2 dimensions",
          1,
          () -> module.invokeMember("add", 4, new int[] {2, 2}));
      expect(
          "the local size 3 does not divide",
          1,
          () -> module.invokeMember("add", 4, 3).execute(out, in, 1));
      expect("no function is named 'sub'", 1, () -> module.invokeMember("$check", "sub"));
      expect(
          "an array of 2 numbers, not 1",
          28,
          () -> module.invokeMember("values", 1).execute(out, 1, 1, 1, in, 8, null));
      expect(
          "has 8 bytes, not 4",
          28,
          () -> module.invokeMember("values", 1).execute(out, 1, 1, in, new int[1], 8, null));
      expect(
          "points to float",
          19,
          () ->
              context
                  .eval(Kernels.saxpy())
                  .invokeMember("saxpy", 1)
                  .execute(new double[1], new float[1], 1, 1));
      assertArrayEquals(new int[] {1, 2}, out);
    }
  }

  @ParameterizedTest
  @CsvSource({"si, emulator", "r600, emulator", "si, dag", "si, ir"})
  void faultsLeaveTheArraysAlone(String target, String executor) {
    try (Context context =
        Kernels.context()
            .option("lowtide.Target", target)
            .option("lowtide.Executor", executor)
            .option("lowtide.MaxSteps", "1000")
            .build()) {
      Value module = context.eval(Kernels.ALL);
      int[] out = {1, 2, 3};
      expect("work-item (3", 7, () -> module.invokeMember("add", 4).execute(out, new int[4], 9));
      expect("work-item (3", 5, () -> module.invokeMember("add", 4).execute(new int[4], out, 9));
      expect(
          "work-item (0",
          31,
          () ->
              module
                  .invokeMember("values", 1)
                  .execute(new long[5], 1, 1, new int[2], new int[2], 0, null));
      PolyglotException endless =
          assertThrows(
              PolyglotException.class, () -> module.invokeMember("endless", 1).execute(out));
      assertTrue(endless.getMessage().contains("1000"), endless.getMessage());
      assertTrue(
          List.of(11, 12, 14, 15).contains(endless.getSourceLocation().getStartLine()),
          endless.getMessage());
      assertArrayEquals(new int[] {1, 2, 3}, out);
      module.invokeMember("add", 3).execute(out, new int[3], 9);
      assertArrayEquals(new int[] {9, 9, 9}, out);
    }
  }

  @Test
  void floatsAreNotTakenForHalves() {
    try (Context context = Kernels.context().build()) {
      Value one =
          context
              .eval(
                  "lowtide",
                  """
          define amdgpu_kernel void @one(ptr addrspace(1) %out) {
            store half 1.0, ptr addrspace(1) %out
            ret void
          }
          """)
              .invokeMember("one", 1);
      expect("points to half", 1, () -> one.execute(new float[1]));
      expect("points to half", 1, () -> one.execute(new double[1]));
      short[] bits = {0};
      one.execute(bits);
      assertArrayEquals(new short[] {0x3c00}, bits);
    }
  }

  @Test
  void hiddenSizesNameThePermission() {
    try (Context context = Kernels.context().allowAllAccess(false).build()) {
      Value add = context.eval(Kernels.ALL).getMember("add");
      expect("allowArrayAccess", 1, () -> add.execute(new int[] {2, 2}));
    }
  }

  @Test
  void syntaxErrors() {
    try (Context context = Kernels.context().build()) {
      Source source = Kernels.source("bad.ll", "define void @f() {\r\n  %x = ad i32 1, 2\r\n}");
      PolyglotException error = expect("bad.ll:2:8: error:", 2, () -> context.parse(source));
      assertTrue(error.isSyntaxError());
      assertEquals("ad i32 1, 2", error.getSourceLocation().getCharacters().toString().strip());
      assertTrue(
          expect("error:", 1, () -> context.eval("lowtide", "define void @f() {")).isSyntaxError());
      assertTrue(expect("error:", 1, () -> context.eval("lowtide", "nonsense")).isSyntaxError());
      assertEquals(Set.of(), context.eval("lowtide", "").getMemberKeys());
    }
  }

  @Test
  void errorsInOpenClNameItsLines() {
    OutsideTools.requireOpenCl();
    try (Context context = Kernels.context().build()) {
      assertTrue(
          expect(
                  "undeclared identifier",
                  2,
                  () -> context.eval(Kernels.source("bad.cl", "kernel void k() {\n  x = 1;\n}")))
              .isSyntaxError());
      Value module =
          context.eval(
              Kernels.source(
                  "far.cl", "kernel void k(global int *out) {\n  out[0] = 1;\n  out[9] = 2;\n}"));
      expect("far.cl:3:", 3, () -> module.invokeMember("k", 1).execute(new int[1]));
    }
  }

  @Test
  void toolsNeedThePermissionToCreateProcesses() {
    OutsideTools.requireOpenCl();
    Source source = Kernels.source("k.cl", "kernel void k() {}");
    try (Engine engine =
            Engine.newBuilder("lowtide").option("engine.WarnInterpreterOnly", "false").build();
        Context allowed = Context.newBuilder().engine(engine).allowCreateProcess(true).build();
        Context denied = Context.newBuilder().engine(engine).build();
        Context withLlc =
            Context.newBuilder().engine(engine).option("lowtide.Compiler", "llc-19").build()) {
      assertEquals(Set.of("k"), allowed.eval(source).getMemberKeys());
      expect("needs clang, and the context may not create processes", 1, () -> denied.eval(source));
      expect(
          "needs llc-19, and the context may not create processes",
          1,
          () -> withLlc.eval(Kernels.ALL));
      expect(
          "allowArrayAccess",
          1,
          () -> denied.eval(Kernels.ALL).invokeMember("add", 1).execute(new int[1], new int[1], 1));
    }
  }
}
