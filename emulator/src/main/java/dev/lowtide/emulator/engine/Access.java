package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.memory.Mapping;
import org.jspecify.annotations.Nullable;

/**
 * One instruction's way of touching memory, with every check.
 *
 * @param size in bytes: 1, 2, or a whole number of dwords
 */
public record Access(Space space, int size, int alignment, Site site) {
  /** How many registers hold the data. */
  public int dwords() {
    return (size + 3) / 4;
  }

  /** The mapping that an access at this address lies in, or null if it breaks a rule. */
  public @Nullable Mapping locate(Wave wave, long address) {
    return locate(wave.memory.find(space, address), address);
  }

  public @Nullable Mapping locate(Mapping mapping, long address) {
    return fits(mapping, address - mapping.base()) ? mapping : null;
  }

  public boolean fits(Mapping mapping, long offset) {
    return (offset & (alignment - 1)) == 0 && mapping.holds(offset, size);
  }

  /**
   * Dword {@code part} of the bytes at an address, or all of them zero-extended if they are fewer.
   */
  public int read(Wave wave, int lane, long address, int part) {
    Mapping mapping = wave.memory.find(space, address);
    long offset = address - mapping.base();
    if (fits(mapping, offset)) {
      return mapping.get((int) offset + 4 * part, size);
    }
    // Compilers widen an aligned load, so one that starts inside a mapping may run past its end.
    if (!mapping.holds(offset, 1) || offset % Integer.highestOneBit(2 * size - 1) != 0) {
      complain(wave, mapping, lane, address, "read");
    }
    long start = (offset & -alignment) + 4L * part;
    int value = 0;
    for (int i = 0; i < Math.min(size, 4); i++) {
      value |= mapping.holds(start + i, 1) ? mapping.get((int) start + i, 1) << (8 * i) : 0;
    }
    return value;
  }

  public void write(Wave wave, int lane, long address, int part, int value) {
    Mapping mapping = wave.memory.find(space, address);
    long offset = address - mapping.base();
    if (fits(mapping, offset) && mapping.isWritable()) {
      mapping.put((int) offset + 4 * part, size, value);
      return;
    }
    complain(wave, mapping, lane, address, "write");
    // What a lenient launch lets through is what a card would do: it drops the address's low bits.
    long start = (offset & -alignment) + 4L * part;
    for (int i = 0; i < Math.min(size, 4); i++) {
      if (mapping.isWritable() && mapping.holds(start + i, 1)) {
        mapping.put((int) start + i, 1, value >> (8 * i));
      }
    }
  }

  /** Changes four or eight bytes atomically, and returns what they held. */
  public long update(
      Wave wave, int lane, long address, AtomicOperation operation, long first, long second) {
    Mapping mapping = wave.memory.find(space, address);
    long offset = address - mapping.base();
    if (!fits(mapping, offset) || !mapping.isWritable()) {
      complain(wave, mapping, lane, address, "atomic update");
      return 0;
    }
    return update(mapping, (int) offset, operation, first, second);
  }

  /** The same, at an offset that fits. One thread runs a work-group, so the LDS needs no lock. */
  public long update(
      Mapping mapping, int offset, AtomicOperation operation, long first, long second) {
    int low = mapping.get(offset, 4);
    long old = size == 4 ? low : Sort.join(low, mapping.get(offset + 4, 4));
    while (true) {
      long value = operation.apply(old, first, second, size);
      if (space == Space.LOCAL && size == 4) {
        mapping.put(offset, size, (int) value);
        return old;
      }
      long seen = mapping.compareAndExchange(offset, size, old, value);
      if (seen == old) {
        return old;
      }
      old = seen;
    }
  }

  private void complain(Wave wave, Mapping mapping, int lane, long address, String verb) {
    long offset = address - mapping.base();
    String access = "%s of %d byte%s at ".formatted(verb, size, size == 1 ? "" : "s");
    String place = access + "offset %d of %s".formatted(offset, mapping.name());
    GpuFault.Kind kind = GpuFault.Kind.OUT_OF_BOUNDS;
    String detail;
    if (space.isGlobal() && !space.paging().isNear(mapping, address)) {
      detail = "out-of-bounds " + access + "address 0x%x, which is in no buffer".formatted(address);
    } else if (!mapping.holds(offset, size)) {
      detail = "out-of-bounds " + place + ", which has " + mapping.size() + " bytes";
    } else if (offset % alignment != 0) {
      kind = GpuFault.Kind.ILLEGAL_CODE;
      detail = "misaligned " + place + ": the hardware needs a multiple of " + alignment;
    } else {
      detail = place + ", which is read-only";
    }
    wave.supervisor.badAccess(kind, wave, lane, site, detail);
  }
}
