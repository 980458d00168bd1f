package dev.lowtide.emulator;

/** A kernel argument, as little-endian bytes. */
@SuppressWarnings("ArrayRecordComponent") // Kernels work on the caller's memory, in place.
public sealed interface KernelArgument
    permits KernelArgument.Buffer,
        KernelArgument.NullBuffer,
        KernelArgument.Local,
        KernelArgument.ByValue,
        Attachment {
  /** A pointer to global or constant memory, which the kernel changes in place. */
  record Buffer(byte[] bytes) implements KernelArgument {}

  /** A null pointer to global or constant memory. */
  record NullBuffer() implements KernelArgument {}

  /** A pointer to so many bytes of each work-group's local memory. */
  record Local(int size) implements KernelArgument {}

  /** A scalar, vector or struct, with the size and alignment that it has in the argument block. */
  record ByValue(byte[] bytes, int alignment) implements KernelArgument {}
}
