package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One object: a buffer, a variable or an alloca. As a doubt, it marks a pointer into itself. */
final class Memory implements Doubt {
  /** Who can see and change an object. */
  enum Kind {
    BUFFER,
    GLOBAL,
    CONSTANT,
    LOCAL,
    PRIVATE
  }

  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);

  private final String name;
  private final Kind kind;
  private final byte[] bytes;
  private final long base;
  private final int alignment;

  /** One for each byte; null while every byte is exact. */
  private volatile @Nullable Doubt @Nullable [] doubts;

  private @Nullable AccessHistory history;
  private @Nullable BufferRules rules;
  private boolean released;

  /** Which bytes the kernel has written; null if none, or if nobody asks. */
  private volatile boolean @Nullable [] written;

  Memory(String name, Kind kind, byte[] bytes, long base, int alignment) {
    this.name = name;
    this.kind = kind;
    this.bytes = bytes;
    this.base = base;
    this.alignment = alignment;
  }

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.LITTLE_ENDIAN);
  }

  String name() {
    return name;
  }

  Kind kind() {
    return kind;
  }

  byte[] bytes() {
    return bytes;
  }

  long base() {
    return base;
  }

  long end() {
    return base + bytes.length;
  }

  int alignment() {
    return alignment;
  }

  /** Who has touched which bytes; null if races are not looked for. */
  @Nullable AccessHistory history() {
    return history;
  }

  void startHistory() {
    history = new AccessHistory(this);
  }

  /** What the host program allows; null if that is anything. */
  @Nullable BufferRules rules() {
    return rules;
  }

  void setRules(BufferRules rules) {
    this.rules = rules;
  }

  boolean isReleased() {
    return released;
  }

  void release() {
    released = true;
  }

  void noteWrite(int offset, int size) {
    boolean[] marks = written;
    Arrays.fill(marks != null ? marks : startMarks(), offset, offset + size, true);
  }

  private synchronized boolean[] startMarks() {
    boolean[] marks = written;
    if (marks == null) {
      marks = new boolean[bytes.length];
      written = marks;
    }
    return marks;
  }

  /** How many bytes have been written, and hold neither poison nor undefined bits alone. */
  long definedWrites() {
    boolean[] marks = written;
    long count = 0;
    for (int offset = 0; marks != null && offset < marks.length; offset++) {
      if (marks[offset]) {
        Doubt doubt = doubtOfByte(offset);
        boolean isBlank =
            doubt instanceof Doubt.Poisoned
                || (doubt instanceof OpenBits open
                    && open.reason().isUndefined()
                    && (open.mask() & 0xff) == 0xff);
        count += isBlank ? 0 : 1;
      }
    }
    return count;
  }

  /** Makes every byte uninitialized. */
  void forget() {
    Arrays.fill(bytes, (byte) 0);
    Arrays.fill(allDoubts(), OpenBits.NEVER_WRITTEN);
  }

  long read(int offset, int size) {
    return read(bytes, offset, size);
  }

  static long read(byte[] bytes, int offset, int size) {
    return switch (size) {
      case 1 -> Byte.toUnsignedLong(bytes[offset]);
      case 2 -> Short.toUnsignedLong((short) SHORTS.get(bytes, offset));
      case 4 -> Integer.toUnsignedLong((int) INTS.get(bytes, offset));
      case 8 -> (long) LONGS.get(bytes, offset);
      default -> read(bytes, offset, 1) | read(bytes, offset + 1, size - 1) << 8;
    };
  }

  /** Writes up to eight bytes. */
  void write(int offset, int size, long value, @Nullable Doubt doubt) {
    switch (size) {
      case 4 -> INTS.set(bytes, offset, (int) value);
      case 8 -> LONGS.set(bytes, offset, value);
      default -> {
        for (int i = 0; i < size; i++) {
          bytes[offset + i] = (byte) (value >> (8 * i));
        }
      }
    }
    setDoubt(offset, size, doubt);
  }

  void setDoubt(int offset, int size, @Nullable Doubt doubt) {
    if (doubt == null) {
      @Nullable Doubt[] known = doubts;
      for (int i = 0; known != null && i < size; i++) {
        known[offset + i] = null;
      }
      return;
    }
    @Nullable Doubt[] all = allDoubts();
    for (int i = 0; i < size; i++) {
      all[offset + i] =
          switch (doubt) {
            case OpenBits open ->
                open.mask() == -1 ? open : open.withMask(open.mask() >>> (8 * i) & 0xff);
            case FloatRange _ -> i == 0 ? doubt : Continuation.OF_FLOAT;
            case Memory _ -> i == 0 ? doubt : Continuation.OF_POINTER;
            default -> doubt;
          };
    }
  }

  @Nullable Doubt doubtOfByte(int offset) {
    @Nullable Doubt[] known = doubts;
    return known == null ? null : known[offset];
  }

  /** The doubt of the value that {@code load} reads from up to eight bytes. */
  @Nullable Doubt doubt(int offset, int size, Instruction load) {
    @Nullable Doubt[] known = doubts;
    if (known == null) {
      return null;
    }
    // A loop this short costs more than its body, so words go without one.
    boolean exact =
        size == 4
            ? isExactWord(known, offset)
            : size == 8
                ? isExactWord(known, offset) && isExactWord(known, offset + 4)
                : size <= 2 && known[offset] == null && known[offset + size - 1] == null;
    return exact ? null : assemble(offset, size, load);
  }

  private static boolean isExactWord(@Nullable Doubt[] known, int at) {
    return known[at] == null
        && known[at + 1] == null
        && known[at + 2] == null
        && known[at + 3] == null;
  }

  /**
   * How many bytes the float or pointer has that starts at {@code offset}, as far as it is whole.
   */
  int extent(int offset) {
    Doubt rest =
        doubtOfByte(offset) instanceof Memory ? Continuation.OF_POINTER : Continuation.OF_FLOAT;
    int size = 1;
    while (size < 8 && offset + size < bytes.length && rest.equals(doubtOfByte(offset + size))) {
      size++;
    }
    return size;
  }

  boolean isNeverWritten(int offset, int size) {
    for (int i = 0; i < size; i++) {
      if (!(doubtOfByte(offset + i) instanceof OpenBits open
          && open.reason() == Latitude.NEVER_WRITTEN)) {
        return false;
      }
    }
    return true;
  }

  /** Whether every byte is exact for sure. */
  boolean isExact() {
    return doubts == null;
  }

  /** Copies bytes with their doubts. The two ranges may overlap. */
  void copyFrom(Memory source, int from, int to, int size) {
    System.arraycopy(source.bytes, from, bytes, to, size);
    @Nullable Doubt[] theirs = source.doubts;
    if (theirs != null) {
      System.arraycopy(theirs, from, allDoubts(), to, size);
    } else {
      setDoubt(to, size, null);
    }
  }

  private @Nullable Doubt assemble(int offset, int size, Instruction load) {
    Doubt first = doubtOfByte(offset);
    boolean whole =
        (first instanceof Memory && size >= 4)
            || (first instanceof FloatRange range && range.format().bits() == 8 * size);
    if (whole && extent(offset) == size) {
      return first;
    }
    if (isNeverWritten(offset, size)) {
      return OpenBits.unwritten(load, name);
    }
    Doubt cause = null;
    long mask = 0;
    for (int i = 0; i < size; i++) {
      Doubt doubt = doubtOfByte(offset + i);
      cause = Doubt.mix(cause, doubt);
      mask |= (Doubt.maskOf(doubt) & 0xff) << (8 * i);
    }
    // A value that is only partly uninitialized is most likely a struct with its padding.
    boolean padded = cause instanceof OpenBits open && open.reason() == Latitude.NEVER_WRITTEN;
    return Doubt.restrict(padded ? OpenBits.UNDEF : cause, mask);
  }

  private @Nullable Doubt[] allDoubts() {
    @Nullable Doubt[] known = doubts;
    if (known == null) {
      synchronized (this) {
        known = doubts;
        if (known == null) {
          known = new Doubt[bytes.length];
          doubts = known;
        }
      }
    }
    return known;
  }
}
