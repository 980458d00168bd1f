package dev.lowtide.backend.amdgpu;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.integer.ShiftLeftNode;
import dev.lowtide.dag.nodes.integer.ShiftNode;
import dev.lowtide.dag.nodes.integer.ShiftRightNode;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/** A shift as the hardware does it: by the low five bits of the amount, or six for an i64. */
public abstract class ModularShiftNode extends BinaryNode {
  /** Which way the bits go, and what comes in. */
  public enum Direction {
    LEFT,
    RIGHT,
    RIGHT_ARITHMETIC;

    public static Direction of(ShiftNode shift) {
      return shift instanceof ShiftLeftNode
          ? LEFT
          : shift instanceof ShiftRightNode ? RIGHT : RIGHT_ARITHMETIC;
    }
  }

  private final Direction direction;

  ModularShiftNode(Direction direction) {
    this.direction = direction;
  }

  @Specialization
  long shift(long x, long amount) {
    long reduced = amount & (bits() - 1);
    return wrap(
        switch (direction) {
          case LEFT -> x << reduced;
          case RIGHT -> x >>> reduced;
          case RIGHT_ARITHMETIC -> signed(x) >> reduced;
        });
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    Bits amount = y.field(0, Integer.numberOfTrailingZeros(bits()));
    return direction == Direction.LEFT
        ? x.shiftLeft(amount)
        : x.shiftRight(direction == Direction.RIGHT_ARITHMETIC, amount);
  }

  @Override
  public Direction attributes() {
    return direction;
  }

  @Override
  public boolean isWellTyped() {
    return (type() == ValueType.I32 || type() == ValueType.I64)
        && operandsAre(type(), ValueType.I32);
  }

  /** It is made only from a shift that is legal. */
  @Override
  public Action action(ActionTable table) {
    return Action.LEGAL;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    KnownBits x = x().knownBits(lane, depth);
    KnownBits amount = y().knownBits(lane, depth).resize(Integer.numberOfTrailingZeros(bits()));
    return switch (direction) {
      case LEFT -> x.shiftLeft(amount);
      case RIGHT -> x.shiftRight(amount);
      case RIGHT_ARITHMETIC -> x.shiftRightArithmetic(amount);
    };
  }

  @Override
  protected int signBits(int lane, int depth) {
    return direction == Direction.RIGHT_ARITHMETIC ? x().signBits(lane, depth) : 1;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return operand == 1 ? bits() - 1 : direction == Direction.LEFT ? KnownBits.upTo(demanded) : -1L;
  }

  @Rule(
      name = "amdgpu.shift-by-known",
      identity = "an amount whose low bits are known is a constant")
  @Nullable Value byKnown(Builder b) {
    KnownBits amount = y().knownBits().resize(Integer.numberOfTrailingZeros(bits()));
    if (!amount.isConstant()) {
      return null;
    }
    return switch (direction) {
      case LEFT -> b.shiftLeft(x(), (int) amount.ones());
      case RIGHT -> b.shiftRight(x(), (int) amount.ones());
      case RIGHT_ARITHMETIC -> b.shiftRightArithmetic(x(), (int) amount.ones());
    };
  }
}
