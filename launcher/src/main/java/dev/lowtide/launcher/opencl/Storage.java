package dev.lowtide.launcher.opencl;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The bytes of a memory object as the host sees them, which its sub-buffers and images share. For a
 * check, it also knows which of them have never been written, and which are mapped.
 */
final class Storage {
  /** The bytes from one address up to another, which the host has mapped. */
  record Window(long start, long end, boolean isForWriting) {}

  final MemorySegment bytes;
  private final BitSet unwritten = new BitSet();
  private final List<Window> windows = new ArrayList<>();

  /** Takes whether to keep track of bytes that start with no value. */
  Storage(MemorySegment bytes, boolean startsUnwritten) {
    this.bytes = bytes;
    if (startsUnwritten) {
      unwritten.set(0, (int) bytes.byteSize());
    }
  }

  private int offsetOf(long address) {
    return (int) (address - bytes.address());
  }

  synchronized boolean isAllWritten() {
    return unwritten.isEmpty();
  }

  /** Which of the bytes from an address on have never been written. */
  synchronized BitSet unwritten(long address, long size) {
    return unwritten.get(offsetOf(address), offsetOf(address + size));
  }

  synchronized void noteWrite(long address, long size) {
    unwritten.clear(offsetOf(address), offsetOf(address + size));
  }

  /** Notes a copy of bytes, of which those in {@code blank} had no value. */
  synchronized void noteCopy(long address, long size, BitSet blank) {
    noteWrite(address, size);
    addShifted(blank, offsetOf(address), unwritten);
  }

  static void addShifted(BitSet bits, int distance, BitSet target) {
    for (int from = bits.nextSetBit(0); from >= 0; ) {
      int to = bits.nextClearBit(from);
      target.set(distance + from, distance + to);
      from = bits.nextSetBit(to);
    }
  }

  synchronized void open(Window window) {
    windows.add(window);
  }

  synchronized void close(Window window) {
    windows.remove(window);
  }

  /**
   * Whether the host has some of these bytes mapped, in a way that a kernel's access races with.
   */
  synchronized boolean isMappedAgainst(MemorySegment part, boolean kernelWrites) {
    return windows.stream()
        .anyMatch(
            window ->
                (kernelWrites || window.isForWriting)
                    && window.start < part.address() + part.byteSize()
                    && part.address() < window.end);
  }
}
