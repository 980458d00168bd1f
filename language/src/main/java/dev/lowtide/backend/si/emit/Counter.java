package dev.lowtide.backend.si.emit;

/** One of the counters of memory operations under way, and its field in {@code s_waitcnt}. */
enum Counter {
  /** Buffer accesses, which complete in order. */
  VECTOR_MEMORY("vmcnt", 0, 15),
  /** Buffer writes and exports that have yet to read their data. */
  EXPORT("expcnt", 4, 7),
  /** LDS accesses, which complete in order, and scalar loads, which do not. */
  LOCAL_AND_SCALAR("lgkmcnt", 8, 15);

  final String text;
  final int shift;

  /** The greatest count, which waits for nothing. */
  final int limit;

  Counter(String text, int shift, int limit) {
    this.text = text;
    this.shift = shift;
    this.limit = limit;
  }

  int in(int immediate) {
    return immediate >> shift & limit;
  }
}
