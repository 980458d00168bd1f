package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Move;
import org.jspecify.annotations.Nullable;

/**
 * What a transfer moves, and how it does so lane by lane.
 *
 * @param slot where the first of the data's rows starts in the workspace
 */
record Cargo(Access access, boolean loads, @Nullable AtomicOperation update, int slot) {
  static Cargo of(Move move, Schedule.Slots slots) {
    return new Cargo(move.access, move.loads(), move.update, slots.data());
  }

  boolean admits(Mapping mapping) {
    return loads || mapping.isWritable();
  }

  /** Lane {@code i} goes to {@code start + offsets[first + i]}, which fits. */
  void move(Mapping mapping, int start, int[] offsets, int first, long lanes, int[] rows) {
    if (update == AtomicOperation.ADD && access.space() == Space.LOCAL && access.size() == 4) {
      add(mapping, start, offsets, first, lanes, rows);
    } else if (update != null) {
      update(update, mapping, start, offsets, first, lanes, rows);
    } else if (mapping.array() != null && access.size() == 1) {
      bytes(mapping.array(), mapping.origin() + start, offsets, first, lanes, rows);
    } else if (mapping.array() != null && access.size() == 4) {
      dwords(mapping.array(), mapping.origin() + start, offsets, first, lanes, rows);
    } else if (!loads) {
      store(mapping, start, offsets, first, lanes, rows);
    } else {
      for (int part = 0; part < access.dwords(); part++) {
        load(mapping, start + 4 * part, offsets, first, lanes, rows, slot + Wave.LANES * part);
      }
    }
  }

  /** The commonest cases have loops that ask nothing on the way. */
  private void bytes(byte[] array, int start, int[] offsets, int first, long lanes, int[] rows) {
    if (lanes != -1) {
      for (long left = lanes; left != 0; left &= left - 1) {
        int lane = Long.numberOfTrailingZeros(left);
        if (loads) {
          rows[slot + lane] = array[start + offsets[first + lane]] & 0xff;
        } else {
          array[start + offsets[first + lane]] = (byte) rows[slot + lane];
        }
      }
    } else if (loads) {
      for (int lane = 0; lane < Wave.LANES; lane++) {
        rows[slot + lane] = array[start + offsets[first + lane]] & 0xff;
      }
    } else {
      for (int lane = 0; lane < Wave.LANES; lane++) {
        array[start + offsets[first + lane]] = (byte) rows[slot + lane];
      }
    }
  }

  private void dwords(byte[] array, int start, int[] offsets, int first, long lanes, int[] rows) {
    if (lanes != -1) {
      for (long left = lanes; left != 0; left &= left - 1) {
        int lane = Long.numberOfTrailingZeros(left);
        if (loads) {
          rows[slot + lane] = (int) Mapping.INTS.get(array, start + offsets[first + lane]);
        } else {
          Mapping.INTS.set(array, start + offsets[first + lane], rows[slot + lane]);
        }
      }
    } else if (loads) {
      for (int lane = 0; lane < Wave.LANES; lane++) {
        rows[slot + lane] = (int) Mapping.INTS.get(array, start + offsets[first + lane]);
      }
    } else {
      for (int lane = 0; lane < Wave.LANES; lane++) {
        Mapping.INTS.set(array, start + offsets[first + lane], rows[slot + lane]);
      }
    }
  }

  private void load(
      Mapping mapping, int start, int[] offsets, int first, long lanes, int[] rows, int row) {
    int size = access.size();
    for (long left = lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      rows[row + lane] = mapping.get(start + offsets[first + lane], size);
    }
  }

  private void store(Mapping mapping, int start, int[] offsets, int first, long lanes, int[] rows) {
    int size = access.size();
    for (long left = lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      int at = start + offsets[first + lane];
      mapping.put(at, size, rows[slot + lane]);
      for (int done = 4; done < size; done += 4) {
        mapping.put(at + done, 4, rows[slot + Wave.LANES / 4 * done + lane]);
      }
    }
  }

  /** The commonest atomic, in memory that one thread has to itself. */
  private void add(Mapping mapping, int start, int[] offsets, int first, long lanes, int[] rows) {
    for (long left = lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      int at = start + offsets[first + lane];
      mapping.put(at, 4, mapping.get(at, 4) + rows[slot + lane]);
    }
  }

  private void update(
      AtomicOperation operation,
      Mapping mapping,
      int start,
      int[] offsets,
      int first,
      long lanes,
      int[] rows) {
    int second = operation.hasTwoOperands() ? Wave.LANES * access.dwords() : 0;
    for (long left = lanes; left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      access.update(
          mapping,
          start + offsets[first + lane],
          operation,
          operand(rows, slot + lane),
          operand(rows, slot + second + lane));
    }
  }

  private long operand(int[] rows, int index) {
    return access.size() == 4 ? rows[index] : Sort.join(rows[index], rows[index + Wave.LANES]);
  }
}
