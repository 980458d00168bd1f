package dev.lowtide.emulator.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An operand, bound to its place in a run.
 *
 * @param slot its index in the arrays of a {@link Lane}
 * @param touchesRow whether a fused run has to go to the row: for the first read, and for a last
 *     write that is still needed afterwards
 * @param fixed the value in every lane, if it never changes
 */
@SuppressWarnings("ArrayRecordComponent") // Constant rows are shared and never written.
record Port(Operand.Kind kind, int value, int slot, boolean touchesRow, int @Nullable [] fixed) {
  int[] row(Wave wave, int position) {
    if (kind == Operand.Kind.ROW) {
      return wave.rows[value];
    }
    if (fixed != null) {
      return fixed;
    }
    int[] broadcast = wave.broadcasts[position];
    Arrays.fill(broadcast, wave.scalars[value]);
    return broadcast;
  }

  int read(Lane lane) {
    if (kind == Operand.Kind.ROW) {
      if (touchesRow) {
        lane.values()[slot] = lane.rows()[slot][lane.number()];
      }
      return lane.values()[slot];
    }
    return kind == Operand.Kind.CONSTANT
        ? value
        : kind == Operand.Kind.SCALAR ? lane.uniforms()[slot] : lane.number();
  }

  void write(Lane lane, int result) {
    lane.values()[slot] = result;
    if (touchesRow) {
      lane.rows()[slot][lane.number()] = result;
    }
  }
}
