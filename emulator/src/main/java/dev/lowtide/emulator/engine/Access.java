package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.memory.ByteArraySupport;
import dev.lowtide.emulator.GpuFault;
import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.memory.Region;

/**
 * One instruction's way of touching memory, with every check. The common case is a lookup and two
 * comparisons.
 */
public final class Access {
  private static final ByteArraySupport BYTES = ByteArraySupport.littleEndian();

  final Space space;

  /** In bytes: 1, 2, or a whole number of dwords. */
  final int size;

  final int alignment;
  private final Site site;

  /** Compiled code leaves the slow path out until it has been needed. */
  @CompilationFinal private boolean hasBeenIrregular;

  public Access(Space space, int size, int alignment, Site site) {
    this.space = space;
    this.size = size;
    this.alignment = alignment;
    this.site = site;
  }

  /**
   * Dword {@code part} of the bytes at an address, or all of them zero-extended if they are fewer.
   */
  public int read(Wave wave, int lane, long address, int part) {
    return read(wave, wave.memory.find(space, address), lane, address, part);
  }

  int read(Wave wave, Region region, int lane, long address, int part) {
    long offset = offset(region, address);
    if (fits(region, offset)) {
      return get(region.bytes(), offset + 4L * part);
    }
    expectIrregular();
    return readIrregular(wave, region, lane, address, part);
  }

  public void write(Wave wave, int lane, long address, int part, int value) {
    write(wave, wave.memory.find(space, address), lane, address, part, value);
  }

  void write(Wave wave, Region region, int lane, long address, int part, int value) {
    long offset = offset(region, address);
    if (fits(region, offset) && (space == Space.LOCAL || region.isWritable())) {
      put(region.bytes(), offset + 4L * part, value);
    } else {
      expectIrregular();
      writeIrregular(wave, region, lane, address, part, value);
    }
  }

  /** Changes four or eight bytes atomically, and returns what they held. */
  @TruffleBoundary
  public long update(
      Wave wave, int lane, long address, AtomicOperation operation, long first, long second) {
    Region region = wave.memory.find(space, address);
    long offset = address - region.base();
    if (!fits(region, offset) || !region.isWritable()) {
      complain(wave, region, lane, address, "atomic update");
      return 0;
    }
    byte[] bytes = region.bytes();
    while (true) {
      long old =
          size == 8 ? BYTES.getLongVolatile(bytes, offset) : BYTES.getIntVolatile(bytes, offset);
      long value = operation.apply(old, first, second, size);
      long seen =
          size == 8
              ? BYTES.compareAndExchangeLong(bytes, offset, old, value)
              : BYTES.compareAndExchangeInt(bytes, offset, (int) old, (int) value);
      if (seen == old) {
        return old;
      }
    }
  }

  private long offset(Region region, long address) {
    return space == Space.LOCAL ? address : address - region.base();
  }

  private boolean fits(Region region, long offset) {
    return (offset & (alignment - 1)) == 0 && BYTES.inBounds(region.bytes(), offset, size);
  }

  private int get(byte[] bytes, long offset) {
    return size >= 4
        ? BYTES.getInt(bytes, offset)
        : size == 2 ? BYTES.getShort(bytes, offset) & 0xffff : BYTES.getByte(bytes, offset) & 0xff;
  }

  private void put(byte[] bytes, long offset, int value) {
    if (size >= 4) {
      BYTES.putInt(bytes, offset, value);
    } else if (size == 2) {
      BYTES.putShort(bytes, offset, (short) value);
    } else {
      BYTES.putByte(bytes, offset, (byte) value);
    }
  }

  private void expectIrregular() {
    if (!hasBeenIrregular) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      hasBeenIrregular = true;
    }
  }

  /** Compilers widen an aligned load, so one that starts inside a region may run past its end. */
  @TruffleBoundary
  private int readIrregular(Wave wave, Region region, int lane, long address, int part) {
    byte[] bytes = region.bytes();
    long offset = address - region.base();
    boolean widened =
        offset >= 0 && offset < bytes.length && offset % Integer.highestOneBit(2 * size - 1) == 0;
    if (!widened) {
      complain(wave, region, lane, address, "read");
    }
    long start = (offset & -alignment) + 4L * part;
    int value = 0;
    for (int i = 0; i < Math.min(size, 4); i++) {
      if (start + i >= 0 && start + i < bytes.length) {
        value |= (bytes[(int) start + i] & 0xff) << (8 * i);
      }
    }
    return value;
  }

  /**
   * What a lenient launch lets through is what a card would do: it drops the address's low bits.
   */
  @TruffleBoundary
  private void writeIrregular(
      Wave wave, Region region, int lane, long address, int part, int value) {
    complain(wave, region, lane, address, "write");
    long start = ((address - region.base()) & -alignment) + 4L * part;
    for (int i = 0; i < Math.min(size, 4); i++) {
      if (region.isWritable() && start + i >= 0 && start + i < region.bytes().length) {
        region.bytes()[(int) start + i] = (byte) (value >> (8 * i));
      }
    }
  }

  private void complain(Wave wave, Region region, int lane, long address, String verb) {
    long offset = address - region.base();
    String access = "%s of %d byte%s at ".formatted(verb, size, size == 1 ? "" : "s");
    String place = access + "offset %d of %s".formatted(offset, region.name());
    GpuFault.Kind kind = GpuFault.Kind.OUT_OF_BOUNDS;
    String detail;
    if (space.isGlobal() && !space.paging().isNear(region, address)) {
      detail = "out-of-bounds " + access + "address 0x%x, which is in no buffer".formatted(address);
    } else if (!BYTES.inBounds(region.bytes(), offset, size)) {
      detail = "out-of-bounds " + place + ", which has " + region.bytes().length + " bytes";
    } else if (offset % alignment != 0) {
      kind = GpuFault.Kind.ILLEGAL_CODE;
      detail = "misaligned " + place + ": the hardware needs a multiple of " + alignment;
    } else {
      detail = place + ", which is read-only";
    }
    wave.supervisor.badAccess(kind, wave, lane, site, detail);
  }
}
