package dev.lowtide.nodes;

import com.oracle.truffle.api.dsl.Specialization;

/** The angle of the point whose y and x are the operands: C's {@code atan2}. */
public abstract class AngleNode extends BinaryNode {
  @Specialization
  long angle(long rise, long run) {
    return encode(StrictMath.atan2(decode(rise), decode(run)));
  }
}
