package dev.lowtide.dag.nodes.integer;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.term.Bits;
import java.math.BigInteger;

/** The magnitude of a signed integer. The least integer is its own. */
public abstract class AbsoluteNode extends UnaryNode {
  @Specialization
  long narrow(long x) {
    return wrap(signed(x) < 0 ? -x : x);
  }

  @Specialization
  @TruffleBoundary
  Object wide(BigInteger x) {
    return wrap(number(true, x).abs());
  }

  @Override
  protected Bits unaryTerm(Bits x, Bits open) {
    return x.sign().choose(x.constant(0).subtract(x), x);
  }

  @Rule(on = Request.PROMOTE, name = "abs.promote", identity = "|x| = trunc |sext x|")
  Value promote(Builder b) {
    return b.truncate(b.apply(blank(), b.promote(Extension.SIGN, x())), type());
  }

  @Rule(on = Request.EXPAND, name = "abs.expand", identity = "|x| = max(x, -x)")
  Value expand(Builder b) {
    return b.minMax(Condition.SGT, x(), b.negate(x()));
  }
}
