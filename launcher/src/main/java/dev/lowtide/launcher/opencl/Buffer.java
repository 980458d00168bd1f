package dev.lowtide.launcher.opencl;

import dev.lowtide.api.DeviceBuffer;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A buffer or a sub-buffer. */
final class Buffer extends Memory {
  private static final int TYPE = 0x10F0;
  private static final int REGION = 0x1220;

  /** What a device buffer needs. */
  private static final int LEAST_ALIGNMENT = 8;

  /** Null if the bytes are the client's, at an address where a kernel cannot use them. */
  private final @Nullable DeviceBuffer resident;

  private Buffer(
      Context context, MemoryFlags flags, Storage storage, @Nullable DeviceBuffer resident) {
    super(context, flags, storage, storage.bytes, null);
    this.resident = resident;
  }

  private Buffer(Buffer parent, MemoryFlags flags, long origin, long size) {
    super(parent.context, flags, parent.storage, parent.bytes.asSlice(origin, size), parent);
    this.resident = parent.resident == null ? null : parent.resident.slice(origin, size);
  }

  static long create(Call call) {
    Context context = Context.of(call);
    Platform platform = call.platform;
    MemoryFlags flags = MemoryFlags.of(call);
    long size = call.size("size");
    long limit = platform.gpu.largestAllocation();
    Status.INVALID_BUFFER_SIZE.unless(
        size > 0 && size <= limit,
        "size is {}, not from 1 to {}",
        Long.toUnsignedString(call.word("size")),
        limit);
    long host = flags.hostPointer(call, size);
    if (flags.usesHostMemory()) {
      MemorySegment bytes = Host.MEMORY.asSlice(host, size);
      DeviceBuffer resident = host % LEAST_ALIGNMENT == 0 ? platform.memory.wrap(bytes) : null;
      return new Buffer(context, flags, new Storage(bytes, false), resident).publish();
    }
    DeviceBuffer resident = allocating(() -> platform.memory.allocate(size));
    if (host != 0) {
      resident.segment().copyFrom(Host.MEMORY.asSlice(host, size));
    }
    var storage = new Storage(resident.segment(), host == 0 && platform.settings.checks());
    return new Buffer(context, flags, storage, resident).publish();
  }

  static long createPart(Call call) {
    Buffer parent = call.object("buffer", HandleType.BUFFER);
    Status.INVALID_MEM_OBJECT.unless(parent.parent == null, "buffer is a sub-buffer itself");
    MemoryFlags flags = MemoryFlags.of(call).within(parent.flags);
    Status.INVALID_VALUE.unless(
        call.integer("buffer_create_type") == REGION,
        "buffer_create_type is not CL_BUFFER_CREATE_TYPE_REGION");
    long region = call.pointer("buffer_create_info");
    long origin = Call.asSize(Host.word(region, 0));
    long size = Call.asSize(Host.word(region, 1));
    Status.INVALID_BUFFER_SIZE.unless(size > 0, "buffer_create_info has the size 0");
    parent.requireRange("buffer_create_info", origin, size);
    Status.MISALIGNED_SUB_BUFFER_OFFSET.unless(
        origin % Gpu.ALIGNMENT == 0,
        "buffer_create_info has the origin {}, which is no multiple of {}",
        origin,
        Gpu.ALIGNMENT);
    return new Buffer(parent, flags, origin, size).publish();
  }

  /** Fails unless the bytes that the arguments {@code names} mean are inside this buffer. */
  void requireRange(String names, long offset, long size) {
    Status.INVALID_VALUE.unless(
        offset + size <= bytes.byteSize(),
        "{}: {} bytes from offset {} do not fit in a buffer of {}",
        names,
        size,
        offset,
        bytes.byteSize());
  }

  /** The bytes that two arguments give the offset and the size of. */
  Box range(Call call, String offset, String size) {
    Status.INVALID_VALUE.unless(call.size(size) > 0, "{} is 0", size);
    requireRange(offset + " and " + size, call.size(offset), call.size(size));
    return Box.dense(
        storage, bytes.address() + call.size(offset), new Triple(call.size(size), 1, 1));
  }

  @Override
  int type() {
    return TYPE;
  }

  @Override
  DeviceBuffer lend() {
    return resident != null ? resident : allocating(() -> platform.memory.copyOf(bytes));
  }

  @Override
  void takeBack(DeviceBuffer lent, boolean mayHaveChanged) {
    if (resident == null) {
      if (mayHaveChanged) {
        bytes.copyFrom(lent.segment());
      }
      lent.close();
    }
  }

  @Override
  DeviceBuffer restricted(DeviceBuffer lent) {
    return lent.restricted(
        flags.kernelReads(),
        flags.kernelWrites(),
        storage.unwritten(bytes.address(), bytes.byteSize()));
  }

  @Override
  void free() {
    if (resident != null) {
      resident.close();
    }
  }
}
