package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.engine.Evaluator.Values;
import dev.lowtide.emulator.expression.Expression;

/**
 * In each active lane, reads or writes the row {@code first + stride * index}, which must be one of
 * the first {@code rows}.
 *
 * @param value the row that gets what is read, or what is written
 * @param enabled a lane in which this is false writes nothing, and cannot be at fault
 */
public record IndexedMove(
    int first,
    int stride,
    int rows,
    Expression index,
    Expression value,
    Expression enabled,
    boolean writes,
    Complaint complaint)
    implements WaveAction {
  /** Hears of an index that selects no row. */
  public interface Complaint {
    void of(Wave wave, int lane, long index);
  }

  @Override
  public void run(Wave wave) {
    Evaluator evaluator = new Evaluator(wave);
    long lanes = evaluator.evaluate(enabled.ballot()).at(0);
    Values indices = evaluator.evaluate(index);
    Values written = evaluator.evaluate(writes ? value : Expression.ZERO);
    for (long left = wave.exec(); left != 0; left &= left - 1) {
      int lane = Long.numberOfTrailingZeros(left);
      long row = first + stride * indices.at(lane);
      boolean exists = row >= 0 && row < rows;
      boolean isEnabled = (lanes >> lane & 1) != 0;
      if (!writes) {
        wave.write(value.number(), lane, exists ? wave.read((int) row, lane) : 0);
      } else if (exists && isEnabled) {
        wave.write((int) row, lane, (int) written.at(lane));
      }
      if (!exists && isEnabled) {
        complaint.of(wave, lane, indices.at(lane));
      }
    }
  }
}
