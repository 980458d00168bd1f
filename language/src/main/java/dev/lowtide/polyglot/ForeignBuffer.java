package dev.lowtide.polyglot;

import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import dev.lowtide.run.device.CallerArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;

/** Some of the bytes of another language's buffer. Only those that a kernel changes are written. */
final class ForeignBuffer implements CallerArray {
  private final Object buffer;
  private final InteropLibrary interop;
  private final long start;
  private final int size;
  private byte[] original = {};

  private ForeignBuffer(Object buffer, long start, long size) {
    this.buffer = buffer;
    this.start = start;
    this.size = CallerArray.checkedSize(size);
    interop = InteropLibrary.getUncached(buffer);
  }

  /** A buffer, or a view that names its part of one, as JavaScript's typed arrays do. */
  static Optional<CallerArray> of(Object value) {
    InteropLibrary interop = InteropLibrary.getUncached();
    if (interop.hasBufferElements(value)) {
      return Optional.of(
          new ForeignBuffer(value, 0, Foreign.ask(() -> interop.getBufferSize(value))));
    }
    Optional<Object> viewed = Foreign.member(value, "buffer").filter(interop::hasBufferElements);
    Optional<Integer> offset =
        viewed.flatMap(_ -> Foreign.member(value, "byteOffset")).flatMap(Foreign::count);
    Optional<Integer> length =
        offset.flatMap(_ -> Foreign.member(value, "byteLength")).flatMap(Foreign::count);
    return length.map(
        bytes -> new ForeignBuffer(viewed.orElseThrow(), offset.orElseThrow(), bytes));
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void read(byte[] copy) {
    original =
        Foreign.ask(
            () -> {
              interop.readBuffer(buffer, start, copy, 0, size);
              return copy.clone();
            });
  }

  @Override
  public boolean differsFrom(byte[] copy) {
    return !Arrays.equals(original, copy);
  }

  @Override
  public boolean accepts(byte[] copy) {
    return Foreign.ask(() -> interop.isBufferWritable(buffer));
  }

  /**
   * Truffle has a bulk read, but no bulk write. A typed array's own {@code set} is no way around
   * that: from foreign memory it goes element by element, at a quarter of this loop's speed.
   */
  @Override
  public void write(byte[] copy) {
    ByteBuffer before = ByteBuffer.wrap(original).order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer after = ByteBuffer.wrap(copy).order(ByteOrder.LITTLE_ENDIAN);
    try {
      int at = 0;
      for (; at <= size - Long.BYTES; at += Long.BYTES) {
        if (before.getLong(at) != after.getLong(at)) {
          interop.writeBufferLong(buffer, ByteOrder.LITTLE_ENDIAN, start + at, after.getLong(at));
        }
      }
      for (; at < size; at++) {
        interop.writeBufferByte(buffer, start + at, copy[at]);
      }
    } catch (InteropException e) {
      throw Foreign.refusal(e);
    }
  }

  @Override
  public boolean isSameAs(CallerArray other) {
    return other instanceof ForeignBuffer theirs
        && start == theirs.start
        && size == theirs.size
        && Foreign.areIdentical(buffer, theirs.buffer);
  }

  @Override
  public boolean overlaps(CallerArray other) {
    return other instanceof ForeignBuffer theirs
        && Math.max(start, theirs.start) < Math.min(start + size, theirs.start + theirs.size)
        && Foreign.areIdentical(buffer, theirs.buffer);
  }
}
