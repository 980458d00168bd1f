package dev.lowtide.dag.nodes.convert;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;
import org.jspecify.annotations.Nullable;

/** Widens an integer. */
public abstract class ExtendNode extends UnaryNode {
  public abstract Extension extension();

  @Override
  public final boolean isWellTyped() {
    return type().isInteger()
        && x().type().isInteger()
        && x().bits() < bits()
        && x().type().lanes() == type().lanes();
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    boolean demandsNewBits = bits() > Long.SIZE || (demanded & ~x().type().mask()) != 0;
    return demanded
        | (demandsNewBits && extension() == Extension.SIGN ? 1L << (x().bits() - 1) : 0);
  }

  @Rule(
      name = "extend.twice",
      identity = "ext(ext x) = ext x, and a zero-extended value is not negative")
  final @Nullable Value twice(Builder b) {
    if (x().node() instanceof ExtendNode inner) {
      boolean absorbs =
          extension() == Extension.ANY
              || inner.extension() == extension()
              || inner.extension() == Extension.ZERO;
      return absorbs ? b.resize(inner.extension(), inner.x(), type()) : null;
    }
    return null;
  }

  @Rule(name = "extend.of-truncate", identity = "ext(trunc x) extends the low bits of x in place")
  final @Nullable Value ofTruncate(Builder b) {
    return x().node() instanceof TruncateNode inner && inner.x().type() == type()
        ? b.extendLow(extension(), inner.x(), x().bits())
        : null;
  }

  @Rule(
      on = Request.PROMOTE,
      name = "extend.promote",
      identity = "extend within the operand's container, then resize that")
  final @Nullable Value promote(Builder b) {
    if (x().bits() > 1 && x().type() != x().type().container()) {
      // An any-extension to the operand's container is the glue that the operand's rule will meet.
      boolean isGlue = extension() == Extension.ANY && type() == x().type().container();
      return isGlue ? null : b.resize(extension(), b.promote(extension(), x()), type());
    }
    return b.truncate(b.resize(extension(), x(), type().container()), type());
  }

  @Rule(
      on = Request.SPLIT,
      name = "extend.split",
      identity = "the high half is undefined, zero, or the sign of the low half")
  final @Nullable Value split(Builder b) {
    if (x().bits() > bits() / 2) {
      return null;
    }
    Value low = b.resize(extension(), x(), type().half());
    return b.pair(
        low,
        switch (extension()) {
          case ANY -> b.undefined(low.type());
          case ZERO -> b.constant(low.type(), 0);
          case SIGN -> b.signMask(low);
        });
  }

  @Rule(
      on = Request.EXPAND,
      name = "extend.boolean",
      identity = "zext c = c ? 1 : 0, and sext c = c ? -1 : 0")
  final @Nullable Value ofBoolean(Builder b) {
    return x().bits() == 1
        ? b.select(
            x(), b.constant(type(), extension() == Extension.SIGN ? -1 : 1), b.constant(type(), 0))
        : null;
  }

  @Rule(name = "demanded.any-extend", identity = "new bits that are not demanded may be anything")
  final @Nullable Value toAnyExtend(Builder b) {
    return type().isNarrow()
            && x().bits() > 1
            && (result().demandedBits() & ~x().type().mask()) == 0
        ? b.anyExtend(x(), type())
        : null;
  }
}
