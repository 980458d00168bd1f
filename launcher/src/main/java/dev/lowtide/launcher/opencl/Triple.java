package dev.lowtide.launcher.opencl;

/** An origin or a region. */
record Triple(long x, long y, long z) {
  /** Reads an argument that points to three sizes. */
  static Triple of(Call call, String name) {
    long array = call.pointer(name);
    return new Triple(
        Call.asSize(Host.word(array, 0)),
        Call.asSize(Host.word(array, 1)),
        Call.asSize(Host.word(array, 2)));
  }

  /** Reads the argument {@code region}, which must not be empty. */
  static Triple region(Call call) {
    Triple region = of(call, "region");
    Status.INVALID_VALUE.unless(
        region.x > 0 && region.y > 0 && region.z > 0, "region is {}, which has a 0", region);
    return region;
  }

  /** The same with x in bytes, and no longer in elements of this size. */
  Triple inBytes(int elementBytes) {
    return new Triple(Call.times(x, elementBytes), y, z);
  }

  @Override
  public String toString() {
    return "(" + x + ", " + y + ", " + z + ")";
  }
}
