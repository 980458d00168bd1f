package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.floating.Floats;
import org.jspecify.annotations.Nullable;

/** A float rounded to a narrower type: LLVM's {@code fp_round}. */
public abstract class FloatNarrowNode extends FloatResizeNode {
  @Specialization
  long narrow(long x) {
    return encode(decode(x));
  }

  @Rule(
      on = Request.SOFTEN,
      name = "fptrunc.half",
      identity =
          "a half is converted to its bits; from f64 by way of an f32 that is rounded to odd")
  @Nullable Value toHalf(Builder b) {
    if (type() != ValueType.F16) {
      return null;
    }
    Value single = b.floatResize(x(), ValueType.F32);
    if (single != x()) {
      Value back = b.floatResize(single, x().type());
      Value tooSmall = b.compare(Condition.FOGT, b.floatAbsolute(x()), b.floatAbsolute(back));
      single = Floats.toOdd(b, single, b.compare(Condition.FONE, x(), back), tooSmall);
    }
    return b.bitcast(
        b.truncate(b.make(FloatToHalfNodeGen.create(), ValueType.I32, single), ValueType.I16),
        type());
  }
}
