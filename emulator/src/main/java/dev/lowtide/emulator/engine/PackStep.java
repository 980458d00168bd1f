package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.arithmetic.Bits;
import java.util.List;

/** Gathers a truth value from each lane into a scalar pair. Inactive lanes give zeros. */
final class PackStep extends LaneStep {
  PackStep(Operand truth, Pair mask) {
    super(List.of(truth), mask.halves());
  }

  @Override
  boolean isPure() {
    return true;
  }

  @Override
  void execute(Wave wave) {
    int[] truth = row(wave, 0);
    int low = 0;
    int high = 0;
    for (int i = 31; i >= 0; i--) {
      low = low << 1 | (truth[i] & 1);
      high = high << 1 | (truth[i + 32] & 1);
    }
    wave.setPair(outputs[0].value(), Bits.join(low, high) & wave.exec());
  }

  @Override
  void execute(Lane lane) {
    lane.masks()[out[0].slot()] |= in[0].read(lane) & (1L << lane.number());
  }
}
