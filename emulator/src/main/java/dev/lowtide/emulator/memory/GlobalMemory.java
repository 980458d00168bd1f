package dev.lowtide.emulator.memory;

import dev.lowtide.emulator.BadObjectException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A global address space under construction. The start of page 0 stays empty, for null pointers.
 */
public final class GlobalMemory {
  /** Where {@link #mapLow} maps. */
  public static final long LOW_BASE = 1 << 16;

  /** The most that a Java array holds. */
  private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

  private final Paging paging;
  private final List<Mapping> pages = new ArrayList<>(List.of(Mapping.NOTHING));

  public GlobalMemory(Paging paging) {
    this.paging = paging;
  }

  /**
   * Sets pages aside for a mapping, and returns its address. The same sizes in the same order get
   * the same addresses.
   */
  public long reserve(int size) {
    long base = ((long) pages.size() << paging.shift) + paging.margin;
    long last = paging.lastPage(base, size);
    if (last >= paging.pages) {
      throw new BadObjectException("the buffers and sections do not fit the GPU's address space");
    }
    while (pages.size() <= last) {
      pages.add(Mapping.NOTHING);
    }
    return base;
  }

  public Mapping map(String name, byte[] bytes, boolean isWritable) {
    return map(name, MemorySegment.ofArray(bytes), isWritable);
  }

  public Mapping map(String name, MemorySegment memory, boolean isWritable) {
    if (memory.byteSize() > MAX_BYTES) {
      throw new BadObjectException(name + " has more than " + MAX_BYTES + " bytes");
    }
    int size = (int) memory.byteSize();
    Mapping mapping = Mapping.of(name, reserve(size), memory, isWritable);
    Collections.fill(pages.subList((int) (mapping.base() >>> paging.shift), pages.size()), mapping);
    return mapping;
  }

  /** Maps constants into page 0, where SI's pointers of 32 bits reach them. */
  public void mapLow(String name, byte[] bytes) {
    pages.set(0, Mapping.of(name, LOW_BASE, MemorySegment.ofArray(bytes), false));
  }

  /** The table for {@link Paging#find}. */
  public Mapping[] table() {
    Mapping[] table = new Mapping[Integer.highestOneBit(2 * pages.size() - 1)];
    Arrays.setAll(table, page -> page < pages.size() ? pages.get(page) : Mapping.NOTHING);
    return table;
  }

  /** The table, with one more mapping at a reserved address. */
  public Mapping[] tableWith(Mapping mapping) {
    Mapping[] table = table();
    Arrays.fill(
        table,
        (int) (mapping.base() >>> paging.shift),
        (int) paging.lastPage(mapping.base(), mapping.size()) + 1,
        mapping);
    return table;
  }
}
