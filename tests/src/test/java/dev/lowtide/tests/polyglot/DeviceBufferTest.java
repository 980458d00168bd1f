package dev.lowtide.tests.polyglot;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code $buffer}, and the kinds of Java memory that Truffle does not know. */
class DeviceBufferTest {
  private static void assertRefused(String reason, Runnable attempt) {
    String message = assertThrows(PolyglotException.class, attempt::run).getMessage();
    assertTrue(message.contains(reason), message);
  }

  @ParameterizedTest
  @CsvSource({"si, emulator", "r600, emulator", "si, dag", "r600, ir"})
  void aBufferServesEveryModuleOfItsContext(String target, String executor) {
    try (Context context =
        Kernels.context()
            .option("lowtide.Target", target)
            .option("lowtide.Executor", executor)
            .build()) {
      Value add = context.eval(Kernels.ALL).invokeMember("add", 2);
      Value buffer = context.eval(Kernels.saxpy()).invokeMember("$buffer", new int[] {1, 2});
      add.execute(buffer, buffer, 10);
      buffer.writeBufferInt(ByteOrder.LITTLE_ENDIAN, 4, 500);
      add.execute(buffer, buffer, 1);
      int[] result = new int[2];
      buffer.invokeMember("read", result);
      assertArrayEquals(new int[] {12, 501}, result);

      assertEquals(
          "match", add.invokeMember("check", buffer, result, 7).getMember("verdict").asString());
      assertEquals(12, buffer.readBufferInt(ByteOrder.LITTLE_ENDIAN, 0));
    }
  }

  @Test
  void buffersOfNumbersAndSegmentsAreMemory() {
    try (Context context = Kernels.context().build();
        Arena arena = Arena.ofConfined()) {
      IntBuffer out = ByteBuffer.allocate(8).asIntBuffer();
      MemorySegment in = arena.allocateFrom(JAVA_INT, 1, 2);
      Value add = context.eval(Kernels.ALL).invokeMember("add", 2);
      add.execute(out, in, 10);
      assertEquals(IntBuffer.wrap(new int[] {11, 12}), out);
      add.execute(in, out, 100);
      assertArrayEquals(new int[] {111, 112}, in.toArray(JAVA_INT));
    }
  }

  @Test
  void theyNeedTheHostsPermissionForBuffers() {
    HostAccess onlyArrays = HostAccess.newBuilder().allowArrayAccess(true).build();
    try (Context context = Kernels.context().allowHostAccess(onlyArrays).build()) {
      Value add = context.eval(Kernels.ALL).invokeMember("add", 1);
      for (Object hidden : List.of(IntBuffer.allocate(1), MemorySegment.ofArray(new int[1]))) {
        assertRefused("host access", () -> add.execute(hidden, new int[1], 1));
      }
    }
  }

  @Test
  void wrongCallsNameTheirCause() {
    try (Context context = Kernels.context().build()) {
      Value module = context.eval(Kernels.ALL);
      Value buffer = module.invokeMember("$buffer", 4);
      assertRefused("is missing", () -> module.invokeMember("$buffer"));
      assertRefused("a size in bytes, not -1", () -> module.invokeMember("$buffer", -1));
      assertRefused("limit of 2047 MiB", () -> module.invokeMember("$buffer", 1L << 40));
      assertRefused("has 8 bytes", () -> buffer.invokeMember("write", new int[2]));
      assertRefused(
          "read-only",
          () -> buffer.invokeMember("read", ByteBuffer.allocate(4).asReadOnlyBuffer()));
    }
  }
}
