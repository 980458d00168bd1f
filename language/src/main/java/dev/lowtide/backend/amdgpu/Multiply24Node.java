package dev.lowtide.backend.amdgpu;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.util.function.UnaryOperator;

/** The low 32 bits of the product of two 24-bit integers, which the hardware makes at full rate. */
public abstract class Multiply24Node extends BinaryNode {
  private final boolean signed;

  Multiply24Node(boolean signed) {
    this.signed = signed;
  }

  @Specialization
  long multiply(long x, long y) {
    return wrap(low24(x) * low24(y));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return x.field(0, 24).resize(signed, bits()).multiply(y.field(0, 24).resize(signed, bits()));
  }

  private long low24(long x) {
    return signed ? Scalars.signExtend(x, 24) : x & 0xffffff;
  }

  public boolean isSigned() {
    return signed;
  }

  @Override
  public Object attributes() {
    return Extension.of(signed);
  }

  @Override
  protected boolean commutes() {
    return true;
  }

  @Override
  protected KnownBits knownBits(int lane, int depth) {
    UnaryOperator<KnownBits> low24 =
        known -> signed ? known.resize(24).signExtend(32) : known.resize(24).zeroExtend(32);
    return low24
        .apply(x().knownBits(lane, depth))
        .multiply(low24.apply(y().knownBits(lane, depth)));
  }

  @Override
  protected int signBits(int lane, int depth) {
    return signed
        ? Math.max(x().signBits(lane, depth), 9) + Math.max(y().signBits(lane, depth), 9) - 33
        : 1;
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return KnownBits.upTo(demanded) & 0xffffff;
  }
}
