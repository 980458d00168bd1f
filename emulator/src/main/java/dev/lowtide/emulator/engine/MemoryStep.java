package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.memory.Region;
import java.util.ArrayList;
import java.util.List;

/**
 * A step in which each lane accesses memory. Its inputs are the parts of an {@link Address}, then
 * the data.
 */
abstract class MemoryStep extends LaneStep {
  static final int ENABLED = 4;
  static final int DATA = 5;

  final Access access;

  MemoryStep(Access access, Address address, List<Operand> data, List<Operand> results) {
    super(inputs(address, data), results);
    this.access = access;
  }

  private static List<Operand> inputs(Address address, List<Operand> data) {
    List<Operand> inputs = new ArrayList<>(address.base().halves());
    inputs.addAll(address.offset().halves());
    inputs.add(address.enabled());
    inputs.addAll(data);
    return inputs;
  }

  abstract boolean writesMemory();

  /** Whether the step is a plain load or store of whole dwords. */
  boolean movesDwords() {
    return false;
  }

  /** Does the work for the whole wave, with the Vector API if allowed and useful. */
  void execute(Wave wave, boolean withVectors) {
    execute(wave);
  }

  /**
   * The window that holds the first lane's access. Loads and stores of dwords try it for all lanes.
   */
  final Window window(Wave wave, long lanes, int[] low, int[] high) {
    int lane = Long.numberOfTrailingZeros(lanes);
    long base = base(wave);
    Region region = wave.memory.find(access.space, base + Bits.join(low[lane], high[lane]));
    return Window.of(
        writesMemory() && !region.isWritable() ? Region.NOTHING : region,
        base,
        high[lane],
        access.size);
  }

  @Override
  final boolean isPure() {
    return false;
  }

  final long base(Wave wave) {
    return Bits.join(inputs[0].uniform(wave), inputs[1].uniform(wave));
  }

  final long address(Lane lane) {
    return Bits.join(in[0].read(lane), in[1].read(lane))
        + Bits.join(in[2].read(lane), in[3].read(lane));
  }

  /** The lanes that are both active and enabled. */
  final long enabledLanes(Wave wave) {
    long lanes = wave.exec();
    if (inputs[ENABLED].kind() == Operand.Kind.CONSTANT) {
      return lanes & inputs[ENABLED].value();
    }
    int[] enabled = row(wave, ENABLED);
    long mask = 0;
    for (int i = 0; i < Wave.LANES; i++) {
      mask |= enabled[i] & (1L << i);
    }
    return lanes & mask;
  }
}
