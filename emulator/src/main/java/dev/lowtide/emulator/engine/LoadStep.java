package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.memory.Region;
import java.util.Collections;
import java.util.List;

/** Loads a byte, a short or some dwords in each lane, zero-extended. */
final class LoadStep extends MemoryStep {
  private final boolean overwritesAddressEarly;

  LoadStep(Access access, Address address, List<Operand> results) {
    super(access, address, List.of(), results);
    overwritesAddressEarly =
        !Collections.disjoint(results.subList(0, results.size() - 1), address.offset().halves());
  }

  @Override
  boolean writesMemory() {
    return false;
  }

  @Override
  boolean movesDwords() {
    return access.alignment == 4;
  }

  @Override
  void execute(Wave wave) {
    execute(wave, false);
  }

  @Override
  @TruffleBoundary
  void execute(Wave wave, boolean withVectors) {
    int[] low = addressRow(wave, 2);
    int[] high = addressRow(wave, 3);
    long enabled = enabledLanes(wave);
    long left = enabled;
    if (enabled != 0 && movesDwords()) {
      Window window = window(wave, enabled, low, high);
      for (int part = 0; part < outputs.length; part++) {
        int[] result = wave.rows[outputs[part].value()];
        left = withVectors ? VectorAccess.load(window, enabled, low, high, part, result) : enabled;
        left = left == 0 ? 0 : window.gather(left, low, high, part, result);
      }
    }
    if (left != 0 || enabled != wave.exec()) {
      loadOneByOne(wave, left, low, high, enabled);
    }
  }

  /** A part that is not the last must leave the address alone. */
  private int[] addressRow(Wave wave, int input) {
    int[] row = row(wave, input);
    if (!overwritesAddressEarly) {
      return row;
    }
    System.arraycopy(row, 0, wave.broadcasts[input], 0, Wave.LANES);
    return wave.broadcasts[input];
  }

  private void loadOneByOne(Wave wave, long lanes, int[] low, int[] high, long enabled) {
    long base = base(wave);
    for (long left = lanes; left != 0; left &= left - 1) {
      int i = Long.numberOfTrailingZeros(left);
      long address = base + Bits.join(low[i], high[i]);
      Region region = wave.memory.find(access.space, address);
      for (int part = 0; part < outputs.length; part++) {
        wave.rows[outputs[part].value()][i] = access.read(wave, region, i, address, part);
      }
    }
    for (long left = wave.exec() & ~enabled; left != 0; left &= left - 1) {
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
