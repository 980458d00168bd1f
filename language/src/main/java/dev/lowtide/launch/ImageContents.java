package dev.lowtide.launch;

import dev.lowtide.base.SourceLocation;
import java.util.Arrays;

/** The buffer that a kernel gets for an image: its header, and then its pixels. */
public record ImageContents(ImageShape shape, Contents pixels) implements Contents {
  /** An image as an argument. Its pixels are written as {@code type}, which has their size. */
  public static ArgumentSpec argument(
      ImageShape shape, ArrayType type, Contents pixels, SourceLocation location) {
    int length = type.length() + ImageShape.HEADER_BYTES / type.elementSize();
    return new ArgumentSpec(
        ArgumentSpec.Kind.BUFFER,
        new ArrayType(type.scalar(), type.lanes(), length),
        new ImageContents(shape, pixels),
        location);
  }

  @Override
  public byte[] toBytes(ArrayType type) {
    byte[] bytes = Arrays.copyOf(shape.header(), type.size());
    byte[] values = pixels.toBytes(type.without(headerBytes()));
    System.arraycopy(values, 0, bytes, headerBytes(), values.length);
    return bytes;
  }

  @Override
  public int headerBytes() {
    return ImageShape.HEADER_BYTES;
  }

  @Override
  public Contents zeroed() {
    return new ImageContents(shape, ZEROS);
  }
}
