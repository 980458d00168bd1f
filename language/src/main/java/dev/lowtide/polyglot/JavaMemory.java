package dev.lowtide.polyglot;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Java array of primitives or a {@link ByteBuffer}, which is copied whole. */
record JavaMemory(MemorySegment segment) implements CallerArray {
  /** A buffer counts from 0 to its limit, as it does for every polyglot language. */
  static Optional<MemorySegment> segmentOf(@Nullable Object java) {
    return Optional.ofNullable(
        switch (java) {
          case byte[] array -> MemorySegment.ofArray(array);
          case short[] array -> MemorySegment.ofArray(array);
          case char[] array -> MemorySegment.ofArray(array);
          case int[] array -> MemorySegment.ofArray(array);
          case long[] array -> MemorySegment.ofArray(array);
          case float[] array -> MemorySegment.ofArray(array);
          case double[] array -> MemorySegment.ofArray(array);
          case ByteBuffer buffer -> MemorySegment.ofBuffer(buffer.duplicate().position(0));
          case null, default -> null;
        });
  }

  @Override
  public int size() {
    return CallerArray.checkedSize(segment.byteSize());
  }

  @Override
  public void read(byte[] copy) {
    MemorySegment.ofArray(copy).copyFrom(segment);
  }

  @Override
  public boolean differsFrom(byte[] copy) {
    return segment.mismatch(MemorySegment.ofArray(copy)) >= 0;
  }

  @Override
  public boolean accepts(byte[] copy) {
    return !segment.isReadOnly();
  }

  @Override
  public void write(byte[] copy) {
    segment.copyFrom(MemorySegment.ofArray(copy));
  }

  @Override
  public boolean isSameAs(CallerArray other) {
    return other instanceof JavaMemory(MemorySegment theirs)
        && segment.equals(theirs)
        && segment.byteSize() == theirs.byteSize()
        && segment.isReadOnly() == theirs.isReadOnly();
  }

  @Override
  public boolean overlaps(CallerArray other) {
    return other instanceof JavaMemory(MemorySegment theirs)
        && segment.asOverlappingSlice(theirs).isPresent();
  }
}
