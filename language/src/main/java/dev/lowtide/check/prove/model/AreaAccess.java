package dev.lowtide.check.prove.model;

import dev.lowtide.term.Bits;

/**
 * A load or store of one work-item.
 *
 * @param happens the truth under which it takes place
 * @param offset from the region's start, as wide as its address
 * @param alignment a power of two that divides the offset, or else someone is at fault
 */
public record AreaAccess(Area region, Bits happens, Bits offset, int bytes, int alignment) {
  public Bits isInside() {
    return region.holds(offset, bytes);
  }

  public Bits isAlignedTo(int multiple) {
    return offset.and(offset.constant(multiple - 1)).is(0);
  }

  /** The same bytes, under one more condition. */
  public AreaAccess onlyIf(Bits condition) {
    return new AreaAccess(region, happens.and(condition), offset, bytes, alignment);
  }
}
