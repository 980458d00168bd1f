package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;

/** A count of some of an integer's bits, in that integer's type. */
public abstract class BitCountNode extends UnaryNode {
  @Override
  protected final KnownBits knownBits(int lane, int depth) {
    return KnownBits.atMost(bits(), bits());
  }

  /** A count of zeros that starts in one half, and goes on in the other if it finds no one. */
  final Value countThrough(Builder b, Value first, Value second) {
    Value onward = b.add(b.apply(blank(), second), b.constant(first.type(), first.bits()));
    return b.zeroExtend(
        b.select(b.compare(Condition.EQ, first, 0), onward, b.apply(blank(), first)), type());
  }
}
