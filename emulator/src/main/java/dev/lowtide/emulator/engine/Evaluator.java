package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.expression.Sort;
import java.util.ArrayList;
import java.util.List;

/** Computes expressions from a wave's registers, one operator at a time across the lanes. */
public class Evaluator {
  private static final Values NONE = new Values(new long[1]);

  /** An expression's values. Their count is a power of two, and 1 if they are uniform. */
  @SuppressWarnings("ArrayRecordComponent") // Never changed.
  public record Values(long[] lanes) {
    public long at(int lane) {
      return lanes[lane & (lanes.length - 1)];
    }
  }

  private final Wave wave;
  private final int width;

  /** Gives values up to the last active lane. */
  public Evaluator(Wave wave) {
    this(wave, Integer.highestOneBit(2 * (64 - Long.numberOfLeadingZeros(wave.exec() | 1)) - 1));
  }

  protected Evaluator(Wave wave, int width) {
    this.wave = wave;
    this.width = width;
  }

  /** The lanes that a ballot asks. */
  protected long exec() {
    return wave.exec();
  }

  public Values evaluate(Expression e) {
    if (e.is(Operator.SELECT) && e.operand(0).isUniform()) {
      return evaluate(e.operand(evaluate(e.operand(0)).at(0) != 0 ? 1 : 2));
    }
    if (e.is(Operator.REINTERPRET)) {
      return evaluate(e.operand(0));
    }
    Values a = operand(e, 0);
    long[] result = new long[e.isUniform() ? 1 : width];
    switch (e.operator()) {
      case CONSTANT -> result[0] = e.value();
      case SCALAR -> result[0] = wave.scalars[e.number()];
      case BALLOT -> {
        for (int lane = 0; lane < width; lane++) {
          result[0] |= a.at(lane) & 1L << lane;
        }
        result[0] &= exec();
      }
      case ROW -> {
        for (int lane = 0; lane < width; lane++) {
          result[lane] = wave.read(e.number(), lane);
        }
      }
      case PATTERNED -> {
        Pattern pattern = e.detail(Pattern.class);
        for (int lane = 0; lane < width; lane++) {
          result[lane] = Sort.I32.wrap(a.at(0) + pattern.at(lane));
        }
      }
      case LANE_BIT -> {
        for (int lane = 0; lane < width; lane++) {
          result[lane] = Sort.BOOL.wrap(a.at(0) >> lane);
        }
      }
      default -> compute(e, a, result);
    }
    return new Values(result);
  }

  private void compute(Expression e, Values a, long[] result) {
    Values b = operand(e, 1);
    Values c = operand(e, 2);
    Values d = operand(e, 3);
    for (int lane = 0; lane < result.length; lane++) {
      result[lane] = e.compute(a.at(lane), b.at(lane), c.at(lane), d.at(lane));
    }
  }

  private Values operand(Expression e, int index) {
    return index < e.operands().size() ? evaluate(e.operand(index)) : NONE;
  }

  public final List<Values> evaluate(List<Expression> expressions) {
    List<Values> values = new ArrayList<>();
    for (Expression expression : expressions) {
      values.add(evaluate(expression));
    }
    return values;
  }
}
