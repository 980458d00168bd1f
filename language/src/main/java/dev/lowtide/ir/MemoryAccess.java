package dev.lowtide.ir;

/**
 * How an instruction touches memory.
 *
 * @param alignment in bytes, or 0 for the type's own; see {@link DataLayout#alignment(MemoryAccess,
 *     IrType)}
 * @param scope the {@code syncscope}, empty for the whole system
 */
public record MemoryAccess(int alignment, boolean isVolatile, Ordering ordering, String scope) {
  /** The atomic orderings, by their names in IR. */
  public enum Ordering {
    NOT_ATOMIC,
    UNORDERED,
    MONOTONIC,
    ACQUIRE,
    RELEASE,
    ACQ_REL,
    SEQ_CST
  }

  public static MemoryAccess plain(int alignment) {
    return new MemoryAccess(alignment, false, Ordering.NOT_ATOMIC, "");
  }

  public boolean isAtomic() {
    return ordering != Ordering.NOT_ATOMIC;
  }
}
