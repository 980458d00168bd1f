package dev.lowtide.launcher.opencl;

/** A valid {@code cl_mem_flags}. */
record MemoryFlags(long bits) {
  private static final long READ_WRITE = 1;
  private static final long WRITE_ONLY = 1 << 1;
  private static final long READ_ONLY = 1 << 2;
  private static final long USE_HOST_PTR = 1 << 3;
  private static final long ALLOC_HOST_PTR = 1 << 4;
  private static final long COPY_HOST_PTR = 1 << 5;
  private static final long HOST_WRITE_ONLY = 1 << 7;
  private static final long HOST_READ_ONLY = 1 << 8;
  private static final long HOST_NO_ACCESS = 1 << 9;

  private static final long KERNEL_ACCESS = READ_WRITE | WRITE_ONLY | READ_ONLY;
  private static final long SOURCE = USE_HOST_PTR | ALLOC_HOST_PTR | COPY_HOST_PTR;
  private static final long HOST_ACCESS = HOST_WRITE_ONLY | HOST_READ_ONLY | HOST_NO_ACCESS;

  /** Reads the argument {@code flags}. */
  static MemoryFlags of(Call call) {
    long bits = call.word("flags");
    require((bits & ~(KERNEL_ACCESS | SOURCE | HOST_ACCESS)) == 0, "has unknown bits");
    require(Long.bitCount(bits & KERNEL_ACCESS) <= 1, "has two kinds of access for kernels");
    require(Long.bitCount(bits & HOST_ACCESS) <= 1, "has two kinds of access for the host");
    require(
        (bits & USE_HOST_PTR) == 0 || (bits & SOURCE) == USE_HOST_PTR,
        "has CL_MEM_USE_HOST_PTR with CL_MEM_ALLOC_HOST_PTR or CL_MEM_COPY_HOST_PTR");
    return new MemoryFlags(bits);
  }

  private static void require(boolean isRight, String otherwise) {
    Status.INVALID_VALUE.unless(isRight, "flags {}", otherwise);
  }

  /** The flags of an object that shares a buffer's memory. It may allow less, but not more. */
  MemoryFlags within(MemoryFlags buffer) {
    require((bits & SOURCE) == 0, "has a flag for host_ptr, which only the buffer itself can have");
    var all =
        new MemoryFlags(
            ((bits & KERNEL_ACCESS) == 0 ? buffer.bits & KERNEL_ACCESS : bits & KERNEL_ACCESS)
                | ((bits & HOST_ACCESS) == 0 ? buffer.bits & HOST_ACCESS : bits & HOST_ACCESS)
                | (buffer.bits & SOURCE));
    require(
        (buffer.kernelReads() || !all.kernelReads())
            && (buffer.kernelWrites() || !all.kernelWrites())
            && (buffer.hostReads() || !all.hostReads())
            && (buffer.hostWrites() || !all.hostWrites()),
        "allows an access that the buffer does not");
    return all;
  }

  /** Reads {@code host_ptr}, which must point to so many bytes if these flags use it. */
  long hostPointer(Call call, long size) {
    if ((bits & (USE_HOST_PTR | COPY_HOST_PTR)) != 0) {
      return call.data("host_ptr", size, Status.INVALID_HOST_PTR);
    }
    Status.INVALID_HOST_PTR.unless(
        call.word("host_ptr") == 0,
        "host_ptr is not NULL, but flags has neither CL_MEM_USE_HOST_PTR nor CL_MEM_COPY_HOST_PTR");
    return 0;
  }

  boolean usesHostMemory() {
    return (bits & USE_HOST_PTR) != 0;
  }

  boolean kernelReads() {
    return (bits & WRITE_ONLY) == 0;
  }

  boolean kernelWrites() {
    return (bits & READ_ONLY) == 0;
  }

  boolean hostReads() {
    return (bits & (HOST_WRITE_ONLY | HOST_NO_ACCESS)) == 0;
  }

  boolean hostWrites() {
    return (bits & (HOST_READ_ONLY | HOST_NO_ACCESS)) == 0;
  }

  /** Fails unless the host may do so with the object that is the argument {@code name}. */
  void requireHostAccess(String name, boolean reads, boolean writes) {
    Status.INVALID_OPERATION.unless(
        !reads || hostReads(), "{} was made with flags that do not let the host read it", name);
    Status.INVALID_OPERATION.unless(
        !writes || hostWrites(), "{} was made with flags that do not let the host write it", name);
  }
}
