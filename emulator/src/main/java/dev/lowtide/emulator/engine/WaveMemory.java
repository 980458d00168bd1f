package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.memory.Mapping;

/** The memory that one wave sees. */
@SuppressWarnings("ArrayRecordComponent") // The page table is read on every access.
public record WaveMemory(
    Mapping[] pages,
    Mapping local,
    Mapping scratch,
    Mapping parameters,
    Mapping constants,
    Mapping returns) {
  public Mapping find(Space space, long address) {
    if (space.isGlobal()) {
      return space.paging().find(pages, address);
    }
    return space == Space.LOCAL
        ? local
        : space == Space.SCRATCH
            ? scratch
            : space == Space.PARAMETERS
                ? parameters
                : space == Space.CONSTANTS ? constants : returns;
  }
}
