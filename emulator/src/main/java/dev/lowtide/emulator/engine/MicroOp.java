package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.engine.Evaluator.Values;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Sort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The smallest piece of work; an instruction becomes one or a few. Each reads all of its inputs
 * before it writes a register, and writes only the active lanes of a row.
 */
public sealed interface MicroOp {
  default List<Expression> inputs() {
    return List.of();
  }

  /** Scalars and rows. */
  default List<Expression> outputs() {
    return List.of();
  }

  /** Whether it may read and write any register, besides those that it declares. */
  default boolean picksRegisters() {
    return false;
  }

  void run(Wave wave);

  /**
   * Starts a block, and counts its instructions.
   *
   * @param site the first of them
   * @param isLoopHead whether a branch leads back to it, and it ends in no barrier. Only there does
   *     a running wave let others run
   */
  record Enter(Site site, int instructions, boolean isLoopHead) implements MicroOp {
    @Override
    public void run(Wave wave) {
      wave.steps += instructions;
    }
  }

  /** Ends a block. The targets are positions in the microcode. */
  record Branch(Wave.State state, Expression condition, int ifTrue, int ifFalse)
      implements MicroOp {
    @Override
    public List<Expression> inputs() {
      return List.of(condition);
    }

    @Override
    public boolean picksRegisters() {
      return state == Wave.State.JUMPING;
    }

    @Override
    public void run(Wave wave) {
      wave.position = wave.evaluate(condition) != 0 ? ifTrue : ifFalse;
      wave.state = state;
    }
  }

  /** Gives each output the value of the input in its place. A scalar's is uniform. */
  record Assign(@Override List<Expression> outputs, @Override List<Expression> inputs)
      implements MicroOp {
    @Override
    public void run(Wave wave) {
      List<Values> values = new Evaluator(wave).evaluate(inputs);
      long exec = wave.exec();
      for (int i = 0; i < outputs.size(); i++) {
        int number = outputs.get(i).number();
        if (outputs.get(i).is(Operator.SCALAR)) {
          wave.scalars[number] = (int) values.get(i).at(0);
          continue;
        }
        for (long left = exec; left != 0; left &= left - 1) {
          int lane = Long.numberOfTrailingZeros(left);
          wave.write(number, lane, (int) values.get(i).at(lane));
        }
      }
    }
  }

  /**
   * Loads a byte, a short or some dwords, zero-extended. Into scalars it loads once, whatever lanes
   * are active.
   */
  record Load(Access access, Address address, @Override List<Expression> outputs)
      implements MicroOp {
    public boolean isScalar() {
      return outputs.getFirst().is(Operator.SCALAR);
    }

    @Override
    public List<Expression> inputs() {
      return List.of(address.value(), address.enabled());
    }

    @Override
    public void run(Wave wave) {
      Evaluator evaluator = new Evaluator(wave);
      Values at = evaluator.evaluate(address.value());
      long enabled = isScalar() ? -1 : address.lanes(evaluator);
      for (long left = isScalar() ? 1L << wave.firstLane() : wave.exec();
          left != 0;
          left &= left - 1) {
        int lane = Long.numberOfTrailingZeros(left);
        for (int part = 0; part < outputs.size(); part++) {
          int value = (enabled >> lane & 1) == 0 ? 0 : access.read(wave, lane, at.at(lane), part);
          if (isScalar()) {
            wave.scalars[outputs.get(part).number()] = value;
          } else {
            wave.write(outputs.get(part).number(), lane, value);
          }
        }
      }
    }
  }

  /** Changes memory in each enabled lane, lowest lane first. */
  sealed interface Change extends MicroOp {
    Access access();

    Address address();

    /** Dwords. */
    List<Expression> data();

    void apply(Wave wave, int lane, long at, List<Values> values);

    @Override
    default List<Expression> inputs() {
      List<Expression> inputs = new ArrayList<>(data());
      Collections.addAll(inputs, address().value(), address().enabled());
      return inputs;
    }

    @Override
    default void run(Wave wave) {
      Evaluator evaluator = new Evaluator(wave);
      Values at = evaluator.evaluate(address().value());
      List<Values> values = evaluator.evaluate(data());
      long enabled = address().lanes(evaluator);
      for (long left = wave.exec(); left != 0; left &= left - 1) {
        int lane = Long.numberOfTrailingZeros(left);
        if ((enabled >> lane & 1) != 0) {
          apply(wave, lane, at.at(lane), values);
        } else {
          outputs().forEach(output -> wave.write(output.number(), lane, 0));
        }
      }
    }
  }

  /** Stores a byte, a short or some dwords. */
  record Store(Access access, Address address, List<Expression> data) implements Change {
    @Override
    public void apply(Wave wave, int lane, long at, List<Values> values) {
      for (int part = 0; part < values.size(); part++) {
        access.write(wave, lane, at, part, (int) values.get(part).at(lane));
      }
    }
  }

  /**
   * Clears some bits of a dword and sets others, through an access to single bytes. Only the bytes
   * that change are checked and written, since the rest may belong to another thread, or lie past
   * the buffer's end.
   */
  record MaskedStore(Access access, Address address, Expression set, Expression cleared)
      implements Change {
    @Override
    public List<Expression> data() {
      return List.of(set, cleared);
    }

    @Override
    public void apply(Wave wave, int lane, long at, List<Values> values) {
      for (int index = 0; index < 4; index++) {
        int ones = (int) values.get(0).at(lane) >> (8 * index) & 0xff;
        int kept = ~(int) values.get(1).at(lane) >> (8 * index) & 0xff;
        if (ones != 0 || kept != 0xff) {
          int old = kept == 0 ? 0 : access.read(wave, lane, at + index, 0);
          access.write(wave, lane, at + index, 0, (old & kept) | ones);
        }
      }
    }
  }

  /**
   * Updates four or eight bytes atomically.
   *
   * @param data the first operand, and then the second if the operation has one
   * @param outputs take what the bytes held; there may be none
   */
  record Atomic(
      Access access,
      Address address,
      AtomicOperation operation,
      List<Expression> data,
      @Override List<Expression> outputs)
      implements Change {
    @Override
    public void apply(Wave wave, int lane, long at, List<Values> values) {
      long first = operand(values, 0, lane);
      long second = operand(values, values.size() - access.dwords(), lane);
      long old = access.update(wave, lane, at, operation, first, second);
      for (int part = 0; part < outputs.size(); part++) {
        wave.write(outputs.get(part).number(), lane, (int) (old >> (32 * part)));
      }
    }

    private long operand(List<Values> values, int start, int lane) {
      long low = values.get(start).at(lane);
      return access.size() == 4 ? low : Sort.join((int) low, (int) values.get(start + 1).at(lane));
    }
  }

  /** Complains unless a uniform condition holds. */
  record Check(Expression condition, WaveAction complaint) implements MicroOp {
    @Override
    public List<Expression> inputs() {
      return List.of(condition);
    }

    @Override
    public void run(Wave wave) {
      if (wave.evaluate(condition) == 0) {
        complaint.run(wave);
      }
    }
  }

  /**
   * Java code that may use any lane of its rows, touch memory and fault. Generated code stops at
   * it.
   */
  record Action(
      @Override List<Expression> inputs,
      @Override List<Expression> outputs,
      @Override boolean picksRegisters,
      WaveAction action)
      implements MicroOp {
    @Override
    public void run(Wave wave) {
      action.run(wave);
    }
  }
}
