package dev.lowtide.run.device;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Java array of primitives, a buffer of NIO or a memory segment, which is copied whole.
 *
 * @param element the unit in which bytes are turned around if they are not little-endian
 */
public record JavaMemory(MemorySegment segment, ValueLayout element) implements CallerArray {
  private static final ValueLayout SHORT = ValueLayout.JAVA_SHORT_UNALIGNED;
  private static final ValueLayout INT = ValueLayout.JAVA_INT_UNALIGNED;
  private static final ValueLayout LONG = ValueLayout.JAVA_LONG_UNALIGNED;

  /**
   * A buffer counts from 0 to its limit, as it does for every polyglot language. One of numbers
   * gives its numbers in either byte order, and one of bytes its bytes.
   */
  public static Optional<CallerArray> of(@Nullable Object java) {
    return Optional.ofNullable(
        switch (java) {
          case byte[] array -> bytes(MemorySegment.ofArray(array));
          case short[] array -> bytes(MemorySegment.ofArray(array));
          case char[] array -> bytes(MemorySegment.ofArray(array));
          case int[] array -> bytes(MemorySegment.ofArray(array));
          case long[] array -> bytes(MemorySegment.ofArray(array));
          case float[] array -> bytes(MemorySegment.ofArray(array));
          case double[] array -> bytes(MemorySegment.ofArray(array));
          case MemorySegment segment -> bytes(segment);
          case ByteBuffer buffer -> bytes(whole(buffer));
          case ShortBuffer buffer -> numbers(buffer, SHORT, buffer.order());
          case CharBuffer buffer when buffer.hasArray() || buffer.isDirect() ->
              numbers(buffer, SHORT, buffer.order());
          case IntBuffer buffer -> numbers(buffer, INT, buffer.order());
          case FloatBuffer buffer -> numbers(buffer, INT, buffer.order());
          case LongBuffer buffer -> numbers(buffer, LONG, buffer.order());
          case DoubleBuffer buffer -> numbers(buffer, LONG, buffer.order());
          case null, default -> null;
        });
  }

  /** The width of the floats that an array or a buffer holds, or 0. */
  public static int floatBits(@Nullable Object java) {
    return switch (java) {
      case float[] _, FloatBuffer _ -> Float.SIZE;
      case double[] _, DoubleBuffer _ -> Double.SIZE;
      case null, default -> 0;
    };
  }

  private static MemorySegment whole(Buffer buffer) {
    return MemorySegment.ofBuffer(buffer.duplicate().position(0));
  }

  private static JavaMemory bytes(MemorySegment segment) {
    return new JavaMemory(segment, ValueLayout.JAVA_BYTE);
  }

  private static JavaMemory numbers(Buffer buffer, ValueLayout number, ByteOrder order) {
    return order == ByteOrder.LITTLE_ENDIAN
        ? bytes(whole(buffer))
        : new JavaMemory(whole(buffer), number.withOrder(order));
  }

  public JavaMemory {
    if (!segment.scope().isAlive()) {
      throw new Refusal("has been closed");
    } else if (!segment.isAccessibleBy(Thread.currentThread())) {
      throw new Refusal("is confined to another thread");
    }
  }

  @Override
  public int size() {
    return CallerArray.checkedSize(segment.byteSize());
  }

  @Override
  public void read(byte[] copy) {
    copyTo(MemorySegment.ofArray(copy));
  }

  @Override
  public boolean differsFrom(byte[] copy) {
    MemorySegment own = segment;
    if (element.byteSize() > 1) {
      own = MemorySegment.ofArray(new byte[size()]);
      copyTo(own);
    }
    return own.mismatch(MemorySegment.ofArray(copy)) >= 0;
  }

  @Override
  public boolean accepts(byte[] copy) {
    return !segment.isReadOnly();
  }

  @Override
  public void write(byte[] copy) {
    copyFrom(MemorySegment.ofArray(copy));
  }

  @Override
  public void copyTo(MemorySegment target) {
    MemorySegment.copy(segment, element, 0, target, onDevice(), 0, size() / element.byteSize());
  }

  @Override
  public void copyFrom(MemorySegment source) {
    if (segment.isReadOnly()) {
      throw new Refusal("is read-only");
    }
    MemorySegment.copy(source, onDevice(), 0, segment, element, 0, size() / element.byteSize());
  }

  private ValueLayout onDevice() {
    return element.withOrder(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public boolean isSameAs(CallerArray other) {
    return other instanceof JavaMemory theirs
        && equals(theirs)
        && segment.byteSize() == theirs.segment.byteSize()
        && segment.isReadOnly() == theirs.segment.isReadOnly();
  }

  @Override
  public boolean overlaps(CallerArray other) {
    return other instanceof JavaMemory theirs
        && segment.asOverlappingSlice(theirs.segment).isPresent();
  }
}
