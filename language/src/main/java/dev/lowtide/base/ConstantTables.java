package dev.lowtide.base;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;

/**
 * A kernel's constants, or the first values of a module's variables, one after another.
 *
 * @param bytes a multiple of 4
 * @param addresses the offset and the size of each pointer into the tables. In {@code bytes} it
 *     counts from their start, so whoever loads them adds their address.
 */
@SuppressWarnings("ArrayRecordComponent") // Tables are never compared.
public record ConstantTables(byte[] bytes, Map<Integer, Integer> addresses) {
  public boolean isEmpty() {
    return bytes.length == 0;
  }

  /** The bytes as they are when loaded at {@code base}. */
  public byte[] loadedAt(long base) {
    if (addresses.isEmpty()) {
      return bytes;
    }
    ByteBuffer loaded = ByteBuffer.wrap(bytes.clone()).order(ByteOrder.LITTLE_ENDIAN);
    addresses.forEach(
        (at, size) -> {
          if (size == Long.BYTES) {
            loaded.putLong(at, loaded.getLong(at) + base);
          } else {
            loaded.putInt(at, loaded.getInt(at) + (int) base);
          }
        });
    return loaded.array();
  }
}
