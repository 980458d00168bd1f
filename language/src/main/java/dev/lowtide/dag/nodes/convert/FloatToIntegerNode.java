package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Idempotent;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.term.Bits;
import java.math.BigDecimal;
import java.math.BigInteger;

/** A float's whole part as an integer. One that does not fit gives junk. */
public abstract class FloatToIntegerNode extends UnaryNode {
  private final boolean signed;

  FloatToIntegerNode(boolean signed) {
    this.signed = signed;
  }

  @Idempotent
  final boolean fitsInt() {
    return bits() <= Integer.SIZE;
  }

  @Specialization(guards = "fitsInt()")
  long narrow(long bits) {
    double x = decode(bits);
    long limit = 1L << (signed ? bits() - 1 : bits());
    long least = signed ? -limit : 0;
    return wrap(x > (double) (least - 1) && x < (double) limit ? (long) x : junk(bits));
  }

  @Specialization(guards = "!fitsInt()")
  @TruffleBoundary
  Object convert(long bits) {
    double x = decode(bits);
    if (Double.isFinite(x)) {
      BigInteger whole =
          Math.abs(x) < 0x1p62 ? BigInteger.valueOf((long) x) : new BigDecimal(x).toBigInteger();
      if (signed
          ? whole.bitLength() < bits()
          : whole.signum() >= 0 && whole.bitLength() <= bits()) {
        return wrap(whole);
      }
    }
    return junk(type().element(), bits);
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return operandSort()
        .fitsInteger(signed, bits(), x)
        .choose(operandSort().toInteger(signed, bits(), x), open);
  }

  public boolean isSigned() {
    return signed;
  }

  @Override
  public Object attributes() {
    return Extension.of(signed);
  }

  @Override
  public boolean isWellTyped() {
    return type().isInteger() && x().type().isFloat();
  }

  @Rule(
      on = Request.PROMOTE,
      name = "fptoi.promote",
      identity = "a result that fits the narrow type is the same in the wide one")
  Value promote(Builder b) {
    return b.truncate(b.floatToInteger(signed, x(), type().container()), type());
  }

  @Rule(
      on = Request.SPLIT,
      name = "fptoi.by-shifting",
      identity = "the whole part is the significand shifted by the exponent")
  Value byShifting(Builder b) {
    int fraction = Floats.fractionBits(x().bits());
    Value bits = b.bitsOf(x());
    Value significand =
        b.or(b.and(bits, KnownBits.low(fraction)), b.constant(bits.type(), 1L << fraction));
    Value shift = b.add(Floats.exponentField(b, x()), b.i32(-Floats.bias(x().bits()) - fraction));
    Value right =
        b.shiftRight(significand, b.minMax(Condition.ULT, b.negate(shift), b.i32(fraction + 1)));
    Value size =
        b.select(
            b.compare(Condition.SGT, shift, 0),
            b.shiftLeft(b.zeroExtend(significand, type()), shift),
            b.zeroExtend(right, type()));
    Value sign = b.signExtend(b.signMask(bits), type());
    return signed ? b.subtract(b.xor(size, sign), sign) : size;
  }
}
