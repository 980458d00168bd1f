package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Round;

/** Rounds a float to a whole number, keeping its sign. */
public abstract class RoundNode extends UnaryNode {
  private final Rounding rounding;

  RoundNode(Rounding rounding) {
    this.rounding = rounding;
  }

  @Specialization
  long round(long bits) {
    double x = decode(bits);
    double whole = Math.floor(Math.abs(x));
    return encode(
        switch (rounding) {
          case DOWN -> Math.floor(x);
          case UP -> Math.ceil(x);
          case TOWARD_ZERO -> Math.copySign(whole, x);
          case NEAREST_EVEN -> Math.rint(x);
          case NEAREST_AWAY -> Math.copySign(Math.abs(x) - whole >= 0.5 ? whole + 1 : whole, x);
        });
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    Round direction =
        switch (rounding) {
          case DOWN -> Round.DOWN;
          case UP -> Round.UP;
          case TOWARD_ZERO -> Round.TOWARD_ZERO;
          case NEAREST_EVEN -> Round.NEAREST_EVEN;
          case NEAREST_AWAY -> Round.NEAREST_AWAY;
        };
    return floatResult(sort().roundToWhole(direction, floatInput(x)), open);
  }

  @Override
  public Rounding attributes() {
    return rounding;
  }

  /** Neither machine rounds ties away from zero. */
  @Override
  public Action action(ActionTable table) {
    return rounding == Rounding.NEAREST_AWAY ? Action.EXPAND : super.action(table);
  }

  @Rule(
      on = Request.EXPAND,
      name = "round.expand",
      identity = "adding 2^p leaves no fraction; the other roundings are at most 1 from that")
  Value expand(Builder b) {
    Value size = b.floatAbsolute(x());
    Value magnitude =
        switch (rounding) {
          case NEAREST_EVEN -> {
            Value big = b.floatConstant(type(), Math.scalb(1.0, Floats.fractionBits(bits())));
            yield b.select(
                b.compare(Condition.FOGE, size, big),
                size,
                b.floatSubtract(b.floatAdd(size, big), big));
          }
          case DOWN, UP -> {
            Value nearest = b.round(Rounding.NEAREST_EVEN, x());
            Value overshot =
                b.compare(
                    rounding == Rounding.DOWN ? Condition.FOGT : Condition.FOLT, nearest, x());
            yield addIf(b, overshot, nearest, rounding == Rounding.DOWN ? -1 : 1);
          }
          case TOWARD_ZERO -> b.round(Rounding.DOWN, size);
          case NEAREST_AWAY -> {
            Value whole = b.round(Rounding.TOWARD_ZERO, size);
            yield addIf(
                b, b.compareFloat(Condition.FOGE, b.floatSubtract(size, whole), 0.5), whole, 1);
          }
        };
    return b.copySign(magnitude, x());
  }

  private Value addIf(Builder b, Value condition, Value x, double amount) {
    return b.floatAdd(
        x, b.select(condition, b.floatConstant(type(), amount), b.floatConstant(type(), 0)));
  }
}
