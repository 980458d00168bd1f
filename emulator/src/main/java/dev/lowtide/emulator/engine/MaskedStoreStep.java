package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.arithmetic.Bits;
import java.util.List;

/**
 * Clears some bits of a dword in each lane and sets others. Only the bytes that change are checked
 * and written, since the rest may belong to another thread, or lie past the buffer's end.
 */
final class MaskedStoreStep extends MemoryStep {
  /** {@code access} is to single bytes. */
  MaskedStoreStep(Access access, Address address, Operand set, Operand cleared) {
    super(access, address, List.of(set, cleared), List.of());
  }

  @Override
  boolean writesMemory() {
    return true;
  }

  @Override
  void execute(Wave wave) {
    long base = base(wave);
    int[] low = row(wave, 2);
    int[] high = row(wave, 3);
    int[] set = row(wave, DATA);
    int[] cleared = row(wave, DATA + 1);
    for (long left = enabledLanes(wave); left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      store(wave, i, base + Bits.join(low[i], high[i]), set[i], cleared[i]);
    }
  }

  @Override
  void execute(Lane lane) {
    long address = address(lane);
    int enabled = in[ENABLED].read(lane);
    store(
        lane.wave(),
        lane.number(),
        address,
        in[DATA].read(lane) & enabled,
        in[DATA + 1].read(lane) & enabled);
  }

  private void store(Wave wave, int lane, long address, int set, int cleared) {
    for (int left = set | cleared; left != 0; ) {
      int index = Integer.numberOfTrailingZeros(left) / 8;
      int kept = Bits.byteAt(~cleared, index);
      int old = kept == 0 ? 0 : access.read(wave, lane, address + index, 0);
      access.write(wave, lane, address + index, 0, (old & kept) | Bits.byteAt(set, index));
      left &= ~(0xff << (8 * index));
    }
  }
}
