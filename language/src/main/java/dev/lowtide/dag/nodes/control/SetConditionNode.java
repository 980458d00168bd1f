package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.ExtendNode;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.dag.nodes.floating.FloatTerms;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A comparison, with an i1 result. */
public abstract class SetConditionNode extends BinaryNode {
  private final Condition code;

  SetConditionNode(Condition code) {
    this.code = code;
  }

  @Specialization
  long narrow(long x, long y) {
    return holds(code, x(), x, y) ? 1 : 0;
  }

  @Specialization
  @TruffleBoundary
  long wide(BigInteger x, BigInteger y) {
    return code.holds(number(code.isSigned(), x).compareTo(number(code.isSigned(), y))) ? 1 : 0;
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return holds(code, x(), x, y);
  }

  /** The term of a comparison of two scalars that have the type of {@code like}. */
  public static Bits holds(Condition code, Value like, Bits x, Bits y) {
    if (code.isFloat()) {
      FloatSort sort = FloatSort.of(like.bits());
      Bits left = FloatTerms.flush(x, like);
      Bits right = FloatTerms.flush(y, like);
      Bits unequal = sort.isLess(left, right).choose(truth(code.holds(-1)), truth(code.holds(1)));
      return sort.areUnordered(left, right)
          .choose(
              truth(code.holdsUnordered()),
              sort.isEqual(left, right).choose(truth(code.holds(0)), unequal));
    }
    return switch (code.unsigned()) {
      case EQ -> x.isEqualTo(y);
      case NE -> x.isEqualTo(y).not();
      case ULT -> x.isLessThan(code.isSigned(), y);
      case UGE -> x.isLessThan(code.isSigned(), y).not();
      case UGT -> y.isLessThan(code.isSigned(), x);
      case ULE -> y.isLessThan(code.isSigned(), x).not();
      default -> throw new IllegalArgumentException(code + " compares floats");
    };
  }

  /** Compares two narrow scalars that have the type of {@code like}. */
  public static boolean holds(Condition code, Value like, long x, long y) {
    if (code.isFloat()) {
      double left = Floats.read(x, like);
      double right = Floats.read(y, like);
      return (Double.isNaN(left) || Double.isNaN(right))
          ? code.holdsUnordered()
          : code.holds(left < right ? -1 : left > right ? 1 : 0);
    }
    return code.holds(
        code.isSigned()
            ? Long.compare(Scalars.signExtend(x, like.bits()), Scalars.signExtend(y, like.bits()))
            : Long.compareUnsigned(x, y));
  }

  private static Bits truth(boolean holds) {
    return Bits.of(1, holds ? 1 : 0);
  }

  public Condition code() {
    return code;
  }

  @Override
  public Object attributes() {
    return code;
  }

  @Override
  public boolean isWellTyped() {
    return x().type() == y().type()
        && code.isFloat() == x().type().isFloat()
        && type() == x().type().withElement(ValueType.I1);
  }

  /** The condition code decides first, then the compared type. */
  @Override
  public Action action(ActionTable table) {
    Action forCode = table.condition(code, x().type());
    return forCode == Action.LEGAL ? table.action(operation(), x().type()) : forCode;
  }

  /** A test of the sign needs nothing else. */
  @Override
  public long demandedBits(int operand, long demanded) {
    boolean testsSign =
        switch (code) {
          case SLT, SGE -> y().is(0);
          case SGT, SLE -> y().is(-1);
          default -> false;
        };
    return operand == 0 && testsSign ? 1L << (x().bits() - 1) : -1L;
  }

  @Rule(name = "setcc.commute", identity = "c cc x = x swapped(cc) c")
  @Nullable Value commute(Builder b) {
    return x().isConstant() && !y().isConstant() ? b.compare(code.swapped(), y(), x()) : null;
  }

  @Rule(
      name = "setcc.decided",
      identity = "a comparison that all possible operands answer alike is a constant")
  @Nullable Value decided(Builder b) {
    if (code.isFloat() || !x().type().isNarrow()) {
      return null;
    }
    KnownBits left = x().knownBits();
    KnownBits right = y().knownBits();
    if (code.isSigned() && !(left.isNonNegative() && right.isNonNegative())) {
      return null;
    }
    int least = x() == y() ? 0 : Long.compareUnsigned(left.ones(), right.maximum());
    int greatest = x() == y() ? 0 : Long.compareUnsigned(left.maximum(), right.ones());
    boolean alike =
        code.holds(least) == code.holds(greatest)
            && (least >= 0 || greatest <= 0 || code.holds(0) == code.holds(least));
    return alike ? b.bool(code.holds(least)) : null;
  }

  @Rule(name = "setcc.of-boolean", identity = "ext(c) != 0 is c, and ext(c) == 0 is not c")
  @Nullable Value ofBoolean(Builder b) {
    if (code.isEquality()
        && y().is(0)
        && x().node() instanceof ExtendNode extend
        && extend.x().bits() == 1
        && extend.extension() != Extension.ANY) {
      return code == Condition.NE ? extend.x() : b.not(extend.x());
    }
    return null;
  }

  @Rule(
      name = "setcc.of-select",
      identity = "(c ? j : k) cc l, for constants, is c, not c, or a constant")
  @Nullable Value ofSelect(Builder b) {
    if (x().type().isNarrow()
        && y().isConstant()
        && x().node() instanceof SelectNode select
        && select.ifTrue().isConstant()
        && select.ifFalse().isConstant()) {
      boolean ifTrue = holds(code, x(), select.ifTrue().longValue(), y().longValue());
      boolean ifFalse = holds(code, x(), select.ifFalse().longValue(), y().longValue());
      return ifTrue == ifFalse
          ? b.bool(ifTrue)
          : ifTrue ? select.condition() : b.not(select.condition());
    }
    return null;
  }

  @Rule(
      name = "setcc.narrow",
      identity = "64-bit operands that are extended alike compare as their low halves do")
  @Nullable Value narrowOperands(Builder b) {
    if (x().type() != ValueType.I64) {
      return null;
    }
    if (x().fitsUnsigned(32) && y().fitsUnsigned(32)) {
      return b.compare(code.unsigned(), b.low(x()), b.low(y()));
    }
    return x().fitsSigned(32) && y().fitsSigned(32)
        ? b.compare(code, b.low(x()), b.low(y()))
        : null;
  }

  @Rule(
      on = Request.PROMOTE,
      name = "setcc.promote",
      identity = "operands that are extended by their signedness compare the same")
  Value promote(Builder b) {
    return again(b, type(), x -> b.promote(Extension.of(code.isSigned()), x));
  }

  @Rule(
      on = Request.EXPAND,
      name = "setcc.to-select-cc",
      identity = "x cc y = x cc y ? true : false")
  @Nullable Value toSelect(Builder b) {
    boolean targetLowersIt =
        b.target().actions().action(SelectConditionNode.class, type()) == Action.CUSTOM;
    return targetLowersIt && b.target().isLegal(x().type())
        ? b.selectIf(code, x(), y(), b.bool(true), b.bool(false))
        : null;
  }

  @Rule(
      on = Request.SPLIT,
      name = "setcc.split",
      identity = "the high halves decide, unless they are equal")
  Value split(Builder b) {
    Value high = b.compare(code, b.high(x()), b.high(y()));
    Value low = b.compare(code.unsigned(), b.low(x()), b.low(y()));
    if (code.isEquality()) {
      return code == Condition.EQ ? b.and(high, low) : b.or(high, low);
    }
    return b.select(b.compare(Condition.EQ, b.high(x()), b.high(y())), low, high);
  }
}
