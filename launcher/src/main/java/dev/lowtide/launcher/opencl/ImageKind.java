package dev.lowtide.launcher.opencl;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.LongStream;

/** The kinds of image, in the order of their numbers. The length of an array is its last side. */
enum ImageKind {
  IMAGE2D(2, false),
  IMAGE3D(3, false),
  IMAGE2D_ARRAY(2, true),
  IMAGE1D(1, false),
  IMAGE1D_ARRAY(1, true),
  IMAGE1D_BUFFER(1, false);

  private static final int FIRST = 0x10F1;

  final int dimensions;
  final boolean isArray;

  ImageKind(int dimensions, boolean isArray) {
    this.dimensions = dimensions;
    this.isArray = isArray;
  }

  static Optional<ImageKind> of(int number) {
    return Call.constant(ImageKind.class, FIRST, number);
  }

  int number() {
    return FIRST + List.of(values()).indexOf(this);
  }

  /** As OpenCL C spells it. */
  String typeName() {
    return name().toLowerCase(Locale.ROOT) + "_t";
  }

  boolean hasSlices() {
    return isArray || dimensions == 3;
  }

  /** The sides, as an origin counts them. */
  Triple sides(long width, long height, long depth, long layers) {
    long last = isArray ? layers : 1;
    return switch (dimensions) {
      case 1 -> new Triple(width, last, 1);
      case 2 -> new Triple(width, height, last);
      default -> new Triple(width, height, depth);
    };
  }

  Triple largest() {
    int side =
        switch (this) {
          case IMAGE3D -> Gpu.LONGEST_IMAGE_STACK;
          case IMAGE1D_BUFFER -> Gpu.LONGEST_BUFFER_IMAGE;
          default -> Gpu.LONGEST_IMAGE_SIDE;
        };
    return sides(side, side, side, Gpu.LONGEST_IMAGE_STACK);
  }

  /** Those of the sides that this kind has. */
  int[] used(Triple sides) {
    return LongStream.of(sides.x(), sides.y(), sides.z())
        .limit(dimensions + (isArray ? 1 : 0))
        .mapToInt(Math::toIntExact)
        .toArray();
  }

  /** The least slice pitch for a region. A slice of a 1-D array is one row. */
  long sliceBytes(Triple region, long rowPitch) {
    return this == IMAGE1D_ARRAY ? rowPitch : Call.times(region.y(), rowPitch);
  }

  /** The layout of a region, whose x is in bytes, from address 0. */
  Box layout(Triple region, long rowPitch, long slicePitch) {
    return this == IMAGE1D_ARRAY
        ? new Box(null, 0, region, slicePitch, Call.times(region.y(), slicePitch))
        : new Box(null, 0, region, rowPitch, slicePitch);
  }
}
