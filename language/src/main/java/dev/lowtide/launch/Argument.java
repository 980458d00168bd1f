package dev.lowtide.launch;

import java.lang.foreign.MemorySegment;

/** A kernel argument, as little-endian bytes. */
@SuppressWarnings("ArrayRecordComponent") // Executors work on the caller's memory, in place.
public sealed interface Argument
    permits Argument.Buffer,
        Argument.Resident,
        Argument.LowBuffer,
        Argument.NullBuffer,
        Argument.Local,
        Argument.ByValue,
        ShaderArgument {
  /** A pointer to global or constant memory, which the kernel changes in place. */
  record Buffer(byte[] bytes, BufferUse use) implements Argument {
    public Buffer(byte[] bytes) {
      this(bytes, BufferUse.ANY);
    }
  }

  /**
   * The same, for memory of the device, off the heap. Only the emulator takes it; see {@link
   * OnHeap}.
   */
  record Resident(MemorySegment memory) implements Argument {}

  /** A pointer of 32 bits on SI, to constant memory that must lie below 4 GiB; null if empty. */
  record LowBuffer(byte[] bytes) implements Argument {}

  /** A null pointer to global or constant memory. */
  record NullBuffer() implements Argument {}

  /** A pointer to so many bytes of each work-group's local memory. */
  record Local(int size) implements Argument {}

  /** A scalar, vector or struct, with the size and alignment that it has in the argument block. */
  record ByValue(byte[] bytes, int alignment) implements Argument {}
}
