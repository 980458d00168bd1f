package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code x + y + carry}, and the carry out. */
public final class AddCarryNode extends CarryNode {
  @Override
  BigInteger exact(BigInteger x, BigInteger y) {
    return x.add(y);
  }

  @Override
  long exact(long x, long y) {
    return x + y;
  }

  @Override
  Bits exact(Bits x, Bits y) {
    return x.add(y);
  }

  @Override
  KnownBits known(KnownBits x, KnownBits y, KnownBits carry) {
    return x.add(y, carry);
  }

  @Override
  Value plain(Builder b, Value x, Value y) {
    return b.add(x, y);
  }

  @Override
  Value wrapped(Builder b, Value x, Value y, Value sum) {
    return b.compare(Condition.ULT, sum, y);
  }

  @Rule(name = "add-carry.small", identity = "a sum whose operands are small enough has no carry")
  @Nullable List<Value> small(Builder b) {
    if (bits() >= Long.SIZE || !carryIn().is(0)) {
      return null;
    }
    long greatest = operand(0).knownBits().maximum() + operand(1).knownBits().maximum();
    return greatest <= type().mask() ? List.of(b.add(operand(0), operand(1)), b.bool(false)) : null;
  }
}
