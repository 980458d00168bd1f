package dev.lowtide.launcher.opencl;

import dev.lowtide.api.DeviceBuffer;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/**
 * An image. A kernel needs a header before the pixels, so one whose pixels are the client's or a
 * buffer's is copied for each launch.
 */
final class Image extends Memory {
  private enum Query {
    FORMAT,
    ELEMENT_SIZE,
    ROW_PITCH,
    SLICE_PITCH,
    WIDTH,
    HEIGHT,
    DEPTH,
    ARRAY_SIZE,
    BUFFER,
    NUM_MIP_LEVELS,
    NUM_SAMPLES
  }

  /** With the pitches of {@link #bytes}. */
  final ImageDescription description;

  private final DeviceBuffer resident;

  private Image(
      Context context,
      MemoryFlags flags,
      Storage storage,
      MemorySegment bytes,
      ImageDescription description,
      DeviceBuffer resident) {
    super(context, flags, storage, bytes, description.buffer());
    this.description = description;
    this.resident = resident;
  }

  static long create(Call call) {
    Context context = Context.of(call);
    return create(call, context, MemoryFlags.of(call), ImageDescription.of(call, context));
  }

  static long createAsOfOld(Call call) {
    return create(call, Context.of(call), MemoryFlags.of(call), ImageDescription.ofArguments(call));
  }

  private static long create(
      Call call, Context context, MemoryFlags given, ImageDescription wanted) {
    Buffer buffer = wanted.buffer();
    MemoryFlags flags = buffer == null ? given : given.within(buffer.flags);
    long size = wanted.layout().span();
    long host = given.hostPointer(call, size);
    ImageKind kind = wanted.kind();
    DeviceBuffer resident =
        allocating(
            () ->
                call.platform.memory.allocateImage(
                    kind.typeName(), wanted.format(), kind.used(wanted.sides())));
    if (buffer != null) {
      return new Image(
              context,
              flags,
              buffer.storage,
              buffer.bytes.asSlice(0, size),
              wanted.dense(),
              resident)
          .publish();
    } else if (flags.usesHostMemory()) {
      MemorySegment bytes = Host.MEMORY.asSlice(host, size);
      return new Image(context, flags, new Storage(bytes, false), bytes, wanted, resident)
          .publish();
    }
    MemorySegment bytes =
        resident.segment().asSlice(resident.size() - wanted.dense().layout().span());
    var storage = new Storage(bytes, host == 0 && call.platform.settings.checks());
    var image = new Image(context, flags, storage, bytes, wanted.dense(), resident);
    if (host != 0) {
      wanted.layout().at(null, host).copyTo(image.pixels());
    }
    return image.publish();
  }

  static void imageInfo(Call call) {
    Image image = call.object("image", HandleType.IMAGE);
    ImageDescription own = image.description;
    ImageKind kind = own.kind();
    call.answer(
        switch (call.query(Query.class, 0x1110)) {
          case FORMAT -> Answer.ints(own.format().order(), own.format().dataType());
          case ELEMENT_SIZE -> Answer.words(own.format().pixelBytes());
          case ROW_PITCH -> Answer.words(own.rowPitch());
          case SLICE_PITCH -> Answer.words(image.slicePitch());
          case WIDTH -> Answer.words(own.sides().x());
          case HEIGHT -> Answer.words(kind.dimensions > 1 ? own.sides().y() : 0);
          case DEPTH -> Answer.words(kind.dimensions > 2 ? own.sides().z() : 0);
          case ARRAY_SIZE ->
              Answer.words(kind.isArray ? kind.used(own.sides())[kind.dimensions] : 0);
          case BUFFER -> Answer.handle(image.parent);
          case NUM_MIP_LEVELS, NUM_SAMPLES -> Answer.ints(0);
        });
  }

  /** As the client is told it. */
  long slicePitch() {
    return description.kind().hasSlices() ? description.slicePitch() : 0;
  }

  private Box pixels() {
    return description.layout().at(storage, bytes.address());
  }

  /** The pixels that the call's {@code region} and an origin mean. */
  Box region(Call call, String originName) {
    Triple origin = Triple.of(call, originName);
    Triple region = Triple.region(call);
    Triple sides = description.sides();
    Status.INVALID_VALUE.unless(
        origin.x() + region.x() <= sides.x()
            && origin.y() + region.y() <= sides.y()
            && origin.z() + region.z() <= sides.z(),
        "{} and region: {} from {} does not fit in an image of {}",
        originName,
        region,
        origin,
        sides);
    int size = description.format().pixelBytes();
    return pixels().part(origin.inBytes(size), region.inBytes(size));
  }

  @Override
  int type() {
    return description.kind().number();
  }

  private boolean isCopiedForKernels() {
    return parent != null || isHosts();
  }

  private long headerBytes() {
    return resident.size() - description.dense().layout().span();
  }

  private Box residentPixels() {
    return description.dense().layout().at(null, resident.segment().address() + headerBytes());
  }

  @Override
  DeviceBuffer lend() {
    if (isCopiedForKernels()) {
      pixels().copyTo(residentPixels());
    }
    return resident;
  }

  @Override
  void takeBack(DeviceBuffer lent, boolean mayHaveChanged) {
    if (isCopiedForKernels() && mayHaveChanged) {
      residentPixels().copyTo(pixels());
    }
  }

  /** The kernel's own declaration limits its access, and it must be able to read the header. */
  @Override
  DeviceBuffer restricted(DeviceBuffer lent) {
    var unwritten = new BitSet();
    Storage.addShifted(
        storage.unwritten(bytes.address(), bytes.byteSize()), (int) headerBytes(), unwritten);
    return lent.restricted(true, true, unwritten);
  }

  @Override
  void free() {
    resident.close();
  }
}
