package dev.lowtide.launcher.opencl;

import dev.lowtide.api.DeviceBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A buffer or an image. The host always works on {@link #bytes} itself. So does a kernel where it
 * can, and else it gets a copy for the time of its launch.
 */
abstract sealed class Memory extends Resource permits Buffer, Image {
  private static final long MIGRATION_FLAGS = 3;

  private enum Query {
    TYPE,
    FLAGS,
    SIZE,
    HOST_PTR,
    MAP_COUNT,
    REFERENCE_COUNT,
    CONTEXT,
    ASSOCIATED_MEMOBJECT,
    OFFSET
  }

  final Context context;
  final MemoryFlags flags;
  final Storage storage;

  /** This object's part of the storage. */
  final MemorySegment bytes;

  /** The buffer whose memory this shares, if any. */
  final @Nullable Buffer parent;

  /** The maps that have been enqueued, and whose unmaps have not. */
  private final List<Storage.Window> maps = new ArrayList<>();

  private final List<Runnable> destructors = new ArrayList<>();

  Memory(
      Context context,
      MemoryFlags flags,
      Storage storage,
      MemorySegment bytes,
      @Nullable Buffer parent) {
    super(context.platform, parent == null ? context : parent);
    this.context = context;
    this.flags = flags;
    this.storage = storage;
    this.bytes = bytes;
    this.parent = parent;
  }

  /** Its {@code cl_mem_object_type}. */
  abstract int type();

  /** The object as a kernel takes it. Each call needs one of {@link #takeBack}. */
  abstract DeviceBuffer lend();

  abstract void takeBack(DeviceBuffer lent, boolean mayHaveChanged);

  /** What was {@linkplain #lend lent}, with the limits that a check holds the kernel to. */
  abstract DeviceBuffer restricted(DeviceBuffer lent);

  /** Frees the device's memory. */
  abstract void free();

  static DeviceBuffer allocating(Supplier<DeviceBuffer> allocation) {
    try {
      return allocation.get();
    } catch (IllegalArgumentException e) {
      throw Status.MEM_OBJECT_ALLOCATION_FAILURE.because("{}", String.valueOf(e.getMessage()));
    }
  }

  /** Whether the bytes are the client's own. */
  final boolean isHosts() {
    return flags.usesHostMemory();
  }

  final synchronized void addMap(Storage.Window window) {
    maps.add(window);
  }

  /** Ends the latest map that gave this address. */
  final synchronized Storage.Window removeMap(long address) {
    for (int i = maps.size() - 1; i >= 0; i--) {
      if (maps.get(i).start() == address) {
        return maps.remove(i);
      }
    }
    throw Status.INVALID_VALUE.because(
        "mapped_ptr is not from a map of memobj, or is unmapped already");
  }

  private synchronized int mapCount() {
    return maps.size();
  }

  static void info(Call call) {
    Memory memory = call.object("memobj", HandleType.MEMORY);
    call.answer(
        switch (call.query(Query.class, 0x1100)) {
          case TYPE -> Answer.ints(memory.type());
          case FLAGS -> Answer.words(memory.flags.bits());
          case SIZE -> Answer.words(memory.bytes.byteSize());
          case HOST_PTR -> Answer.words(memory.isHosts() ? memory.bytes.address() : 0);
          case MAP_COUNT -> Answer.ints(memory.mapCount());
          case REFERENCE_COUNT -> Answer.ints(memory.referenceCount());
          case CONTEXT -> Answer.handle(memory.context);
          case ASSOCIATED_MEMOBJECT -> Answer.handle(memory.parent);
          case OFFSET ->
              Answer.words(
                  memory.parent == null
                      ? 0
                      : memory.bytes.address() - memory.parent.bytes.address());
        });
  }

  static void addDestructor(Call call) {
    Memory memory = call.object("memobj", HandleType.MEMORY);
    long function = call.pointer("pfn_notify");
    long userData = call.word("user_data");
    synchronized (memory) {
      memory.destructors.addFirst(() -> Host.invoke(function, memory.handle(), userData, 0, 0));
    }
  }

  /** There is nowhere to move to, so this only takes its place in the queue. */
  static void migrate(Call call) {
    Queue queue = Queue.of(call);
    List<Long> handles = call.list("num_mem_objects", "mem_objects", Status.INVALID_VALUE);
    Status.INVALID_VALUE.unless(!handles.isEmpty(), "mem_objects is NULL");
    for (int i = 0; i < handles.size(); i++) {
      String name = "mem_objects[" + i + "]";
      queue.context.requireSame(
          HandleType.MEMORY.find(call.platform, name, handles.get(i)).context, name);
    }
    Status.INVALID_VALUE.unless(
        (call.word("flags") & ~MIGRATION_FLAGS) == 0, "flags has unknown bits");
    queue.enqueue(call, Command.Type.MIGRATE_MEM_OBJECTS, List.of(), Command.Work.NONE);
  }

  @Override
  final synchronized void destroy() {
    maps.forEach(storage::close);
    destructors.forEach(platform.callbacks::post);
    free();
  }
}
