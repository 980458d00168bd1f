package dev.lowtide.emulator.memory;

import dev.lowtide.emulator.BadObjectException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A global address space under construction. Page 0 stays empty, for null pointers. */
public final class GlobalMemory {
  private final Paging paging;
  private final List<Region> pages = new ArrayList<>(List.of(Region.NOTHING));

  public GlobalMemory(Paging paging) {
    this.paging = paging;
  }

  /**
   * Sets pages aside for a region, and returns its address. The same sizes in the same order get
   * the same addresses.
   */
  public long reserve(int size) {
    long base = ((long) pages.size() << paging.shift) + paging.margin;
    long last = paging.lastPage(base, size);
    if (last >= paging.pages) {
      throw new BadObjectException("the buffers and sections do not fit the GPU's address space");
    }
    while (pages.size() <= last) {
      pages.add(Region.NOTHING);
    }
    return base;
  }

  public Region map(String name, byte[] bytes, boolean isWritable) {
    Region region = new Region(name, reserve(bytes.length), bytes, isWritable);
    Collections.fill(pages.subList((int) (region.base() >>> paging.shift), pages.size()), region);
    return region;
  }

  /** The table for {@link Paging#find}. */
  public Region[] table() {
    Region[] table = new Region[Integer.highestOneBit(2 * pages.size() - 1)];
    Arrays.setAll(table, page -> page < pages.size() ? pages.get(page) : Region.NOTHING);
    return table;
  }

  /** The table, with one more region at a reserved address. */
  public Region[] tableWith(Region region) {
    Region[] table = table();
    Arrays.fill(
        table,
        (int) (region.base() >>> paging.shift),
        (int) paging.lastPage(region.base(), region.bytes().length) + 1,
        region);
    return table;
  }
}
