package dev.lowtide.launcher.opencl;

import java.util.List;

/** The commands that map and unmap. A map gives the object's own bytes, so nothing is copied. */
final class Mappings {
  private static final long READ = 1;
  private static final long WRITE = 2;
  private static final long WRITE_INVALIDATE_REGION = 4;

  private Mappings() {}

  static long mapBuffer(Call call) {
    Buffer buffer = Queue.of(call).memory(call, "buffer", HandleType.BUFFER);
    return map(call, Command.Type.MAP_BUFFER, buffer, buffer.range(call, "offset", "size"));
  }

  static long mapImage(Call call) {
    Image image = Queue.of(call).memory(call, "image", HandleType.IMAGE);
    Box box = image.region(call, "origin");
    call.pointer("image_row_pitch");
    if (image.description.kind().hasSlices()) {
      call.pointer("image_slice_pitch");
    }
    call.setWord("image_row_pitch", image.description.rowPitch());
    call.setWord("image_slice_pitch", image.slicePitch());
    return map(call, Command.Type.MAP_IMAGE, image, box);
  }

  private static long map(Call call, Command.Type type, Memory memory, Box box) {
    long flags = call.word("map_flags");
    Status.INVALID_VALUE.unless(
        (flags & ~(READ | WRITE)) == 0 || flags == WRITE_INVALIDATE_REGION,
        "map_flags is {}, which has unknown bits, or CL_MAP_WRITE_INVALIDATE_REGION and more",
        Host.hex(flags));
    boolean writes = (flags & (WRITE | WRITE_INVALIDATE_REGION)) != 0;
    memory.flags.requireHostAccess(call.name(1), (flags & READ) != 0, writes);
    // With no flag at all, programs both read and write.
    var window = new Storage.Window(box.address(), box.address() + box.span(), flags != READ);
    Queue.of(call)
        .enqueue(
            call,
            type,
            List.of(memory),
            () -> {
              memory.storage.open(window);
              if (window.isForWriting()) {
                box.noteWrite();
              }
            });
    memory.addMap(window);
    return box.address();
  }

  static void unmap(Call call) {
    Queue queue = Queue.of(call);
    Memory memory = queue.memory(call, "memobj", HandleType.MEMORY);
    Storage.Window window = memory.removeMap(call.word("mapped_ptr"));
    try {
      queue.enqueue(
          call, Command.Type.UNMAP_MEM_OBJECT, List.of(memory), () -> memory.storage.close(window));
    } catch (CallFailure e) {
      memory.addMap(window);
      throw e;
    }
  }
}
