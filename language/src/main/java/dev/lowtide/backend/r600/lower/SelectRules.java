package dev.lowtide.backend.r600.lower;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.amdgpu.LegacyMinMaxNode;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.SelectConditionNode;
import dev.lowtide.dag.nodes.control.SelectNode;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.dag.nodes.integer.IntegerBinaryNode;
import dev.lowtide.dag.nodes.integer.SubtractNode;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every choice becomes a {@code select_cc}, and that the first of these which fits: a minimum or
 * maximum, one {@code SET*}, one {@code CND*}, or one of each.
 */
public final class SelectRules {
  private SelectRules() {}

  /**
   * Leaves legal the comparisons that {@code SET*} and {@code PRED_SET*} have. These rules lower
   * the rest.
   */
  public static void addConditions(ActionTable table) {
    table.setConditions(
        Action.CUSTOM, ValueType.I32, Condition.SLT, Condition.SLE, Condition.ULT, Condition.ULE);
    EnumSet<Condition> floats = EnumSet.range(Condition.FOEQ, Condition.FUGE);
    floats.removeAll(List.of(Condition.FOEQ, Condition.FUNE, Condition.FOGT, Condition.FOGE));
    table.setConditions(Action.CUSTOM, ValueType.F32, floats.toArray(Condition[]::new));
  }

  @Rule(
      on = Request.CUSTOM,
      name = "r600.select-to-select-cc",
      identity = "c ? a : b = c != 0 ? a : b, or a select_cc on the comparison that c is")
  static Value select(SelectNode node, Builder b) {
    return node.condition().node() instanceof SetNode set
        ? b.selectIf(set.attributes(), set.x(), set.y(), node.ifTrue(), node.ifFalse())
        : b.selectIf(Condition.NE, node.condition(), b.bool(false), node.ifTrue(), node.ifFalse());
  }

  @Rule(
      on = Request.CUSTOM,
      name = "r600.select-cc-min-max",
      before = "r600.select-cc-two-steps",
      identity = "x < y ? x : y and x >= y ? x : y are instructions")
  static @Nullable Value minMax(SelectConditionNode node, Builder b) {
    return LegacyMinMaxNode.matching(
        b, node.code(), node.x(), node.y(), node.ifTrue(), node.ifFalse());
  }

  @Rule(
      on = Request.CUSTOM,
      name = "r600.select-cc-set",
      before = "r600.select-cc-to-cnd",
      identity =
          "with the hardware's true and false as arms, a select_cc is its comparison, or the inverse")
  static @Nullable Value toSet(SelectConditionNode node, Builder b) {
    long truth = SetNode.truth(node.type());
    if (node.type().isFloat() && !node.code().isFloat()) {
      return null;
    }
    if (node.ifTrue().is(truth) && node.ifFalse().is(0)) {
      return set(b, node.code(), node.x(), node.y(), node.type());
    }
    return node.ifTrue().is(0) && node.ifFalse().is(truth)
        ? set(b, node.code().inverse(), node.x(), node.y(), node.type())
        : null;
  }

  /** One instruction, with the operands swapped if need be, or null if the hardware has none. */
  private static @Nullable Value set(Builder b, Condition code, Value x, Value y, ValueType type) {
    Condition form = b.target().actions().legalForm(code, x.type());
    if (form == null) {
      return null;
    }
    return form == code
        ? b.make(SetNodeGen.create(form), type, x, y)
        : b.make(SetNodeGen.create(form), type, y, x);
  }

  @Rule(
      on = Request.CUSTOM,
      name = "r600.select-cc-to-cnd",
      before = "r600.select-cc-two-steps",
      identity = "a comparison with zero is one instruction, with the arms swapped for its inverse")
  static @Nullable Value toConditional(SelectConditionNode node, Builder b) {
    if (!node.x().is(0) && !node.y().is(0)) {
      return null;
    }
    Value tested = node.y().is(0) ? node.x() : node.y();
    Condition code = node.y().is(0) ? node.code() : node.code().swapped();
    code = code == Condition.UGT ? Condition.NE : code == Condition.ULE ? Condition.EQ : code;
    Value direct = conditional(b, code, tested, node);
    return direct != null || !code.isFloat()
        ? direct
        : conditional(b, code.swapped(), b.floatNegate(tested), node);
  }

  /**
   * The inverse of an ordered float comparison is unordered, so {@code x < 0} is no inverse of
   * {@code x >= 0}.
   */
  private static @Nullable Value conditional(
      Builder b, Condition code, Value tested, SelectConditionNode node) {
    if (ConditionalNode.CODES.contains(code)) {
      return b.make(new ConditionalNode(code), node.type(), tested, node.ifTrue(), node.ifFalse());
    }
    return ConditionalNode.CODES.contains(code.inverse())
        ? b.make(
            new ConditionalNode(code.inverse()), node.type(), tested, node.ifFalse(), node.ifTrue())
        : null;
  }

  @Rule(
      on = Request.CUSTOM,
      name = "r600.select-cc-two-steps",
      identity = "compare into a register, then choose by whether that is zero")
  static Value twoSteps(SelectConditionNode node, Builder b) {
    boolean inverts = node.code().holdsUnordered() && node.code() != Condition.FUNE;
    Condition code = inverts ? node.code().inverse() : node.code();
    Value x = node.x();
    Value y = node.y();
    Value holds =
        switch (code) {
          case FONE -> b.or(b.compare(Condition.FOGT, x, y), b.compare(Condition.FOGT, y, x));
          case FORD -> b.and(b.compare(Condition.FOEQ, x, x), b.compare(Condition.FOEQ, y, y));
          default -> requireNonNull(set(b, code, x, y, ValueType.I1));
        };
    return requireNonNull(conditional(b, inverts ? Condition.EQ : Condition.NE, holds, node));
  }

  @Rule(
      name = "r600.cnd-of-booleans",
      identity = "c ? true : false is c, and c ? -1 : 0 is c as it lies in its register")
  static @Nullable Value ofBooleans(ConditionalNode node, Builder b) {
    boolean passesOn =
        node.operand(0).type() == ValueType.I1
            && node.attributes() == Condition.EQ
            && node.type().isInteger()
            && node.operand(1).is(0)
            && node.operand(2).is(-1);
    return passesOn ? b.signExtend(node.operand(0), node.type()) : null;
  }

  @Rule(
      name = "r600.add-boolean",
      identity = "x + zext c = x - sext c, and x - zext c = x + sext c, where sext costs nothing")
  static @Nullable Value addBoolean(IntegerBinaryNode node, Builder b) {
    for (int side = node instanceof AddNode ? 0 : node instanceof SubtractNode ? 1 : 2;
        side < 2;
        side++) {
      if (node.operand(side).node() instanceof ConditionalNode one
          && one.attributes() == Condition.EQ
          && one.operand(0).type() == ValueType.I1
          && one.operand(1).is(0)
          && one.operand(2).is(1)) {
        Value mask = b.signExtend(one.operand(0), node.type());
        return node instanceof AddNode
            ? b.subtract(node.operand(1 - side), mask)
            : b.add(node.x(), mask);
      }
    }
    return null;
  }

  /** On floats, NaN and the two zeros would break it. */
  @Rule(
      name = "r600.select-of-select",
      identity = "(c ? a : b) != b ? a : b = c ? a : b, and with == the arms swap, on integers")
  static @Nullable Value selectOfSelect(SelectNode node, Builder b) {
    if (node.condition().node() instanceof SetConditionNode test
        && test.code().isEquality()
        && test.x().node() instanceof SelectNode inner
        && test.y() == inner.ifFalse()
        && node.ifTrue() == inner.ifTrue()
        && node.ifFalse() == inner.ifFalse()) {
      return test.code() == Condition.NE
          ? inner.result()
          : b.select(inner.condition(), /* ifTrue= */ node.ifFalse(), /* ifFalse= */ node.ifTrue());
    }
    return null;
  }
}
