package dev.lowtide.term;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a truth can hold by trying every case. A bit of a variable is tried only once the
 * evaluation reads it, so a wide variable does no harm in an arm that is not taken, or if only a
 * field of it is used.
 */
public final class Enumeration {
  /** How the search ended. */
  public enum Ending {
    NEVER,
    FOUND,
    /** There are too many cases, or too little time. */
    GAVE_UP
  }

  private static final int MOST_BITS = 20;

  private static final Set<Operator> WIRING =
      Set.of(
          Operator.CONSTANT,
          Operator.VARIABLE,
          Operator.EXTRACT,
          Operator.SIGN_EXTEND,
          Operator.CONCATENATE,
          Operator.AND,
          Operator.SHIFT_LEFT,
          Operator.SHIFT_RIGHT,
          Operator.SHIFT_RIGHT_ARITHMETIC);

  private record Digit(Bits variable, int place) {}

  /** A part of the truth, with its value in the present case. */
  private static final class Cell {
    final Bits term;
    final List<Cell> operands;
    @Nullable BigInteger value;

    /** The value stands until one of the first so many digits changes. */
    int depth;

    Cell(Bits term, List<Cell> operands) {
      this.term = term;
      this.operands = operands;
    }
  }

  private final List<Cell> cells = new ArrayList<>();
  private final Cell root;

  /** The bits that have been read, in that order. They count up like an odometer. */
  private final List<Digit> digits = new ArrayList<>();

  private final Map<Bits, BigInteger> values = new HashMap<>();
  private boolean isTooLarge;

  public Enumeration(Bits truth) {
    root =
        new Formula(withFields(truth))
            .<Cell>fold(
                (part, operands) -> {
                  cells.add(new Cell(part, operands));
                  return cells.getLast();
                });
  }

  /**
   * Turns masks and shifts of variables into fields. The rest is not simplified, since that would
   * change which arms are read.
   */
  private static Bits withFields(Bits truth) {
    var simplifier = new Simplifier();
    Set<Bits> wires = new HashSet<>();
    return new Formula(truth)
        .<Bits>fold(
            (part, operands) -> {
              if (part.operator instanceof Operator operator
                  && WIRING.contains(operator)
                  && wires.containsAll(part.operands)) {
                wires.add(part);
                return simplifier.of(part);
              }
              return part.on(operands);
            });
  }

  public Ending search(Duration limit) {
    long end = System.nanoTime() + limit.toNanos();
    do {
      boolean holds = value(root).testBit(0);
      if (isTooLarge || System.nanoTime() - end > 0) {
        return Ending.GAVE_UP;
      }
      if (holds) {
        return Ending.FOUND;
      }
    } while (advance());
    return Ending.NEVER;
  }

  /** The case that was found. A variable that is not in it may be zero. */
  public Map<Bits, BigInteger> found() {
    return Map.copyOf(values);
  }

  private boolean advance() {
    while (!digits.isEmpty()) {
      Digit last = digits.getLast();
      BigInteger flipped =
          values.getOrDefault(last.variable(), BigInteger.ZERO).flipBit(last.place());
      values.put(last.variable(), flipped);
      if (flipped.testBit(last.place())) {
        for (Cell cell : cells) {
          cell.value = cell.depth < digits.size() ? cell.value : null;
        }
        return true;
      }
      digits.removeLast();
    }
    return false;
  }

  private BigInteger value(Cell cell) {
    if (cell.value == null) {
      cell.depth = 0;
      cell.value = compute(cell);
    }
    return requireNonNull(cell.value);
  }

  private BigInteger operand(Cell cell, int index) {
    Cell operand = cell.operands.get(index);
    BigInteger value = value(operand);
    cell.depth = Math.max(cell.depth, operand.depth);
    return value;
  }

  private BigInteger compute(Cell cell) {
    Bits term = cell.term;
    isTooLarge |= term.operator instanceof Table;
    if (isTooLarge) {
      return BigInteger.ZERO;
    }
    if (term.operator == Operator.VARIABLE) {
      return read(cell, term, 0);
    }
    if (term.operator == Operator.EXTRACT
        && term.operands.getFirst().operator == Operator.VARIABLE) {
      return read(cell, term.operands.getFirst(), term.number.intValue());
    }
    if (term.operator == Operator.CHOOSE) {
      return operand(cell, operand(cell, 0).testBit(0) ? 1 : 2);
    }
    if (term.width() == 1 && (term.operator == Operator.AND || term.operator == Operator.OR)) {
      return operand(cell, operand(cell, 0).testBit(0) == (term.operator == Operator.OR) ? 0 : 1);
    }
    List<BigInteger> operands = new ArrayList<>(cell.operands.size());
    for (int index = 0; index < cell.operands.size(); index++) {
      operands.add(operand(cell, index));
    }
    return term.value(operands);
  }

  private BigInteger read(Cell cell, Bits variable, int first) {
    for (int place = first; place < first + cell.term.width() && !isTooLarge; place++) {
      var digit = new Digit(variable, place);
      if (!digits.contains(digit)) {
        digits.add(digit);
      }
      cell.depth = Math.max(cell.depth, digits.indexOf(digit) + 1);
      isTooLarge = digits.size() > MOST_BITS;
    }
    return Bits.cut(
        values.getOrDefault(variable, BigInteger.ZERO).shiftRight(first), cell.term.width());
  }
}
