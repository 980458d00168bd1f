package dev.lowtide.api;

import dev.lowtide.base.Gpu;

/** A family of GPUs. */
public enum Target {
  /** Southern Islands, as on Tahiti. */
  SI(Gpu.SI),
  /** Evergreen with five ALU slots, as on Cypress. */
  R600(Gpu.R600);

  final Gpu gpu;

  Target(Gpu gpu) {
    this.gpu = gpu;
  }

  static Target of(Gpu gpu) {
    return gpu == Gpu.SI ? SI : R600;
  }

  /** Returns {@code si} or {@code r600}. */
  public String id() {
    return gpu.id();
  }

  /** Returns the name of the chip that is modelled. */
  public String chip() {
    return gpu.chip().toString();
  }
}
