package dev.lowtide.api;

import dev.lowtide.launch.ImageShape;
import dev.lowtide.run.device.DeviceMemory;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Owns memory off the heap that outlives a launch. Its buffers suit any program, target and
 * executor, and threads may share it.
 *
 * <pre>{@code
 * try (Device device = Device.open()) {
 *   DeviceBuffer y = device.copyOf(new float[] {1, 1, 1, 1});
 *   program.launcher("saxpy").global(4).run(y, new float[] {1, 2, 3, 4}, 2f, 4);
 *   float[] sums = y.read(new float[4]);
 * }
 * }</pre>
 *
 * <p>Each method throws {@link IllegalArgumentException} for a size over 2,047 MiB or one that
 * there is no room for, and {@link IllegalStateException} once the device is closed.
 */
public final class Device implements AutoCloseable {
  private final Set<DeviceMemory> open = new HashSet<>();
  private boolean isClosed;

  private Device() {}

  /** Returns a device with no buffers. */
  public static Device open() {
    return new Device();
  }

  /** Returns a buffer of so many zero bytes. */
  public DeviceBuffer allocate(long bytes) {
    return keep(() -> DeviceMemory.owned(bytes));
  }

  /**
   * Returns a buffer that a kernel takes as an image. It starts with a header, which must stay as
   * it is, and ends with the pixels, row by row and all zero.
   *
   * @param type that of OpenCL C, such as {@code image2d_array_t}
   * @param sizes one for each dimension, and then the length of an array
   */
  public DeviceBuffer allocateImage(String type, ImageFormat format, int... sizes) {
    ImageShape.Kind kind =
        ImageShape.Kind.ofType(type)
            .filter(known -> sizes.length == known.dimensions + (known.isArray() ? 1 : 0))
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "there is no " + type + " with " + sizes.length + " sizes"));
    var shape =
        new ImageShape(
            kind,
            format.channelOrder(),
            format.channelType(),
            sizes[0],
            kind.dimensions > 1 ? sizes[1] : 1,
            kind.dimensions > 2 ? sizes[2] : 1,
            kind.isArray() ? sizes[kind.dimensions] : 1);
    if (!shape.fits()) {
      throw new IllegalArgumentException(
          "an image cannot have the sizes " + Arrays.toString(sizes));
    }
    DeviceBuffer image = allocate((long) ImageShape.HEADER_BYTES + shape.pixelBytes());
    image.write(shape.header());
    return image;
  }

  /**
   * Returns a buffer with a copy of an array of primitives, a buffer of NIO or a {@link
   * MemorySegment}.
   */
  public DeviceBuffer copyOf(Object source) {
    DeviceBuffer buffer =
        allocate(DeviceBuffer.checking("the source", () -> DeviceBuffer.arrayOf(source).size()));
    buffer.write(source);
    return buffer;
  }

  /**
   * Returns a buffer that is the caller's own memory, with no copy. The caller frees that memory,
   * but not while a kernel is running on it.
   *
   * @param memory off the heap, writable, open to all threads and aligned to 8 bytes
   */
  public DeviceBuffer wrap(MemorySegment memory) {
    return keep(() -> DeviceMemory.borrowed(memory));
  }

  private synchronized DeviceBuffer keep(Supplier<DeviceMemory> maker) {
    if (isClosed) {
      throw new IllegalStateException("the device has been closed");
    }
    DeviceMemory memory = DeviceBuffer.checking("the buffer", maker);
    open.add(memory);
    return new DeviceBuffer(memory, () -> free(memory));
  }

  private synchronized void free(DeviceMemory memory) {
    open.remove(memory);
    memory.close();
  }

  /** Closes every buffer that is still open. */
  @Override
  public synchronized void close() {
    isClosed = true;
    List.copyOf(open).forEach(this::free);
  }
}
