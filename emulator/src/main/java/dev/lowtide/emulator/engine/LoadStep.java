package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.memory.Region;
import java.util.List;

/** Loads a byte, a short or some dwords in each lane, zero-extended. */
final class LoadStep extends MemoryStep {
  LoadStep(Access access, Address address, List<Operand> results) {
    super(access, address, List.of(), results);
  }

  @Override
  boolean writesMemory() {
    return false;
  }

  @Override
  void execute(Wave wave) {
    long base = base(wave);
    int[] low = row(wave, 2);
    int[] high = row(wave, 3);
    int[] first = wave.rows[outputs[0].value()];
    long lanes = enabledLanes(wave);
    for (long left = lanes; left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      long address = base + Bits.join(low[i], high[i]);
      Region region = wave.memory.find(access.space, address);
      first[i] = access.read(wave, region, i, address, 0);
      for (int part = 1; part < outputs.length; part++) {
        wave.rows[outputs[part].value()][i] = access.read(wave, region, i, address, part);
      }
    }
    for (long left = wave.exec() & ~lanes; left != 0; left &= left - 1) {
      for (Operand output : outputs) {
        wave.rows[output.value()][Long.numberOfTrailingZeros(left)] = 0;
      }
    }
  }

  @Override
  @ExplodeLoop
  void execute(Lane lane) {
    long address = address(lane);
    boolean enabled = in[ENABLED].read(lane) != 0;
    Region region = lane.memory().find(access.space, address);
    for (int part = 0; part < out.length; part++) {
      out[part].write(
          lane, enabled ? access.read(lane.wave(), region, lane.number(), address, part) : 0);
    }
  }
}
