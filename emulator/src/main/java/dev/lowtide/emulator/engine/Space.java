package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.memory.Paging;

/** What an address refers to. Global spaces are paged; each of the others is one mapping. */
public enum Space {
  GLOBAL_WIDE("global"),
  GLOBAL_NARROW("global"),
  LOCAL("LDS"),
  SCRATCH("scratch"),
  PARAMETERS("parameter"),
  CONSTANTS("constant"),
  RETURNS("return buffer");

  final String label;

  Space(String label) {
    this.label = label;
  }

  public boolean isGlobal() {
    return this == GLOBAL_WIDE || this == GLOBAL_NARROW;
  }

  Paging paging() {
    return this == GLOBAL_WIDE ? Paging.WIDE : Paging.NARROW;
  }
}
