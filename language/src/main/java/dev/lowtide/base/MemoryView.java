package dev.lowtide.base;

import java.lang.foreign.MemorySegment;
import java.util.function.IntFunction;

/**
 * Bytes that a debugger may read while a kernel stands still: a buffer, a variable or a register.
 *
 * @param defect for each offset, "poison" or "uninitialized" if that byte has no value, else empty
 */
public record MemoryView(
    String name, long address, MemorySegment bytes, IntFunction<String> defect) {
  /** Bytes that all have a value, and no address. */
  public MemoryView(String name, MemorySegment bytes) {
    this(name, 0, bytes, _ -> "");
  }
}
