package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.ActionTable;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;

/**
 * Whether a float is in one of the classes of a mask. From bit 0: signalling NaN, quiet NaN, then
 * infinite, normal, denormal and zero with a minus sign, then the same in reverse with a plus sign.
 */
public abstract class FloatClassNode extends UnaryNode {
  private final int mask;

  FloatClassNode(int mask) {
    this.mask = mask;
  }

  @Specialization
  long test(long x) {
    long[] starts = starts();
    long size = x & ~Floats.signBit(x().bits());
    int kind = 0;
    while (kind < 5 && size >= starts[kind + 1]) {
      kind++;
    }
    return includes(kind, size != x) ? 1 : 0;
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    FloatSort sort = operandSort();
    Bits size =
        sort.isZero(x)
            .choose(Bits.of(4, 0), sort.isDenormal(x).choose(Bits.of(4, 1), Bits.of(4, 2)));
    Bits rank = sort.isInfinite(x).choose(Bits.of(4, 3), size);
    Bits number = x.sign().choose(rank.constant(5).subtract(rank), rank.constant(6).add(rank));
    Bits place = sort.isNan(x).choose(sort.fraction(x).sign().resize(false, 4), number);
    return Bits.of(10, mask).shiftRight(false, place).field(0, 1);
  }

  /**
   * Where the magnitudes of zero, denormal, normal, infinite, signalling and quiet floats start.
   */
  private long[] starts() {
    long infinity = Floats.infinity(x().bits());
    long normal = 1L << Floats.fractionBits(x().bits());
    return new long[] {
      0, 1, normal, infinity, infinity + 1, infinity + normal / 2, Floats.signBit(x().bits())
    };
  }

  private boolean includes(int kind, boolean negative) {
    return (mask >> (kind >= 4 ? kind - 4 : negative ? 5 - kind : 6 + kind) & 1) != 0;
  }

  @Override
  public Integer attributes() {
    return mask;
  }

  @Override
  public boolean isWellTyped() {
    return x().type().isFloat() && type() == x().type().withElement(ValueType.I1);
  }

  @Override
  protected boolean widensExactly() {
    return false;
  }

  @Override
  public Action action(ActionTable table) {
    return table.action(operation(), x().type());
  }

  @Rule(
      on = Request.EXPAND,
      name = "fpclass.expand",
      identity = "each class is a range of bit patterns")
  Value expand(Builder b) {
    long[] starts = starts();
    Value bits = b.bitsOf(x());
    Value found = b.bool(false);
    for (int kind = 0; kind < 6; kind++) {
      boolean positive = includes(kind, false);
      boolean negative = includes(kind, true);
      if (positive || negative) {
        Value key = positive && negative ? b.and(bits, ~starts[6]) : bits;
        Value start = b.constant(bits.type(), starts[kind] + (positive ? 0 : starts[6]));
        found =
            b.or(
                found,
                b.compare(Condition.ULT, b.subtract(key, start), starts[kind + 1] - starts[kind]));
      }
    }
    return found;
  }
}
