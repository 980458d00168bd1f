package dev.lowtide.api;

import dev.lowtide.launch.BufferUse;
import dev.lowtide.run.device.ByteOrders;
import dev.lowtide.run.device.CallerArray;
import dev.lowtide.run.device.DeviceMemory;
import dev.lowtide.run.device.JavaMemory;
import dev.lowtide.run.device.Refusal;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.function.Supplier;

/**
 * Little-endian bytes on a {@link Device}, which kernels change in place. So a kernel that faults
 * may leave some of its results in them.
 *
 * <p>A {@code ByteBuffer} in Java's default order is copied as it is, with a warning to the {@link
 * System.Logger} {@code dev.lowtide}.
 *
 * <p>Once it is closed, using it throws {@link IllegalStateException}.
 */
public final class DeviceBuffer implements AutoCloseable {
  final DeviceMemory memory;
  private final Runnable free;
  private boolean hasWarned;

  DeviceBuffer(DeviceMemory memory, Runnable free) {
    this.memory = memory;
    this.free = free;
  }

  /** Returns the size in bytes. */
  public long size() {
    return memory.size();
  }

  /**
   * Fills an array of primitives, a buffer of NIO or a {@link MemorySegment} from the start of this
   * buffer, and returns it.
   *
   * @throws IllegalArgumentException if it is larger than this buffer, read-only, or no such thing
   */
  public <T> T read(T target) {
    DeviceMemory source = open();
    return checking(
        "the target",
        () -> {
          source.readInto(arrayOf(target));
          warnOfByteOrder("what a device buffer is read into", target);
          return target;
        });
  }

  /**
   * Copies an array of primitives, a buffer of NIO or a {@link MemorySegment} to the start of this
   * buffer.
   *
   * @throws IllegalArgumentException if it is larger than this buffer, or no such thing
   */
  public void write(Object source) {
    DeviceMemory target = open();
    checking(
        "the source",
        () -> {
          target.writeFrom(arrayOf(source));
          warnOfByteOrder("what a device buffer is filled from", source);
          return source;
        });
  }

  /**
   * Returns a part of this buffer, with no copy. It is closed with this buffer, and its own {@link
   * #close} does nothing.
   *
   * @param offset in bytes, a multiple of 8
   * @throws IllegalArgumentException if the part does not lie within this buffer
   */
  public DeviceBuffer slice(long offset, long bytes) {
    DeviceMemory whole = open();
    return new DeviceBuffer(checking("a slice", () -> whole.slice(offset, bytes)), () -> {});
  }

  /**
   * Returns this buffer with limits, which a check of a {@linkplain Launcher#capture captured}
   * launch holds the kernel to. Like a {@link #slice}, it is no copy.
   *
   * @param unwritten the bytes that hold no value yet, so that it is a fault to use them
   */
  public DeviceBuffer restricted(boolean mayRead, boolean mayWrite, BitSet unwritten) {
    var use = new BufferUse(mayRead, mayWrite, unwritten.get(0, (int) size()));
    return new DeviceBuffer(open().restrictedTo(use), () -> {});
  }

  /** Returns the memory itself, to read and write between launches. */
  public MemorySegment segment() {
    return open().segment();
  }

  /** Frees the memory, once the launches that are running on it have ended. */
  @Override
  public void close() {
    free.run();
  }

  private void warnOfByteOrder(String subject, Object value) {
    if (ByteOrders.isBig(value) && !hasWarned) {
      hasWarned = true;
      warn(ByteOrders.warning(subject));
    }
  }

  /** For calls whose result has no room for a warning. */
  static void warn(String message) {
    System.getLogger("dev.lowtide").log(System.Logger.Level.WARNING, message);
  }

  private DeviceMemory open() {
    if (memory.isClosed()) {
      throw new IllegalStateException("the buffer has been closed");
    }
    return memory;
  }

  static CallerArray arrayOf(Object value) {
    return JavaMemory.of(value)
        .orElseThrow(
            () ->
                new Refusal(
                    "must be an array of numbers, a buffer or a memory segment, not "
                        + JavaValues.INSTANCE.describe(value)));
  }

  static <T> T checking(String subject, Supplier<T> job) {
    try {
      return job.get();
    } catch (Refusal e) {
      throw new IllegalArgumentException(e.about(subject).getMessage(), e);
    }
  }
}
