package dev.lowtide.emulator.simd;

import com.oracle.truffle.api.Truffle;

/** Whether the Vector API can be used. */
public final class Simd {
  private Simd() {}

  private static boolean isPresent() {
    return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
  }

  /**
   * Whether it pays: only Graal makes vector code of it here, and only for a processor with wide
   * registers. Within its default limits Graal would stop inlining the API part of the way through
   * a segment, and leave code that boxes every vector.
   */
  public static boolean isFast() {
    return isPresent()
        && "0".equals(System.getProperty("jdk.graal.MethodInlineBailoutLimit"))
        && Truffle.getRuntime().getName().contains("Graal")
        && Vectors.isNative();
  }
}
