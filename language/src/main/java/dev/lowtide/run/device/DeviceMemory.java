package dev.lowtide.run.device;

import dev.lowtide.launch.BufferUse;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** Bytes off the heap, which outlive a launch and which kernels change in place. */
public final class DeviceMemory {
  /** What the emulator's widest atomic needs. */
  public static final int LEAST_ALIGNMENT = 8;

  /** That of OpenCL's largest type, so that a host program can keep any type in a buffer. */
  private static final int ALIGNMENT = 128;

  /** It never runs, so only memory that is open to all threads is open to it. */
  private static final Thread STRANGER = Thread.ofVirtual().unstarted(() -> {});

  private final MemorySegment segment;
  private final Lease lease;
  private final BufferUse use;

  private DeviceMemory(MemorySegment segment, Lease lease) {
    this(segment, lease, BufferUse.ANY);
  }

  private DeviceMemory(MemorySegment segment, Lease lease, BufferUse use) {
    this.use = use;
    this.segment = segment;
    this.lease = lease;
  }

  /** Zeros, which stay until {@link #close}. */
  public static DeviceMemory owned(long size) {
    Arena arena = Arena.ofShared();
    return new DeviceMemory(allocate(arena, size), new Lease(arena::close));
  }

  /** Zeros, which stay as long as something refers to them. */
  public static DeviceMemory collected(long size) {
    return new DeviceMemory(allocate(Arena.ofAuto(), size), new Lease(() -> {}));
  }

  /** The caller's own memory, which the caller frees. */
  public static DeviceMemory borrowed(MemorySegment segment) {
    CallerArray.checkedSize(segment.byteSize());
    if (!segment.isNative()) {
      throw new Refusal("must be off the heap");
    } else if (segment.isReadOnly()) {
      throw new Refusal("is read-only");
    } else if (!segment.isAccessibleBy(STRANGER)) {
      throw new Refusal("is confined to one thread, but kernels run on many");
    } else if (segment.address() % LEAST_ALIGNMENT != 0) {
      throw new Refusal("must start at a multiple of " + LEAST_ALIGNMENT + " bytes");
    }
    return new DeviceMemory(segment, new Lease(() -> {}));
  }

  private static MemorySegment allocate(Arena arena, long size) {
    if (size < 0) {
      throw new Refusal("cannot have " + size + " bytes");
    }
    try {
      return arena.allocate(CallerArray.checkedSize(size), ALIGNMENT);
    } catch (OutOfMemoryError e) {
      throw new Refusal("needs " + size + " bytes, and there is no room for them");
    }
  }

  /** A part that shares these bytes, and is closed with them. */
  public DeviceMemory slice(long offset, long size) {
    if (offset < 0 || size < 0 || offset > size() - size) {
      throw new Refusal("of " + size + " bytes at " + offset + " does not fit in " + size());
    } else if (offset % LEAST_ALIGNMENT != 0) {
      throw new Refusal("must start at a multiple of " + LEAST_ALIGNMENT + " bytes");
    }
    return new DeviceMemory(segment.asSlice(offset, size), lease);
  }

  /** The same bytes, of which a check allows only some use. */
  public DeviceMemory restrictedTo(BufferUse allowed) {
    return new DeviceMemory(segment, lease, allowed);
  }

  BufferUse use() {
    return use;
  }

  public MemorySegment segment() {
    return segment;
  }

  public int size() {
    return (int) segment.byteSize();
  }

  public boolean isClosed() {
    return lease.isClosed() || !segment.scope().isAlive();
  }

  /** Launches that are running keep the memory until they end. */
  public void close() {
    lease.close();
  }

  /** Fills a caller's array from the start of this memory. */
  public void readInto(CallerArray array) {
    withStart(array.size(), array::copyFrom);
  }

  /** Overwrites the start of this memory with a caller's array. */
  public void writeFrom(CallerArray array) {
    withStart(array.size(), array::copyTo);
  }

  private void withStart(int bytes, Consumer<MemorySegment> job) {
    if (bytes > size()) {
      throw new Refusal("has " + bytes + " bytes, and the device's buffer only " + size());
    }
    lease.acquire();
    try {
      job.accept(segment.asSlice(0, bytes));
    } finally {
      lease.release();
    }
  }

  Lease lease() {
    return lease;
  }

  boolean isSameAs(DeviceMemory other) {
    return segment.address() == other.segment.address() && size() == other.size();
  }
}
