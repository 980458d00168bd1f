package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.memory.Region;

/** The memory that one wave sees. */
@SuppressWarnings("ArrayRecordComponent") // The page table is read on every access.
public record WaveMemory(
    Region[] pages,
    Region local,
    Region scratch,
    Region parameters,
    Region constants,
    Region returns) {
  Region find(Space space, long address) {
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
