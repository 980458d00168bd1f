package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.floating.FloatNegateNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.term.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The same bits under another type. From an integer to an illegal float, this is glue. */
public final class BitcastNode extends PureNode {
  public Value x() {
    return operand(0);
  }

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    if (type().isNarrow() && x().type().isNarrow()) {
      writeLong(frame, 0, readLong(frame, 0));
    } else {
      super.run(frame, item);
    }
  }

  /** A 64-bit number and its two dwords. */
  @Override
  protected boolean evaluatesInline() {
    return (type().isNarrow() && x().type() == ValueType.V2I32)
        || (type() == ValueType.V2I32 && x().type().isNarrow());
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    if (evaluatesInline()) {
      return inputs[0] instanceof Object[] dwords
          ? (Object) ((Long) dwords[1] << 32 | (Long) dwords[0])
          : new Object[] {(Long) inputs[0] & ValueType.I32.mask(), (Long) inputs[0] >>> 32};
    }
    return Scalars.unpack(Scalars.pack(inputs[0], x().type()), type());
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    return inputs.getFirst();
  }

  private boolean isScalar() {
    return !type().isVector() && !x().type().isVector();
  }

  @Override
  public boolean isWellTyped() {
    return x().type().totalBits() == type().totalBits();
  }

  @Override
  public boolean isGlue() {
    return isScalar() && type().isFloat();
  }

  @Override
  public Action action(ActionTable table) {
    return isScalar() ? Action.LEGAL : Action.EXPAND;
  }

  @Override
  public boolean removesGlue() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    int part = x().bits();
    if (part == bits()) {
      return x().knownBits(firstPart(lane), depth);
    }
    if (part % bits() == 0 && part <= Long.SIZE) {
      int count = part / bits();
      return x().knownBits(lane / count, depth).shiftRight(lane % count * bits()).resize(bits());
    }
    long zeros = 0;
    long ones = 0;
    // Many parts would make the query wide, so it goes less deep.
    for (int index = 0, count = bits() % part == 0 ? bits() / part : 0; index < count; index++) {
      KnownBits known = x().knownBits(firstPart(lane) + index, depth + count / 4);
      zeros |= known.zeros() << (index * part);
      ones |= known.ones() << (index * part);
    }
    return new KnownBits(bits(), zeros, ones);
  }

  /** The operand's element that holds the lowest bit of one of the result's. */
  private int firstPart(int lane) {
    return type().isVector() ? lane * bits() / x().bits() : 0;
  }

  /** The one that holds the highest bit. */
  private int lastPart(int lane) {
    return ((type().isVector() ? lane + 1 : 1) * bits() - 1) / x().bits();
  }

  @Override
  protected int signBits(int lane, int depth) {
    return bits() % x().bits() == 0 ? x().signBits(lastPart(lane), depth) : 1;
  }

  @Override
  protected boolean isUndefined(int lane, int depth) {
    for (int part = firstPart(lane); part <= lastPart(lane); part++) {
      if (!x().isUndefined(part, depth)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    int part = x().bits();
    if (bits() > Long.SIZE || (part % bits() != 0 && bits() % part != 0)) {
      return -1L;
    }
    long needed = 0;
    for (int offset = 0; offset < Math.max(part, bits()); offset += Math.min(part, bits())) {
      needed |= part < bits() ? demanded >>> offset : demanded << offset;
    }
    return needed;
  }

  @Override
  public long demandedElements(int operand, long demanded) {
    if (!type().isNarrow() && !type().hasElementMask()) {
      return -1L;
    }
    // What is demanded of a scalar is its bits, which are as elements of one bit.
    int unit = type().isVector() ? bits() : 1;
    long needed = 0;
    for (long rest = demanded & (type().isVector() ? type().elementMask() : type().mask());
        rest != 0;
        rest &= rest - 1) {
      int start = Long.numberOfTrailingZeros(rest) * unit;
      needed |=
          KnownBits.low((start + unit - 1) / x().bits() + 1) & ~KnownBits.low(start / x().bits());
    }
    return needed;
  }

  @Rule(name = "demanded.float-sign", identity = "the sign bit of -x is the inverse of that of x")
  @Nullable Value sign(Builder b) {
    return isScalar()
            && type().isInteger()
            && x().node() instanceof FloatNegateNode negated
            && result().demandedBits() == Floats.signBit(bits())
        ? b.not(b.bitsOf(negated.x()))
        : null;
  }

  @Rule(
      on = Request.UNGLUE,
      name = "bitcast.of-glue",
      identity = "a bitcast and its inverse cancel")
  @Nullable Value ofGlue(Builder b) {
    boolean cancels = x().node() instanceof BitcastNode inner && inner.x().type() == type();
    return cancels || x().isUndefined() || (x().isConstant() && isScalar())
        ? b.bitcast(x(), type())
        : null;
  }

  @Rule(
      on = Request.SCALARIZE,
      name = "bitcast.regroup",
      identity = "element i holds the bits from i times its width on")
  Value regroup(Builder b) {
    return BitString.of(b, List.of(x())).read(0, type());
  }
}
