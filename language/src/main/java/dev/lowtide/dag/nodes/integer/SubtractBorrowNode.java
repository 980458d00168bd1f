package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import java.math.BigInteger;

/** {@code x - y - borrow}, and the borrow out. */
public final class SubtractBorrowNode extends CarryNode {
  @Override
  BigInteger exact(BigInteger x, BigInteger y) {
    return x.subtract(y);
  }

  @Override
  long exact(long x, long y) {
    return x - y;
  }

  @Override
  Bits exact(Bits x, Bits y) {
    return x.subtract(y);
  }

  @Override
  KnownBits known(KnownBits x, KnownBits y, KnownBits borrow) {
    return x.add(y.not(), borrow.not());
  }

  @Override
  Value plain(Builder b, Value x, Value y) {
    return b.subtract(x, y);
  }

  @Override
  Value wrapped(Builder b, Value x, Value y, Value difference) {
    return b.compare(Condition.ULT, x, y);
  }
}
