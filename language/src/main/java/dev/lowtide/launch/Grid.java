package dev.lowtide.launch;

/** The work-items of a launch. The local size divides the global one; unused dimensions are 1. */
public record Grid(int dimensions, Size3 global, Size3 local, Size3 offset) {
  /** The number of work-groups in each dimension. */
  public Size3 groups() {
    return new Size3(global.x() / local.x(), global.y() / local.y(), global.z() / local.z());
  }
}
