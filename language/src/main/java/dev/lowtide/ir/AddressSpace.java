package dev.lowtide.ir;

/** LLVM's numbers for the address spaces of both targets. */
public final class AddressSpace {
  public static final int FLAT = 0;
  public static final int GLOBAL = 1;
  public static final int REGION = 2;
  public static final int LOCAL = 3;
  public static final int CONSTANT = 4;
  public static final int PRIVATE = 5;
  public static final int CONSTANT_32_BIT = 6;

  /** R600's kernel parameters, into which {@code llvm.r600.implicitarg.ptr} points. */
  public static final int PARAMETER = 7;

  /** On SI, the same number is a buffer descriptor with an offset into its buffer. */
  public static final int FAT_POINTER = 7;

  /** The first of R600's sixteen constant buffers. A pointer into one is an offset. */
  public static final int FIRST_CONSTANT_BUFFER = 8;

  /** On SI, the same number is a buffer descriptor, which is no address. */
  public static final int DESCRIPTOR = 8;

  private AddressSpace() {}
}
