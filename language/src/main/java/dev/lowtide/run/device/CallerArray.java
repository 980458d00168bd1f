package dev.lowtide.run.device;

import dev.lowtide.launch.ArrayType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Memory of the caller's that a kernel gets as a buffer. Bytes are little-endian. */
public interface CallerArray {
  /** A size in bytes, if a buffer can have it. */
  static int checkedSize(long bytes) {
    if (bytes > ArrayType.MAX_BYTES) {
      throw new Refusal("is larger than the limit of " + (ArrayType.MAX_BYTES >> 20) + " MiB");
    }
    return (int) bytes;
  }

  /** In bytes. */
  int size();

  /** Fills {@code copy}. The methods below compare with what this found. */
  void read(byte[] copy);

  boolean differsFrom(byte[] copy);

  /** Whether the parts that differ can be written. */
  boolean accepts(byte[] copy);

  void write(byte[] copy);

  /** Copies all of it to memory of its size. */
  default void copyTo(MemorySegment target) {
    byte[] bytes = new byte[size()];
    read(bytes);
    target.copyFrom(MemorySegment.ofArray(bytes));
  }

  /** Overwrites all of it with memory of its size. */
  default void copyFrom(MemorySegment source) {
    read(new byte[size()]);
    byte[] bytes = source.toArray(ValueLayout.JAVA_BYTE);
    if (!accepts(bytes)) {
      throw new Refusal("is read-only");
    }
    write(bytes);
  }

  /** Whether a write can fail although it was accepted. */
  default boolean mayRefuseValues() {
    return false;
  }

  /** Takes back a write, for a kind of memory whose writes can fail. */
  default void undo() {}

  boolean isSameAs(CallerArray other);

  /** Whether the two are known to have bytes in common. */
  default boolean overlaps(CallerArray other) {
    return false;
  }
}
