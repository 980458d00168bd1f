package dev.lowtide.launcher.opencl;

import dev.lowtide.api.ImageFormat;
import java.util.List;
import java.util.Set;

/** Which formats OpenCL has, and which of those the device supports. */
final class ImageFormats {
  private static final List<ImageFormat> SUPPORTED = ImageFormat.supported();

  private static final int FIRST_TYPE = 0x10D0;
  private static final int LAST_TYPE = 0x10DE;

  /** CL_RGB and CL_RGBx, which take the packed types and no others. */
  private static final Set<Integer> PACKED_ORDERS = Set.of(0x10B4, 0x10BC);

  private static final Set<Integer> PACKED_TYPES = Set.of(0x10D4, 0x10D5, 0x10D6);

  /** CL_Rx and CL_RGx. */
  private static final Set<Integer> PADDED_ORDERS = Set.of(0x10BA, 0x10BB);

  private ImageFormats() {}

  /** Reads the argument {@code image_format}. */
  static ImageFormat of(Call call) {
    long address = call.optional("image_format");
    Status.INVALID_IMAGE_FORMAT_DESCRIPTOR.unless(address != 0, "image_format is NULL");
    var format = new ImageFormat(Host.integer(address, 0), Host.integer(address, 1));
    if (SUPPORTED.contains(format)) {
      return format;
    }
    String named =
        "image_format has the order "
            + Host.hex(format.order())
            + " and the type "
            + Host.hex(format.dataType());
    throw exists(format.order(), format.dataType())
        ? Status.IMAGE_FORMAT_NOT_SUPPORTED.because("{}, which the device does not support", named)
        : Status.INVALID_IMAGE_FORMAT_DESCRIPTOR.because("{}, which is no format", named);
  }

  /** Whether OpenCL has a format that is not supported. */
  private static boolean exists(int order, int type) {
    return PACKED_TYPES.contains(type)
        ? PACKED_ORDERS.contains(order)
        : PADDED_ORDERS.contains(order) && type >= FIRST_TYPE && type <= LAST_TYPE;
  }

  static void list(Call call) {
    Context.of(call);
    MemoryFlags flags = MemoryFlags.of(call);
    ImageKind kind =
        ImageKind.of(call.integer("image_type"))
            .orElseThrow(() -> Status.INVALID_VALUE.because("image_type is no type of image"));
    long array = call.optional("image_formats");
    long room = call.count("num_entries");
    Status.INVALID_VALUE.unless(
        array == 0 || room > 0, "num_entries is 0, but image_formats is not NULL");
    boolean isUnusable =
        kind == ImageKind.IMAGE3D && !flags.kernelReads() && !call.platform.gpu.isSi();
    List<ImageFormat> formats = isUnusable ? List.of() : SUPPORTED;
    for (int i = 0; array != 0 && i < Math.min(room, formats.size()); i++) {
      Host.setInteger(array, 2L * i, formats.get(i).order());
      Host.setInteger(array, 2L * i + 1, formats.get(i).dataType());
    }
    call.setInteger("num_image_formats", formats.size());
  }
}
