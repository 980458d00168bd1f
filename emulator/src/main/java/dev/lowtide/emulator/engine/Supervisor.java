package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.GpuFault;

/**
 * Whoever runs a wave: it knows the wave's place in the launch, and what to do about its mistakes.
 */
public interface Supervisor {
  /** A fault that names the kernel, the lane's work-item and the instruction. */
  GpuFault fault(GpuFault.Kind kind, Wave wave, int lane, Site site, String detail);

  /** Throws that fault, unless the launch is lenient. */
  void badAccess(GpuFault.Kind kind, Wave wave, int lane, Site site, String detail);

  /** Hears of a relative register past the declared ones. */
  default void wildRegister(Wave wave, Site site, String detail) {
    badAccess(GpuFault.Kind.OUT_OF_BOUNDS, wave, wave.firstLane(), site, detail);
  }

  /** Hears of an instruction that starts, in an observed routine. */
  void observe(Wave wave, Site site);

  /** Hears of bytes moved, in an observed routine. */
  void count(String traffic, int bytes);
}
