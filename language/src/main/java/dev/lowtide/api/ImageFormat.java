package dev.lowtide.api;

import dev.lowtide.launch.ImageShape;
import java.util.List;
import java.util.stream.Stream;

/**
 * The format of an image's pixels, by the numbers of OpenCL's {@code cl_image_format}. The methods
 * throw {@link IllegalArgumentException} for a format that is not {@link #supported}.
 *
 * @param order of the channels, such as {@code CL_RGBA}
 * @param dataType of each channel, such as {@code CL_UNORM_INT8}
 */
public record ImageFormat(int order, int dataType) {
  /** Returns the formats that kernels can read and write. */
  public static List<ImageFormat> supported() {
    return Stream.of(ImageShape.Order.values())
        .flatMap(
            order ->
                Stream.of(ImageShape.ChannelType.values())
                    .filter(order::takes)
                    .map(type -> new ImageFormat(order.number, type.number)))
        .toList();
  }

  /** Returns the size of one pixel in bytes. */
  public int pixelBytes() {
    return channelOrder().channels() * channelType().scalar.size();
  }

  /**
   * Returns the pixel that a kernel's write of a colour stores.
   *
   * @param colour red, green, blue and alpha: integers for a format of integers, and else the bits
   *     of floats
   */
  public byte[] pixel(int[] colour) {
    byte[] pixel = new byte[pixelBytes()];
    int size = channelType().scalar.size();
    for (int i = 0; i < pixel.length; i++) {
      long channel = channelType().store(colour[channelOrder().component(i / size)]);
      pixel[i] = (byte) (channel >> (8 * (i % size)));
    }
    return pixel;
  }

  ImageShape.Order channelOrder() {
    return ImageShape.Order.of(order)
        .filter(known -> known.takes(channelType()))
        .orElseThrow(this::unsupported);
  }

  ImageShape.ChannelType channelType() {
    return ImageShape.ChannelType.of(dataType).orElseThrow(this::unsupported);
  }

  private IllegalArgumentException unsupported() {
    return new IllegalArgumentException(this + " is not supported");
  }
}
