package dev.lowtide.launcher.opencl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of queries, as the bytes that the client gets. */
final class Answer {
  private Answer() {}

  /** Values of {@code cl_uint} or {@code cl_int}. */
  static byte[] ints(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * values.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(values);
    return bytes.array();
  }

  /** Sizes, pointers, bit fields or values of {@code cl_ulong}. */
  static byte[] words(long... values) {
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * values.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(values);
    return bytes.array();
  }

  static byte[] truth(boolean value) {
    return ints(value ? 1 : 0);
  }

  static byte[] handle(@Nullable Resource object) {
    return words(object == null ? 0 : object.handle());
  }

  static byte[] text(String value) {
    return text(value.getBytes(StandardCharsets.UTF_8));
  }

  static byte[] text(byte[] value) {
    return Arrays.copyOf(value, value.length + 1);
  }
}
