package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.arithmetic.Bits;
import java.util.List;

/**
 * Updates four or eight bytes atomically in each lane, lowest lane first, and gives what they held.
 */
final class AtomicStep extends MemoryStep {
  private final AtomicOperation operation;

  AtomicStep(
      Access access,
      Address address,
      AtomicOperation operation,
      Pair first,
      Pair second,
      Pair result) {
    super(
        access,
        address,
        List.of(first.low(), first.high(), second.low(), second.high()),
        result.halves());
    this.operation = operation;
  }

  @Override
  boolean writesMemory() {
    return true;
  }

  @Override
  void execute(Wave wave) {
    long base = base(wave);
    long enabled = enabledLanes(wave);
    for (long left = wave.exec(); left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      long old =
          (enabled >> i & 1) == 0
              ? 0
              : update(
                  wave, i, base + pair(wave, i, 2), pair(wave, i, DATA), pair(wave, i, DATA + 2));
      wave.rows[outputs[0].value()][i] = (int) old;
      wave.rows[outputs[1].value()][i] = Bits.high(old);
    }
  }

  @Override
  void execute(Lane lane) {
    long address = address(lane);
    boolean enabled = in[ENABLED].read(lane) != 0;
    long first = Bits.join(in[DATA].read(lane), in[DATA + 1].read(lane));
    long second = Bits.join(in[DATA + 2].read(lane), in[DATA + 3].read(lane));
    long old = enabled ? update(lane.wave(), lane.number(), address, first, second) : 0;
    out[0].write(lane, (int) old);
    out[1].write(lane, Bits.high(old));
  }

  private long pair(Wave wave, int lane, int input) {
    return Bits.join(inputs[input].read(wave, lane), inputs[input + 1].read(wave, lane));
  }

  private long update(Wave wave, int lane, long address, long first, long second) {
    boolean wide = access.size == 8;
    return access.update(
        wave, lane, address, operation, wide ? first : (int) first, wide ? second : (int) second);
  }
}
