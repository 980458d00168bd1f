package dev.lowtide.launch;

/** One number for each of a grid's three dimensions. */
public record Size3(int x, int y, int z) {
  public static final Size3 ZERO = new Size3(0, 0, 0);

  public int get(int dimension) {
    return dimension == 0 ? x : dimension == 1 ? y : z;
  }

  public long product() {
    return (long) x * y * z;
  }
}
