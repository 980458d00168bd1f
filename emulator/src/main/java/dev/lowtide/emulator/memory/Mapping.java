package dev.lowtide.emulator.memory;

import com.oracle.truffle.api.memory.ByteArraySupport;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Memory at a GPU address, with the name that a fault gives it.
 *
 * @param array what holds the memory if that is on the heap, from {@code origin} on. It is quicker
 *     to use than the segment, and much quicker to warm up.
 */
@SuppressWarnings("ArrayRecordComponent") // A mapping is a view of its owner's memory.
public record Mapping(
    String name,
    long base,
    int size,
    boolean isWritable,
    MemorySegment memory,
    byte @Nullable [] array,
    int origin) {
  public static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

  /** What an address outside every mapping finds. */
  public static final Mapping NOTHING = of("no buffer", 0, new byte[0], false);

  /** A vector load may reach so far outside memory that we allocate, for its inactive lanes. */
  private static final int MARGIN = 256;

  /** Held apart, so that only a launch with memory off the heap loads it. */
  private static final class Native {
    static final ValueLayout.OfShort SHORT =
        ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfInt INT =
        ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final VarHandle INTS = INT.withByteAlignment(4).varHandle();
    static final VarHandle LONGS =
        ValueLayout.JAVA_LONG.withOrder(ByteOrder.LITTLE_ENDIAN).varHandle();
  }

  public static Mapping of(String name, long base, byte[] bytes, boolean isWritable) {
    return of(name, base, MemorySegment.ofArray(bytes), isWritable);
  }

  static Mapping of(String name, long base, MemorySegment memory, boolean isWritable) {
    byte[] array = (byte[]) memory.heapBase().orElse(null);
    return new Mapping(
        name,
        base,
        (int) memory.byteSize(),
        isWritable,
        memory,
        array,
        array == null ? 0 : (int) memory.address());
  }

  /** Fresh, writable memory on the heap. */
  public static Mapping allocate(String name, long base, int size) {
    return of(
        name, base, MemorySegment.ofArray(new byte[size + 2 * MARGIN]).asSlice(MARGIN, size), true);
  }

  /** Whether so many bytes at an offset lie inside. */
  public boolean holds(long offset, long count) {
    return offset >= 0 && offset <= size - count;
  }

  /**
   * Whether two mappings have bytes of the host in common, as one buffer has that is passed twice.
   */
  public boolean shares(Mapping other) {
    return array == other.array && gapTo(other) > -size && gapTo(other) < other.size;
  }

  /** How far this one starts after another, if both lie in one array or both off the heap. */
  public long gapTo(Mapping other) {
    return memory.address() - other.memory.address();
  }

  /** One, two or four bytes, zero-extended. */
  public int get(int offset, int count) {
    if (array == null) {
      return getNative(offset, count);
    }
    int at = origin + offset;
    return count >= 4
        ? (int) INTS.get(array, at)
        : count == 2 ? (short) SHORTS.get(array, at) & 0xffff : array[at] & 0xff;
  }

  private int getNative(int offset, int count) {
    return count >= 4
        ? memory.get(Native.INT, offset)
        : count == 2
            ? memory.get(Native.SHORT, offset) & 0xffff
            : memory.get(ValueLayout.JAVA_BYTE, offset) & 0xff;
  }

  public void put(int offset, int count, int value) {
    if (array == null) {
      putNative(offset, count, value);
    } else if (count >= 4) {
      INTS.set(array, origin + offset, value);
    } else if (count == 2) {
      SHORTS.set(array, origin + offset, (short) value);
    } else {
      array[origin + offset] = (byte) value;
    }
  }

  private void putNative(int offset, int count, int value) {
    if (count >= 4) {
      memory.set(Native.INT, offset, value);
    } else if (count == 2) {
      memory.set(Native.SHORT, offset, (short) value);
    } else {
      memory.set(ValueLayout.JAVA_BYTE, offset, (byte) value);
    }
  }

  /** Atomically replaces four or eight bytes if they are as expected, and gives what they held. */
  public long compareAndExchange(int offset, int count, long expected, long value) {
    if (array == null) {
      return count == 8
          ? (long) Native.LONGS.compareAndExchange(memory, (long) offset, expected, value)
          : (int)
              Native.INTS.compareAndExchange(memory, (long) offset, (int) expected, (int) value);
    }
    // Java has no atomic view of a byte array.
    ByteArraySupport arrays = ByteArraySupport.littleEndian();
    return count == 8
        ? arrays.compareAndExchangeLong(array, (long) origin + offset, expected, value)
        : arrays.compareAndExchangeInt(array, (long) origin + offset, (int) expected, (int) value);
  }
}
