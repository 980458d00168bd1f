package dev.lowtide.dag.nodes;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.convert.Extension;
import java.util.function.BiFunction;

/** An operation that treats each bit alone, so it can be done on any part of its operands. */
public interface Piecewise {
  ValueType type();

  /** This operation on one part of each data operand. */
  Value onPart(Builder b, BiFunction<Builder, Value, Value> part);

  @Rule(on = Request.PROMOTE, name = "piecewise.promote", identity = "op(x) = trunc op(anyext x)")
  default Value promotePieces(Builder b) {
    return b.truncate(onPart(b, (at, x) -> at.promote(Extension.ANY, x)), type());
  }

  @Rule(on = Request.SPLIT, name = "piecewise.split", identity = "op(x) = op(high x):op(low x)")
  default Value splitPieces(Builder b) {
    return b.pair(onPart(b, Builder::low), onPart(b, Builder::high));
  }

  @Rule(on = Request.SOFTEN, name = "piecewise.soften", identity = "op(x) = bitcast op(bits of x)")
  default Value softenPieces(Builder b) {
    return b.bitcast(onPart(b, Builder::bitsOf), type());
  }
}
