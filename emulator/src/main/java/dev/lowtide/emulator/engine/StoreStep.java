package dev.lowtide.emulator.engine;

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
  void execute(Wave wave) {
    long base = base(wave);
    int[] low = row(wave, 2);
    int[] high = row(wave, 3);
    int[] first = row(wave, DATA);
    for (long left = enabledLanes(wave); left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      long address = base + Bits.join(low[i], high[i]);
      Region region = wave.memory.find(access.space, address);
      access.write(wave, region, i, address, 0, first[i]);
      for (int part = 1; DATA + part < inputs.length; part++) {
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
