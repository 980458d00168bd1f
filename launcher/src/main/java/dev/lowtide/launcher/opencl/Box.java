package dev.lowtide.launcher.opencl;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Slices of rows of bytes, at an address. All transfers and fills are made of these.
 *
 * @param storage what the bytes are part of; null if they are just the client's
 * @param size the bytes of a row, the rows of a slice, and the slices
 */
record Box(@Nullable Storage storage, long address, Triple size, long rowPitch, long slicePitch) {
  /** One without gaps. */
  static Box dense(@Nullable Storage storage, long address, Triple size) {
    return new Box(storage, address, size, size.x(), Call.times(size.x(), size.y()));
  }

  /** The distance from the first byte to a position, whose x is in bytes. */
  long offsetOf(Triple position) {
    return position.x() + Call.times(position.y(), rowPitch) + Call.times(position.z(), slicePitch);
  }

  /** The distance from the first byte to just after the last. */
  long span() {
    return offsetOf(new Triple(size.x(), size.y() - 1, size.z() - 1));
  }

  Box at(@Nullable Storage place, long start) {
    return new Box(place, start, size, rowPitch, slicePitch);
  }

  Box part(Triple origin, Triple region) {
    return new Box(storage, address + offsetOf(origin), region, rowPitch, slicePitch);
  }

  private long rows() {
    return size.y() * size.z();
  }

  private long addressOfRow(long row) {
    return address + row % size.y() * rowPitch + row / size.y() * slicePitch;
  }

  /** Copies to a box of the same size. */
  void copyTo(Box target) {
    for (long row = 0; row < rows(); row++) {
      long from = addressOfRow(row);
      long to = target.addressOfRow(row);
      MemorySegment.copy(Host.MEMORY, from, Host.MEMORY, to, size.x());
      if (target.storage != null && storage != null && !storage.isAllWritten()) {
        target.storage.noteCopy(to, size.x(), storage.unwritten(from, size.x()));
      } else if (target.storage != null) {
        target.storage.noteWrite(to, size.x());
      }
    }
  }

  /** Repeats a pattern whose length divides that of a row. */
  void fill(byte[] pattern) {
    for (long row = 0; row < rows() && size.x() > 0; row++) {
      long start = addressOfRow(row);
      Host.setBytes(start, pattern);
      for (long done = pattern.length; done < size.x(); done *= 2) {
        MemorySegment.copy(
            Host.MEMORY, start, Host.MEMORY, start + done, Math.min(done, size.x() - done));
      }
    }
    noteWrite();
  }

  void noteWrite() {
    for (long row = 0; storage != null && row < rows(); row++) {
      storage.noteWrite(addressOfRow(row), size.x());
    }
  }

  /** Whether two boxes of one memory object have a byte in common. The rows of each ascend. */
  boolean overlaps(Box other) {
    if (storage == null || !storage.equals(other.storage)) {
      return false;
    }
    for (long mine = 0, theirs = 0; mine < rows() && theirs < other.rows(); ) {
      if (addressOfRow(mine) + size.x() <= other.addressOfRow(theirs)) {
        mine++;
      } else if (other.addressOfRow(theirs) + other.size.x() <= addressOfRow(mine)) {
        theirs++;
      } else {
        return true;
      }
    }
    return false;
  }
}
