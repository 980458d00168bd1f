package dev.lowtide.emulator.simd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.r600.exec.R600Twins;
import dev.lowtide.emulator.si.exec.SiTwins;
import dev.lowtide.emulator.si.isa.IntegerOpcode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import org.junit.jupiter.api.Test;

/** Every twin gives what its original gives, bit for bit. */
class TwinsTest {
  private static final int[] EDGES = {
    0,
    1,
    2,
    31,
    32,
    33,
    63,
    64,
    0x7fffff,
    0x800000,
    0xffffff,
    0x3effffff,
    0x3f000000,
    0x3f800000,
    0x3fc00000,
    0x40200000,
    0x4affffff,
    0x4b000000,
    0x4effffff,
    0x4f000000,
    0x4f7fffff,
    0x4f800000,
    0x7f7fffff,
    0x7f800000,
    0x7f800001,
    0x7fc00000,
    0x7fffffff
  };

  private final Random random = new Random(1);

  @Test
  void si() {
    check(
        SiTwins.table(),
        Set.of(
            IntegerOpcode.V_LSHL_B64.operation().value(),
            IntegerOpcode.V_LSHR_B64.operation().value(),
            IntegerOpcode.V_ASHR_I64.operation().value()),
        List.of(
            0,
            Mode.SINGLE_DENORMALS_IN,
            Mode.SINGLE_DENORMALS_OUT,
            Mode.SINGLE_DENORMALS_IN | Mode.SINGLE_DENORMALS_OUT));
  }

  @Test
  void r600() {
    check(R600Twins.table(), Set.of(), List.of(0));
  }

  private void check(
      Map<Computation, Twin> table, Set<Computation> withHighHalf, List<Integer> modes) {
    assertTrue(table.size() > 50);
    for (int round = 0; round < 400; round++) {
      int mode = modes.get(round % modes.size());
      int[] a = operands();
      int[] b = operands();
      int[] c = round % 3 == 0 ? a : operands();
      int[] d = round % 6 == 0 ? b : operands();
      table.forEach(
          (original, twin) -> {
            IntVector low =
                twin.apply(
                    Vectors.load(a, 0),
                    Vectors.load(b, 0),
                    Vectors.load(c, 0),
                    Vectors.load(d, 0),
                    mode);
            IntVector high =
                twin.high(
                    Vectors.load(a, 0), Vectors.load(b, 0), Vectors.load(c, 0), Vectors.load(d, 0));
            for (int i = 0; i < Vectors.WIDTH; i++) {
              long expected =
                  original instanceof Computation.Narrow narrow
                      ? narrow.apply(a[i], b[i], c[i], mode)
                      : ((Computation.Wide) original)
                          .apply(Bits.join(a[i], b[i]), Bits.join(c[i], d[i]), 0, 0, mode);
              int lane = i;
              Supplier<String> operands =
                  () ->
                      "%x %x %x %x in mode %x".formatted(a[lane], b[lane], c[lane], d[lane], mode);
              assertEquals((int) expected, low.lane(i), operands);
              if (withHighHalf.contains(original)) {
                assertEquals(Bits.high(expected), high.lane(i), operands);
              }
            }
          });
    }
  }

  private int[] operands() {
    return IntStream.generate(
            () ->
                random.nextInt(3) == 0
                    ? random.nextInt()
                    : EDGES[random.nextInt(EDGES.length)] ^ random.nextInt(2) << 31)
        .limit(Vectors.WIDTH)
        .toArray();
  }
}
