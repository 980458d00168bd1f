package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.nodes.BinaryNode;

/** The angle of the point whose y and x are the operands: C's {@code atan2}. */
public abstract class AngleNode extends BinaryNode {
  @Specialization
  @TruffleBoundary
  long angle(long rise, long run) {
    return encode(StrictMath.atan2(decode(rise), decode(run)));
  }
}
