package dev.lowtide.check.prove.model;

import dev.lowtide.check.inputs.Pins;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.GridSpec;
import dev.lowtide.launch.Size3;
import dev.lowtide.term.Bits;
import java.util.ArrayList;
import java.util.List;

/** A grid and one of its work-items, as far as the kernel and the user leave them open. */
public final class AnyGrid {
  /** The numbers of one dimension, as dwords. */
  public record Axis(Bits localSize, Bits groups, Bits offset, Bits localId, Bits groupId) {
    public Bits globalSize() {
      return groups.multiply(localSize);
    }
  }

  private final List<Axis> axes = new ArrayList<>();
  private final List<Bits> facts = new ArrayList<>();
  private final Bits dimensions;

  /**
   * @param largest how many work-items a group may have
   */
  public AnyGrid(IrFunction kernel, int largest, Pins pins) {
    GridSpec given = pins.grid();
    List<Integer> required = kernel.requiredGroupSize();
    Size3 local =
        required.isEmpty() ? null : new Size3(required.get(0), required.get(1), required.get(2));
    Size3 groups = null;
    if (given != null && pins.hasGlobal()) {
      Grid grid = given.resolve(local, kernel.location());
      local = grid.local();
      groups = grid.groups();
    } else if (given != null && given.local() != null) {
      local = given.local();
    }
    Size3 offset =
        given == null || (!pins.hasGlobal() && given.offset().equals(Size3.ZERO))
            ? null
            : given.offset();
    dimensions = given != null && groups != null ? dword(given.dimensions()) : upTo(3);
    for (int d = 0; d < 3; d++) {
      axes.add(
          new Axis(
              local == null ? upTo(largest) : dword(local.get(d)),
              groups == null ? upTo(Integer.MAX_VALUE) : dword(groups.get(d)),
              offset == null ? Bits.variable(Integer.SIZE) : dword(offset.get(d)),
              upTo((local == null ? largest : local.get(d)) - 1),
              upTo((groups == null ? Integer.MAX_VALUE : groups.get(d)) - 1)));
    }
    Bits items = Bits.of(Long.SIZE, 1);
    for (Axis axis : axes) {
      facts.add(axis.localSize().isBelow(largest + 1L));
      facts.add(axis.localId().isLessThan(false, axis.localSize()));
      facts.add(axis.groupId().isLessThan(false, axis.groups()));
      facts.add(wide(axis.groups()).multiply(wide(axis.localSize())).isBelow(1L << 31));
      items = items.multiply(wide(axis.localSize()));
    }
    facts.add(items.isBelow(largest + 1L));
  }

  private static Bits wide(Bits dword) {
    return dword.resize(false, Long.SIZE);
  }

  private static Bits dword(int value) {
    return Bits.of(Integer.SIZE, value);
  }

  /** A variable with just enough bits for a number. */
  private static Bits upTo(int most) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(most);
    return bits == 0 ? dword(0) : Bits.variable(bits).resize(false, Integer.SIZE);
  }

  public List<Axis> axes() {
    return axes;
  }

  public Bits dimensions() {
    return dimensions;
  }

  /** Truths that hold in every launch. */
  public List<Bits> facts() {
    return facts;
  }
}
