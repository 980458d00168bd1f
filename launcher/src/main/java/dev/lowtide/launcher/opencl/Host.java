package dev.lowtide.launcher.opencl;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;

/** The client's memory and functions. Pointers and sizes have 64 bits. */
final class Host {
  /** All of the process's memory, so that an offset into it is an address. */
  static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private Host() {}

  /** Calls a function of the client's that takes up to four words. The shim defines this. */
  static native void invoke(long function, long first, long second, long third, long fourth);

  /** Whether the process has memory at all these addresses. The shim defines this. */
  static native boolean isMapped(long address, long size);

  static long word(long array, long index) {
    return MEMORY.get(JAVA_LONG_UNALIGNED, array + Long.BYTES * index);
  }

  static void setWord(long array, long index, long value) {
    MEMORY.set(JAVA_LONG_UNALIGNED, array + Long.BYTES * index, value);
  }

  static int integer(long array, long index) {
    return MEMORY.get(JAVA_INT_UNALIGNED, array + Integer.BYTES * index);
  }

  static void setInteger(long array, long index, int value) {
    MEMORY.set(JAVA_INT_UNALIGNED, array + Integer.BYTES * index, value);
  }

  static byte[] bytes(long address, long size) {
    return MEMORY.asSlice(address, size).toArray(JAVA_BYTE);
  }

  static void setBytes(long address, byte[] bytes) {
    MemorySegment.copy(bytes, 0, MEMORY, JAVA_BYTE, address, bytes.length);
  }

  /** The bytes of a C string. They are read singly, since the page after it may be missing. */
  static byte[] untilZero(long address) {
    long length = 0;
    while (MEMORY.get(JAVA_BYTE, address + length) != 0) {
      length++;
    }
    return bytes(address, length);
  }

  static String string(long address) {
    return new String(untilZero(address), StandardCharsets.UTF_8);
  }

  static String hex(long value) {
    return value == 0 ? "NULL" : "0x" + Long.toHexString(value);
  }
}
