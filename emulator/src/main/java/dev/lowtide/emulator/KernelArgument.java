package dev.lowtide.emulator;

import java.lang.foreign.MemorySegment;

/** A kernel argument, as little-endian bytes. */
@SuppressWarnings("ArrayRecordComponent") // Kernels work on the caller's memory, in place.
public sealed interface KernelArgument
    permits KernelArgument.Buffer,
        KernelArgument.LowBuffer,
        KernelArgument.NullBuffer,
        KernelArgument.Local,
        KernelArgument.ByValue,
        Attachment {
  /**
   * A pointer to global or constant memory, which the kernel changes in place. The memory is a byte
   * array's, or off the heap, aligned to 8 bytes and open to all threads.
   */
  record Buffer(MemorySegment memory) implements KernelArgument {
    public Buffer(byte[] bytes) {
      this(MemorySegment.ofArray(bytes));
    }
  }

  /** A pointer of 32 bits on SI, to constant memory that must lie below 4 GiB; null if empty. */
  record LowBuffer(byte[] bytes) implements KernelArgument {}

  /** A null pointer to global or constant memory. */
  record NullBuffer() implements KernelArgument {}

  /** A pointer to so many bytes of each work-group's local memory. */
  record Local(int size) implements KernelArgument {}

  /** A scalar, vector or struct, with the size and alignment that it has in the argument block. */
  record ByValue(byte[] bytes, int alignment) implements KernelArgument {}
}
