package dev.lowtide.launcher.opencl;

import dev.lowtide.api.ImageFormat;
import org.jspecify.annotations.Nullable;

/**
 * What a call that makes an image says of it, once that is checked.
 *
 * @param sides in pixels, as an origin counts them
 * @param rowPitch of the client's or the buffer's memory, as is {@code slicePitch}
 * @param buffer that of a 1-D image which is made from one
 */
record ImageDescription(
    ImageKind kind,
    ImageFormat format,
    Triple sides,
    long rowPitch,
    long slicePitch,
    @Nullable Buffer buffer) {
  private static final Status WRONG = Status.INVALID_IMAGE_DESCRIPTOR;

  /** Reads the argument {@code image_desc}. */
  static ImageDescription of(Call call, Context context) {
    ImageFormat format = ImageFormats.of(call);
    long fields = call.optional("image_desc");
    WRONG.unless(fields != 0, "image_desc is NULL");
    ImageKind kind =
        ImageKind.of(Host.integer(fields, 0))
            .orElseThrow(() -> WRONG.because("image_desc has no type of image"));
    long[] words = new long[9];
    for (int i = 1; i < words.length; i++) {
      words[i] = Call.asSize(Host.word(fields, i));
    }
    WRONG.unless(words[7] == 0, "image_desc has mip levels or samples");
    Buffer buffer = null;
    if (kind == ImageKind.IMAGE1D_BUFFER) {
      buffer =
          HandleType.BUFFER.failingWith(WRONG).find(call.platform, "image_desc's buffer", words[8]);
      context.requireSame(buffer.context, "image_desc's buffer");
    } else {
      WRONG.unless(
          words[8] == 0, "image_desc has a buffer, which only a 1-D image can be made from");
    }
    Triple sides = kind.sides(words[1], words[2], words[3], words[4]);
    return new ImageDescription(kind, format, sides, words[5], words[6], buffer)
        .checked(call, WRONG);
  }

  /** Reads the arguments of {@code clCreateImage2D} or {@code clCreateImage3D}. */
  static ImageDescription ofArguments(Call call) {
    ImageFormat format = ImageFormats.of(call);
    boolean is3d = call.has("image_depth");
    long depth = is3d ? call.size("image_depth") : 1;
    Status.INVALID_IMAGE_SIZE.unless(!is3d || depth > 1, "image_depth is {}, not 2 or more", depth);
    return new ImageDescription(
            is3d ? ImageKind.IMAGE3D : ImageKind.IMAGE2D,
            format,
            new Triple(call.size("image_width"), call.size("image_height"), depth),
            call.size("image_row_pitch"),
            is3d ? call.size("image_slice_pitch") : 0,
            null)
        .checked(call, Status.INVALID_IMAGE_SIZE);
  }

  /** The same with no pitch left at 0. */
  private ImageDescription checked(Call call, Status wrong) {
    Triple most = kind.largest();
    wrong.unless(
        sides.x() > 0 && sides.y() > 0 && sides.z() > 0,
        "the image's size is {}, which has a 0",
        sides);
    Status.INVALID_IMAGE_SIZE.unless(
        sides.x() <= most.x() && sides.y() <= most.y() && sides.z() <= most.z(),
        "the image's size is {}, and the largest is {}",
        sides,
        most);
    Box dense = Box.dense(null, 0, sides.inBytes(format.pixelBytes()));
    long limit = call.platform.gpu.largestAllocation();
    Status.MEM_OBJECT_ALLOCATION_FAILURE.unless(
        dense.span() <= limit, "the image has {} bytes, and the limit is {}", dense.span(), limit);
    long slicesGiven = kind.hasSlices() ? slicePitch : 0;
    wrong.unless(
        call.word("host_ptr") != 0 || buffer != null || (rowPitch == 0 && slicesGiven == 0),
        "host_ptr is NULL, but a pitch is not 0");
    long rows = rowPitch == 0 ? dense.rowPitch() : rowPitch;
    wrong.unless(
        rows >= dense.rowPitch() && rows % format.pixelBytes() == 0,
        "image_row_pitch is {}, but must be whole pixels and at least {}",
        rows,
        dense.rowPitch());
    long least = kind.sliceBytes(sides, rows);
    long slices = slicesGiven == 0 ? least : slicesGiven;
    wrong.unless(
        slices >= least && slices % rows == 0,
        "image_slice_pitch is {}, but must be whole rows and at least {}",
        slices,
        least);
    wrong.unless(
        buffer == null || dense.span() <= buffer.bytes.byteSize(),
        "the image is larger than its buffer");
    return new ImageDescription(kind, format, sides, rows, slices, buffer);
  }

  /** The same without gaps. */
  ImageDescription dense() {
    long rows = sides.x() * format.pixelBytes();
    return new ImageDescription(kind, format, sides, rows, kind.sliceBytes(sides, rows), buffer);
  }

  /** All the pixels, from address 0. */
  Box layout() {
    return kind.layout(sides.inBytes(format.pixelBytes()), rowPitch, slicePitch);
  }
}
