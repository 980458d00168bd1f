package dev.lowtide.launcher.opencl;

import java.util.List;
import java.util.stream.IntStream;

/** The commands that read, write, copy and fill images. */
final class ImageTransfers {
  private ImageTransfers() {}

  static void read(Call call) {
    withHost(call, Command.Type.READ_IMAGE, true);
  }

  static void write(Call call) {
    withHost(call, Command.Type.WRITE_IMAGE, false);
  }

  private static void withHost(Call call, Command.Type type, boolean reads) {
    Queue queue = Queue.of(call);
    Image image = queue.memory(call, "image", HandleType.IMAGE);
    ImageKind kind = image.description.kind();
    Box own = image.region(call, "origin");
    long rowPitch = BufferTransfers.pitch(call, "row_pitch", own.size().x());
    long slicePitch =
        BufferTransfers.pitch(call, "slice_pitch", kind.sliceBytes(own.size(), rowPitch));
    Status.INVALID_VALUE.unless(
        kind.hasSlices() || call.size("slice_pitch") == 0,
        "slice_pitch is not 0, but image has no slices");
    Box layout = kind.layout(own.size(), rowPitch, slicePitch);
    Box hosts = layout.at(null, call.data("ptr", layout.span(), Status.INVALID_VALUE));
    image.flags.requireHostAccess("image", reads, !reads);
    queue.enqueue(
        call, type, List.of(image), reads ? () -> own.copyTo(hosts) : () -> hosts.copyTo(own));
  }

  static void copy(Call call) {
    Queue queue = Queue.of(call);
    Image source = queue.memory(call, "src_image", HandleType.IMAGE);
    Image target = queue.memory(call, "dst_image", HandleType.IMAGE);
    Status.IMAGE_FORMAT_MISMATCH.unless(
        source.description.format().equals(target.description.format()),
        "src_image and dst_image have different formats");
    BufferTransfers.enqueueCopy(
        call,
        Command.Type.COPY_IMAGE,
        List.of(source, target),
        source.region(call, "src_origin"),
        target.region(call, "dst_origin"));
  }

  static void toBuffer(Call call) {
    Queue queue = Queue.of(call);
    Image source = queue.memory(call, "src_image", HandleType.IMAGE);
    Buffer target = queue.memory(call, "dst_buffer", HandleType.BUFFER);
    Box from = source.region(call, "src_origin");
    Box to = packed(call, source, from, target, "dst_offset");
    BufferTransfers.enqueueCopy(
        call, Command.Type.COPY_IMAGE_TO_BUFFER, List.of(source, target), from, to);
  }

  static void fromBuffer(Call call) {
    Queue queue = Queue.of(call);
    Buffer source = queue.memory(call, "src_buffer", HandleType.BUFFER);
    Image target = queue.memory(call, "dst_image", HandleType.IMAGE);
    Box to = target.region(call, "dst_origin");
    Box from = packed(call, target, to, source, "src_offset");
    BufferTransfers.enqueueCopy(
        call, Command.Type.COPY_BUFFER_TO_IMAGE, List.of(source, target), from, to);
  }

  /** The place in a buffer that holds some pixels of an image, without gaps. */
  private static Box packed(Call call, Image image, Box pixels, Buffer buffer, String offset) {
    Status.INVALID_MEM_OBJECT.unless(
        !buffer.equals(image.parent), "the image was made from that buffer");
    Box box = Box.dense(buffer.storage, buffer.bytes.address() + call.size(offset), pixels.size());
    buffer.requireRange(offset + " and region", call.size(offset), box.span());
    return box;
  }

  static void fill(Call call) {
    Queue queue = Queue.of(call);
    Image image = queue.memory(call, "image", HandleType.IMAGE);
    long colour = call.pointer("fill_color");
    Box box = image.region(call, "origin");
    byte[] pixel =
        image
            .description
            .format()
            .pixel(IntStream.range(0, 4).map(i -> Host.integer(colour, i)).toArray());
    queue.enqueue(call, Command.Type.FILL_IMAGE, List.of(image), () -> box.fill(pixel));
  }
}
