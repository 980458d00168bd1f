package dev.lowtide.reference;

import dev.lowtide.ir.DataLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A work-item's allocas, oldest first. */
final class PrivateStack {
  /** Eight times what an SI work-item can address. */
  static final int LIMIT = 1 << 20;

  /** The first private address. Other objects with 32-bit addresses lie below it. */
  static final long BASE = 0xf000_0000L;

  private final List<Memory> objects = new ArrayList<>();

  int size() {
    return objects.size();
  }

  List<Memory> objects() {
    return objects;
  }

  /** A new uninitialized object, or null if there is no room. */
  @Nullable Memory allocate(String name, long size, int alignment) {
    long top = objects.isEmpty() ? BASE : objects.getLast().end() + 1;
    long base = DataLayout.alignUp(top, alignment);
    if (size > LIMIT || base + size > BASE + LIMIT) {
      return null;
    }
    Memory memory = new Memory(name, Memory.Kind.PRIVATE, new byte[(int) size], base, alignment);
    memory.forget();
    objects.add(memory);
    return memory;
  }

  /** Ends the life of all but the oldest {@code count} objects. */
  void release(long count) {
    while (objects.size() > count) {
      objects.removeLast().release();
    }
  }
}
