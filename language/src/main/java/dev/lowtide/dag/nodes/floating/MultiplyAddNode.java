package dev.lowtide.dag.nodes.floating;

import static dev.lowtide.term.Round.NEAREST_EVEN;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.term.Bits;
import java.util.List;

/** {@code x * y + z}, which may or may not be fused. It runs with both roundings. */
public abstract class MultiplyAddNode extends TernaryFloatNode {
  @Specialization
  long multiplyAdd(long x, long y, long z) {
    return encode(decode(encode(decode(x) * decode(y))) + decode(z));
  }

  @Override
  protected Bits laneTerm(List<Bits> inputs, Bits open) {
    List<Bits> read = inputs.stream().map(this::floatInput).toList();
    Bits product = floatInput(sort().multiply(NEAREST_EVEN, read.get(0), read.get(1)));
    Bits twice = floatResult(sort().add(NEAREST_EVEN, product, read.get(2)), open);
    Bits once =
        floatResult(
            sort().fusedMultiplyAdd(NEAREST_EVEN, read.get(0), read.get(1), read.get(2)), open);
    return open.isEqualTo(once).choose(once, twice);
  }

  @Rule(
      on = Request.EXPAND,
      name = "fmuladd.expand",
      identity = "fmuladd(x, y, z) may be x * y + z")
  Value expand(Builder b) {
    return b.floatAdd(b.floatMultiply(operand(0), operand(1)), operand(2));
  }
}
