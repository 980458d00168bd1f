package dev.lowtide.launch;

import java.util.BitSet;
import java.util.StringJoiner;

/**
 * What a host program lets a kernel do with a buffer. Only the reference holds it to that.
 *
 * @param unwritten the bytes that nothing has been stored to; never changed
 */
public record BufferUse(boolean mayRead, boolean mayWrite, BitSet unwritten) {
  /** Every byte has a value, and may be read and written. */
  public static final BufferUse ANY = new BufferUse(true, true, new BitSet());

  /** The words that stand before {@code buffer} in a launch, each with a blank after it. */
  public String notation() {
    var ranges = new StringJoiner(",", "unwritten ", " ").setEmptyValue("");
    for (int from = unwritten.nextSetBit(0); from >= 0; ) {
      int to = unwritten.nextClearBit(from);
      ranges.add(from + "-" + (to - 1));
      from = unwritten.nextSetBit(to);
    }
    return (mayWrite ? "" : "read_only ") + (mayRead ? "" : "write_only ") + ranges;
  }
}
