package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One limb of a wide sum or difference: takes two integers and a carry, and gives one and a carry.
 */
public abstract class CarryNode extends DagNode {
  /** The result before it wraps. */
  abstract BigInteger exact(BigInteger x, BigInteger y);

  abstract long exact(long x, long y);

  abstract Bits exact(Bits x, Bits y);

  /** The operation without carries. */
  abstract Value plain(Builder b, Value x, Value y);

  /** Whether {@code result = plain(x, y)} wrapped. */
  abstract Value wrapped(Builder b, Value x, Value y, Value result);

  public final Value carryIn() {
    return operand(2);
  }

  @Override
  public final void run(VirtualFrame frame, WorkItem item) {
    if (bits() <= Integer.SIZE) {
      long exact = exact(readLong(frame, 0), readLong(frame, 1) + readLong(frame, 2));
      writeLong(frame, 0, exact & type().mask());
      writeLong(frame, 1, exact >> bits() & 1);
      return;
    }
    Object[] results = wide(read(frame, 0), read(frame, 1), readLong(frame, 2));
    write(frame, 0, results[0]);
    write(frame, 1, results[1]);
  }

  @TruffleBoundary
  private Object[] wide(Object x, Object y, long carry) {
    BigInteger exact =
        exact(Scalars.unsigned(x), Scalars.unsigned(y).add(BigInteger.valueOf(carry)));
    return new Object[] {Scalars.of(exact, type()), exact.testBit(bits()) ? 1L : 0L};
  }

  @Override
  public final Bits term(int result, List<Bits> inputs, Bits open) {
    List<Bits> wide = inputs.stream().map(input -> input.resize(false, bits() + 1)).toList();
    Bits exact = exact(exact(wide.get(0), wide.get(1)), wide.get(2));
    return result == 0 ? exact.field(0, bits()) : exact.sign();
  }

  @Override
  public final boolean isWellTyped() {
    return operand(0).type() == type()
        && operand(1).type() == type()
        && carryIn().type() == ValueType.I1;
  }

  /** What is known of the result, given what is of the operands and the carry. */
  abstract KnownBits known(KnownBits x, KnownBits y, KnownBits carry);

  @Override
  protected final KnownBits knownBits(int lane, int depth) {
    return known(
        operand(0).knownBits(lane, depth),
        operand(1).knownBits(lane, depth),
        carryIn().knownBits(lane, depth));
  }

  /** This operation on the halves of x and y: the whole result, and the last carry. */
  final List<Value> onHalves(Builder b, Value x, Value y, Value carry) {
    List<ValueType> types = List.of(x.type().half(), ValueType.I1);
    DagNode low = b.make(blank(), types, List.of(b.low(x), b.low(y), carry));
    DagNode high = b.make(blank(), types, List.of(b.high(x), b.high(y), low.result(1)));
    return List.of(b.pair(low.result(), high.result()), high.result(1));
  }

  @Rule(
      on = Request.SPLIT,
      name = "carry.split",
      identity = "the low half's carry goes into the high half")
  final List<Value> split(Builder b) {
    return onHalves(b, operand(0), operand(1), carryIn());
  }

  @Rule(
      on = Request.EXPAND,
      name = "carry.expand",
      identity = "the carry out is whether either of the two steps wrapped")
  final List<Value> expand(Builder b) {
    Value partial = plain(b, operand(0), operand(1));
    Value carry = b.zeroExtend(carryIn(), type());
    Value whole = plain(b, partial, carry);
    return List.of(
        whole,
        b.or(wrapped(b, operand(0), operand(1), partial), wrapped(b, partial, carry, whole)));
  }

  @Rule(name = "carry.unused", identity = "without a carry in or out, it is the plain operation")
  final @Nullable List<Value> unused(Builder b) {
    boolean plain = carryIn().is(0) && (!result(1).isUsed() || operand(1).is(0));
    return plain ? List.of(plain(b, operand(0), operand(1)), b.bool(false)) : null;
  }
}
