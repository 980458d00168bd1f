package dev.lowtide.dag.nodes.floating;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.dsl.Idempotent;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code x * y + z}, rounded once. */
public abstract class FusedMultiplyAddNode extends TernaryFloatNode {
  @Idempotent
  final boolean isSingle() {
    return bits() == 32;
  }

  @Specialization(guards = "isSingle()")
  long single(long x, long y, long z) {
    return encode(Floats.fma((float) decode(x), (float) decode(y), (float) decode(z)));
  }

  /** A double rounds a sum of halves only when one term is too small to make a tie. */
  @Specialization(guards = "!isSingle()")
  long other(long x, long y, long z) {
    return encode(Floats.fma(decode(x), decode(y), decode(z)));
  }

  @Override
  protected Bits laneTerm(List<Bits> inputs, Bits open) {
    List<Bits> read = inputs.stream().map(this::floatInput).toList();
    return floatResult(
        sort().fusedMultiplyAdd(NEAREST_EVEN, read.get(0), read.get(1), read.get(2)), open);
  }

  @Rule(
      on = Request.SOFTEN,
      name = "fma.half",
      identity =
          "the product of halves is exact in f32, and a sum rounded to odd rounds again correctly")
  @Nullable Value half(Builder b) {
    if (type() != ValueType.F16) {
      return null;
    }
    Value product =
        b.floatMultiply(
            b.floatResize(operand(0), ValueType.F32), b.floatResize(operand(1), ValueType.F32));
    Value addend = b.floatResize(operand(2), ValueType.F32);
    Value sum = b.floatAdd(product, addend);
    // Knuth's two-sum gives the rounding error exactly.
    Value taken = b.floatSubtract(sum, product);
    Value error =
        b.floatAdd(
            b.floatSubtract(product, b.floatSubtract(sum, taken)), b.floatSubtract(addend, taken));
    Value sameSign = b.compare(Condition.SGE, b.xor(b.bitsOf(error), b.bitsOf(sum)), 0);
    return b.floatResize(
        Floats.toOdd(b, sum, b.compareFloat(Condition.FONE, error, 0), sameSign), type());
  }
}
