package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Copies the sign of an integer's low bits over the rest: LLVM's {@code sign_extend_inreg}. */
public abstract class SignExtendLowNode extends UnaryNode {
  private final int width;

  SignExtendLowNode(int width) {
    this.width = width;
  }

  @Specialization
  long narrow(long x) {
    return wrap(Scalars.signExtend(x, width));
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x) {
    return wrap(Scalars.signed(x.and(Scalars.ones(width)), width));
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.field(0, width).resize(true, bits());
  }

  /** How many low bits are kept. */
  @Override
  public Integer attributes() {
    return width;
  }

  /** The inner type decides, where the target has an entry for it; else the result's does. */
  @Override
  public Action action(ActionTable table) {
    boolean innerIsLegal =
        type() == ValueType.I32 && table.isLegal(operation(), ValueType.integer(width));
    return innerIsLegal ? Action.LEGAL : super.action(table);
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    return x().knownBits(lane, depth).resize(width).signExtend(bits());
  }

  @Override
  protected int signBits(int lane, int depth) {
    return Math.max(bits() - width + 1, x().signBits(lane, depth));
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return (demanded & KnownBits.low(width)) | (demanded >>> width != 0 ? 1L << (width - 1) : 0);
  }

  @Override
  public @Nullable Value bypass(long demanded) {
    return demanded >>> width == 0 ? x() : null;
  }

  @Rule(
      name = "demanded.sext-inreg-to-shift",
      identity = "if only the sign bit is demanded, shifting it to the top will do")
  @Nullable Value toShift(Builder b) {
    return type().isNarrow()
            && result().demandedBits() == 1L << (bits() - 1)
            && !x().fitsSigned(width)
        ? b.shiftLeft(x(), bits() - width)
        : null;
  }

  @Rule(
      name = "sext-inreg.to-zero-extend",
      identity = "copies of a sign bit that is clear are zeros")
  @Nullable Value toZeroExtend(Builder b) {
    return bits() <= Long.SIZE && (x().knownBits().zeros() >> (width - 1) & 1) != 0
        ? b.extendLow(Extension.ZERO, x(), width)
        : null;
  }

  @Rule(
      name = "sext-inreg.redundant",
      identity = "a value that is already sign-extended stays as it is")
  @Nullable Value redundant(Builder b) {
    return x().fitsSigned(width) ? x() : null;
  }

  @Rule(
      on = Request.PROMOTE,
      name = "sext-inreg.promote",
      identity = "the bits above the inner type do not matter")
  Value promote(Builder b) {
    return b.truncate(b.extendLow(Extension.SIGN, b.promote(Extension.ANY, x()), width), type());
  }

  @Rule(
      on = Request.SPLIT,
      name = "sext-inreg.split",
      identity = "extend the half that holds the sign bit")
  Value split(Builder b) {
    if (width > bits() / 2) {
      return b.pair(b.low(x()), b.extendLow(Extension.SIGN, b.high(x()), width - bits() / 2));
    }
    return b.signExtend(b.extendLow(Extension.SIGN, b.low(x()), width), type());
  }

  @Rule(
      on = Request.EXPAND,
      name = "sext-inreg.shift-pair",
      identity = "shift the sign bit to the top, and back")
  Value shiftPair(Builder b) {
    return b.shiftRightArithmetic(b.shiftLeft(x(), bits() - width), bits() - width);
  }
}
