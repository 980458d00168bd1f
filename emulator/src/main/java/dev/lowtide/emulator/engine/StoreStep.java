package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.memory.Region;
import java.util.List;

/** Stores a byte, a short or some dwords in each lane. */
final class StoreStep extends MemoryStep {
  StoreStep(Access access, Address address, List<Operand> data) {
    super(access, address, data, List.of());
  }

  @Override
  boolean writesMemory() {
    return true;
  }

  @Override
  boolean movesDwords() {
    return access.size == 4;
  }

  @Override
  void execute(Wave wave) {
    execute(wave, false);
  }

  @Override
  @TruffleBoundary
  void execute(Wave wave, boolean withVectors) {
    int[] low = row(wave, 2);
    int[] high = row(wave, 3);
    long lanes = enabledLanes(wave);
    if (lanes != 0 && movesDwords()) {
      Window window = window(wave, lanes, low, high);
      int[] data = row(wave, DATA);
      lanes =
          withVectors
              ? VectorAccess.store(window, lanes, low, high, data)
              : window.scatter(lanes, low, high, data);
    }
    if (lanes != 0) {
      storeOneByOne(wave, lanes, low, high);
    }
  }

  private void storeOneByOne(Wave wave, long lanes, int[] low, int[] high) {
    long base = base(wave);
    for (long left = lanes; left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      long address = base + Bits.join(low[i], high[i]);
      Region region = wave.memory.find(access.space, address);
      for (int part = 0; DATA + part < inputs.length; part++) {
        access.write(wave, region, i, address, part, inputs[DATA + part].read(wave, i));
      }
    }
  }

  @Override
  @ExplodeLoop
  void execute(Lane lane) {
    long address = address(lane);
    boolean enabled = in[ENABLED].read(lane) != 0;
    Region region = lane.memory().find(access.space, address);
    for (int part = 0; DATA + part < in.length; part++) {
      int value = in[DATA + part].read(lane);
      if (enabled) {
        access.write(lane.wave(), region, lane.number(), address, part, value);
      }
    }
  }
}
