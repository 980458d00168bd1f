package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Computation;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The code that {@link LaneLoop} copies. */
final class LaneLoopTemplate extends LaneLoop {
  static final LaneLoop SHARED = new LaneLoopTemplate();

  /** The computation of a copy. The original has none, and runs whichever it is given. */
  private static final @Nullable Computation OWN = classData();

  private static @Nullable Computation classData() {
    try {
      return MethodHandles.classData(
          MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, Computation.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a class may read its own data", e);
    }
  }

  @Override
  void narrow(Computation given, long exec, int mode, int[] result, int[] a, int[] b, int[] c) {
    Computation.Narrow function = (Computation.Narrow) (OWN != null ? OWN : given);
    if (exec == -1) {
      for (int i = 0; i < Wave.LANES; i++) {
        result[i] = function.apply(a[i], b[i], c[i], mode);
      }
      return;
    }
    for (long left = exec; left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      result[i] = function.apply(a[i], b[i], c[i], mode);
    }
  }

  @Override
  void wide(
      Computation given,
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
      int[] flag) {
    Computation.Wide function = (Computation.Wide) (OWN != null ? OWN : given);
    for (long left = exec; left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      long result =
          function.apply(
              Bits.join(aLow[i], aHigh[i]),
              Bits.join(bLow[i], bHigh[i]),
              Bits.join(cLow[i], cHigh[i]),
              flag[i],
              mode);
      low[i] = (int) result;
      high[i] = Bits.high(result);
    }
  }
}
