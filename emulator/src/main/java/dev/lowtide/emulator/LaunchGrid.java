package dev.lowtide.emulator;

/** The work-items of a launch. The local size divides the global one; unused dimensions are 1. */
public record LaunchGrid(int dimensions, Xyz global, Xyz local, Xyz offset) {
  /** One number for each dimension. */
  public record Xyz(int x, int y, int z) {
    public int get(int dimension) {
      return dimension == 0 ? x : dimension == 1 ? y : z;
    }

    public long product() {
      return (long) x * y * z;
    }
  }

  /** A one-dimensional grid with no offset. */
  public static LaunchGrid linear(int global, int local) {
    return new LaunchGrid(1, new Xyz(global, 1, 1), new Xyz(local, 1, 1), new Xyz(0, 0, 0));
  }

  /** The number of work-groups in each dimension. */
  public Xyz groups() {
    return new Xyz(global.x() / local.x(), global.y() / local.y(), global.z() / local.z());
  }
}
