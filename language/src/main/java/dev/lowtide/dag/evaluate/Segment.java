package dev.lowtide.dag.evaluate;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.memory.ByteArraySupport;

/** A run of little-endian bytes at an address. */
@SuppressWarnings("ArrayRecordComponent") // The bytes are the memory itself.
record Segment(String name, long base, byte[] bytes) {
  private static final ByteArraySupport WORDS = ByteArraySupport.littleEndian();

  boolean holds(long address) {
    return Long.compareUnsigned(address - base, bytes.length) < 0;
  }

  boolean fits(long offset, int size) {
    return offset >= 0 && offset <= bytes.length - size;
  }

  /** Up to eight bytes that fit, zero-extended. */
  long read(int offset, int size) {
    return switch (size) {
      case 1 -> Byte.toUnsignedLong(bytes[offset]);
      case 2 -> Short.toUnsignedLong(WORDS.getShort(bytes, offset));
      case 4 -> Integer.toUnsignedLong(WORDS.getInt(bytes, offset));
      case 8 -> WORDS.getLong(bytes, offset);
      default -> readBytes(offset, size);
    };
  }

  /** Bytes past the end read as zeros. */
  @TruffleBoundary
  long readBytes(long offset, int size) {
    long bits = 0;
    for (long index = Math.min(offset + size, bytes.length) - 1; index >= offset; index--) {
      bits = bits << 8 | (bytes[(int) index] & 0xff);
    }
    return bits;
  }

  void write(int offset, int size, long bits) {
    switch (size) {
      case 1 -> bytes[offset] = (byte) bits;
      case 2 -> WORDS.putShort(bytes, offset, (short) bits);
      case 4 -> WORDS.putInt(bytes, offset, (int) bits);
      case 8 -> WORDS.putLong(bytes, offset, bits);
      default -> {
        for (int index = 0; index < size; index++) {
          bytes[offset + index] = (byte) (bits >> (8 * index));
        }
      }
    }
  }
}
