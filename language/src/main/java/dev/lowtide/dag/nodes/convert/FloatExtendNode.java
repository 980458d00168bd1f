package dev.lowtide.dag.nodes.convert;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import org.jspecify.annotations.Nullable;

/** A float in a wider type. */
public abstract class FloatExtendNode extends FloatResizeNode {
  @Specialization
  long extend(long x) {
    return encode(decode(x));
  }

  @Rule(
      on = Request.SOFTEN,
      name = "fpext.half",
      identity = "a half is converted from its bits, by way of f32")
  @Nullable Value fromHalf(Builder b) {
    if (x().type() != ValueType.F16) {
      return null;
    }
    Value single =
        b.make(HalfToFloatNodeGen.create(), ValueType.F32, b.promote(Extension.ANY, b.bitsOf(x())));
    return b.floatResize(single, type());
  }
}
