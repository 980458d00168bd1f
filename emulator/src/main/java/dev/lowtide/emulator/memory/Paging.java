package dev.lowtide.emulator.memory;

/**
 * How a GPU's global addresses are dealt out. Each mapping starts a page of its own, some way in,
 * so that a shift finds it and an access just outside it is still blamed on it.
 */
public enum Paging {
  /**
   * 47 bits. Each mapping starts just below a multiple of 4 GiB, which shows up a dropped carry.
   */
  WIDE(34, 1 << 13, (1L << 33) - 256),
  /** 32 bits. */
  NARROW(20, 1 << 12, 1 << 19);

  final int shift;
  final int pages;
  final long margin;

  Paging(int shift, int pages, long margin) {
    this.shift = shift;
    this.pages = pages;
    this.margin = margin;
  }

  /** The mapping of an address's page, in a table whose length is a power of two. */
  public Mapping find(Mapping[] table, long address) {
    return table[(int) (address >>> shift) & (table.length - 1)];
  }

  /** Whether an address lies on one of the mapping's pages. */
  public boolean isNear(Mapping mapping, long address) {
    return mapping.base() != 0
        && address >>> shift >= mapping.base() >>> shift
        && address >>> shift <= lastPage(mapping.base(), mapping.size());
  }

  long lastPage(long base, int size) {
    return (base + size + 0xffff) >>> shift;
  }
}
