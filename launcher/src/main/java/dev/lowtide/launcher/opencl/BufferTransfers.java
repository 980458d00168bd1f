package dev.lowtide.launcher.opencl;

import java.util.List;

/** The commands that read, write, copy and fill buffers. */
final class BufferTransfers {
  private static final int LARGEST_PATTERN = 128;

  private BufferTransfers() {}

  static void read(Call call) {
    withHost(call, Command.Type.READ_BUFFER, true);
  }

  static void write(Call call) {
    withHost(call, Command.Type.WRITE_BUFFER, false);
  }

  private static void withHost(Call call, Command.Type type, boolean reads) {
    Queue queue = Queue.of(call);
    Buffer buffer = queue.memory(call, "buffer", HandleType.BUFFER);
    Box own = buffer.range(call, "offset", "size");
    Box hosts = own.at(null, call.data("ptr", own.span(), Status.INVALID_VALUE));
    buffer.flags.requireHostAccess("buffer", reads, !reads);
    queue.enqueue(
        call, type, List.of(buffer), reads ? () -> own.copyTo(hosts) : () -> hosts.copyTo(own));
  }

  static void readRectangle(Call call) {
    rectangleWithHost(call, Command.Type.READ_BUFFER_RECT, true);
  }

  static void writeRectangle(Call call) {
    rectangleWithHost(call, Command.Type.WRITE_BUFFER_RECT, false);
  }

  private static void rectangleWithHost(Call call, Command.Type type, boolean reads) {
    Queue queue = Queue.of(call);
    Buffer buffer = queue.memory(call, "buffer", HandleType.BUFFER);
    Box own = rectangle(call, "buffer", buffer);
    Box offsets = rectangle(call, "host");
    long start = call.data("ptr", offsets.address() + offsets.span(), Status.INVALID_VALUE);
    Box hosts = offsets.at(null, start + offsets.address());
    buffer.flags.requireHostAccess("buffer", reads, !reads);
    queue.enqueue(
        call, type, List.of(buffer), reads ? () -> own.copyTo(hosts) : () -> hosts.copyTo(own));
  }

  static void copy(Call call) {
    Queue queue = Queue.of(call);
    Buffer source = queue.memory(call, "src_buffer", HandleType.BUFFER);
    Buffer target = queue.memory(call, "dst_buffer", HandleType.BUFFER);
    Box from = source.range(call, "src_offset", "size");
    Box to = target.range(call, "dst_offset", "size");
    enqueueCopy(call, Command.Type.COPY_BUFFER, List.of(source, target), from, to);
  }

  static void copyRectangle(Call call) {
    Queue queue = Queue.of(call);
    Buffer source = queue.memory(call, "src_buffer", HandleType.BUFFER);
    Buffer target = queue.memory(call, "dst_buffer", HandleType.BUFFER);
    Box from = rectangle(call, "src", source);
    Box to = rectangle(call, "dst", target);
    Status.INVALID_VALUE.unless(
        !source.equals(target)
            || from.rowPitch() == to.rowPitch()
            || from.slicePitch() == to.slicePitch(),
        "src_buffer is dst_buffer, but both their row pitches and their slice pitches differ");
    enqueueCopy(call, Command.Type.COPY_BUFFER_RECT, List.of(source, target), from, to);
  }

  static void enqueueCopy(Call call, Command.Type type, List<Memory> used, Box from, Box to) {
    Status.MEM_COPY_OVERLAP.unless(
        !from.overlaps(to), "the regions of {} and {} overlap", call.name(1), call.name(2));
    Queue.of(call).enqueue(call, type, used, () -> from.copyTo(to));
  }

  private static Box rectangle(Call call, String side, Buffer buffer) {
    Box offsets = rectangle(call, side);
    buffer.requireRange(side + "_origin and region", offsets.address(), offsets.span());
    return offsets.at(buffer.storage, buffer.bytes.address() + offsets.address());
  }

  /**
   * The region, with the origin and pitches whose names start with {@code side}, from address 0.
   */
  private static Box rectangle(Call call, String side) {
    Triple origin = Triple.of(call, side + "_origin");
    Triple region = Triple.region(call);
    long rowPitch = pitch(call, side + "_row_pitch", region.x());
    long slicePitch = pitch(call, side + "_slice_pitch", Call.times(region.y(), rowPitch));
    return new Box(null, 0, region, rowPitch, slicePitch).part(origin, region);
  }

  /** An argument that is 0 for the least that it can be. */
  static long pitch(Call call, String name, long least) {
    long pitch = call.size(name);
    Status.INVALID_VALUE.unless(
        pitch == 0 || pitch >= least, "{} is {}, but region needs {}", name, pitch, least);
    return Math.max(pitch, least);
  }

  static void fill(Call call) {
    Queue queue = Queue.of(call);
    Buffer buffer = queue.memory(call, "buffer", HandleType.BUFFER);
    long length = call.size("pattern_size");
    long offset = call.size("offset");
    long size = call.size("size");
    Status.INVALID_VALUE.unless(
        Long.bitCount(length) == 1 && length <= LARGEST_PATTERN,
        "pattern_size is {}, not a power of two up to {}",
        length,
        LARGEST_PATTERN);
    Status.INVALID_VALUE.unless(
        offset % length == 0 && size % length == 0,
        "offset is {} and size {}, but both must be multiples of pattern_size",
        offset,
        size);
    buffer.requireRange("offset and size", offset, size);
    byte[] pattern = Host.bytes(call.pointer("pattern"), length);
    Box box = Box.dense(buffer.storage, buffer.bytes.address() + offset, new Triple(size, 1, 1));
    queue.enqueue(call, Command.Type.FILL_BUFFER, List.of(buffer), () -> box.fill(pattern));
  }
}
