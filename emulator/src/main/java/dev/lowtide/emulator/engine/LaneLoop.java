package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.arithmetic.Computation;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The interpreter's loop over lanes. One loop for all computations would make a virtual call in
 * each lane, so a hot computation gets a copy of {@link LaneLoopTemplate} in which it is a
 * constant. HotSpot then inlines and vectorizes it.
 */
abstract class LaneLoop {

  private static final Map<Computation, LaneLoop> DEDICATED = new ConcurrentHashMap<>();

  abstract void narrow(
      Computation function, long exec, int mode, int[] result, int[] a, int[] b, int[] c);

  abstract void wide(
      Computation function,
      long exec,
      int mode,
      int[] low,
      int[] high,
      int[] aLow,
      int[] aHigh,
      int[] bLow,
      int[] bHigh,
      int[] cLow,
      int[] cHigh,
      int[] flag);

  static LaneLoop dedicatedTo(Computation function) {
    return DEDICATED.computeIfAbsent(function, LaneLoop::copyTemplate);
  }

  private static LaneLoop copyTemplate(Computation function) {
    try (InputStream template = LaneLoop.class.getResourceAsStream("LaneLoopTemplate.class")) {
      if (template == null) {
        return LaneLoopTemplate.SHARED;
      }
      Class<?> copy =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(template.readAllBytes(), function, true)
              .lookupClass();
      return copy.asSubclass(LaneLoop.class).getDeclaredConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("cannot copy the lane loop", e);
    }
  }
}
