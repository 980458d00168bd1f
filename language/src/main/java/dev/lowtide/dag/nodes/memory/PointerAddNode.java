package dev.lowtide.dag.nodes.memory;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.term.Bits;
import org.jspecify.annotations.Nullable;

/**
 * A 64-bit address plus an offset. Unlike a plain sum it is not split, so that selection can still
 * tell the base from the offset.
 */
public abstract class PointerAddNode extends BinaryNode {
  @Specialization
  long add(long base, long offset) {
    return base + offset;
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    return x.add(y);
  }

  @Override
  public boolean isWellTyped() {
    return type().element() == ValueType.I64 && super.isWellTyped();
  }

  @Rule(name = "pointer-add.zero", identity = "p + 0 = p")
  @Nullable Value zero(Builder b) {
    return y().is(0) ? x() : null;
  }

  @Rule(name = "pointer-add.constant-outward", identity = "(p + c) + x = p + (x + c) = (p + x) + c")
  @Nullable Value constantOutward(Builder b) {
    if (x().node() instanceof PointerAddNode inner && inner.y().isConstant()) {
      return y().isConstant()
          ? b.offset(inner.x(), inner.y().longValue() + y().longValue())
          : b.offset(b.offset(inner.x(), y()), inner.y());
    }
    return y().node() instanceof AddNode sum && sum.y().isConstant()
        ? b.offset(b.offset(x(), sum.x()), sum.y())
        : null;
  }
}
