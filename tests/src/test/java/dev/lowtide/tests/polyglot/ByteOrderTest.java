package dev.lowtide.tests.polyglot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;

/** A {@link ByteBuffer}'s bytes reach the kernel as they are, whatever its order. */
class ByteOrderTest {
  private static final String COPY =
      """
      define amdgpu_kernel void @copy(ptr addrspace(1) %to, ptr addrspace(1) %from, ptr addrspace(1) %flag) {
        %x = load float, ptr addrspace(1) %from
        store float %x, ptr addrspace(1) %to
        store i8 1, ptr addrspace(1) %flag
        ret void
      }
      """;

  @Test
  void aDeviceBufferWarnsOfItToo() {
    var log = new ByteArrayOutputStream();
    try (Context context = Kernels.context("lowtide").logHandler(log).build()) {
      Value module = context.eval(Kernels.source("copy.ll", COPY));
      Value buffer = module.invokeMember("$buffer", ByteBuffer.allocate(4));
      buffer.invokeMember("write", ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN));
      buffer.invokeMember("read", ByteBuffer.allocate(4));
    }
    assertLinesMatch(
        List.of(".*of .buffer is a big-endian.*", ".*of read is a big-endian.*"),
        log.toString(StandardCharsets.UTF_8).lines().toList());
  }

  @Test
  void javasDefaultOrderGetsOneWarningWhereItMatters() {
    var log = new ByteArrayOutputStream();
    try (Context context = Kernels.context("lowtide").logHandler(log).build()) {
      Value copy = context.eval(Kernels.source("copy.ll", COPY)).getMember("copy").execute(1);
      ByteBuffer to = ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN);
      for (int launch = 0; launch < 2; launch++) {
        copy.execute(to, ByteBuffer.allocate(4).putFloat(1), ByteBuffer.allocate(1));
      }
      assertEquals(0x0000803f, to.getInt(0));
    }
    assertLinesMatch(
        List.of(".*WARNING: kernel copy: argument 1 .%from. is a big-endian ByteBuffer.*"),
        log.toString(StandardCharsets.UTF_8).lines().toList());
  }
}
