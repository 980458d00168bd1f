package dev.lowtide.run.device;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ByteBuffer} starts big-endian, and kernels are little-endian. Its bytes go as they are,
 * since a caller may have put them in the kernel's order by hand, but with a warning.
 */
public final class ByteOrders {
  private ByteOrders() {}

  public static boolean isBig(@Nullable Object value) {
    return value instanceof ByteBuffer buffer && buffer.order() == ByteOrder.BIG_ENDIAN;
  }

  public static String warning(String subject) {
    return subject
        + " is a big-endian ByteBuffer, but kernels are little-endian; call"
        + " order(ByteOrder.LITTLE_ENDIAN) before using it";
  }
}
