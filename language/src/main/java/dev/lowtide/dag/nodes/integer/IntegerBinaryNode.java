package dev.lowtide.dag.nodes.integer;

import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import org.jspecify.annotations.Nullable;

/** An operation on two integers of its result's type. */
public abstract class IntegerBinaryNode extends BinaryNode {
  /** How the operands must be extended for the low bits of the result to stay the same. */
  protected Extension extension() {
    return Extension.ANY;
  }

  protected boolean associates() {
    return false;
  }

  @Override
  public boolean isWellTyped() {
    return type().isInteger() && super.isWellTyped();
  }

  final boolean hasNarrowConstant() {
    return type().isNarrow() && y().isConstant();
  }

  /** Whether an addend is zero in the demanded bits, and in all that could carry into them. */
  final boolean isZeroUpTo(Value addend, long demanded) {
    long reaching = KnownBits.upTo(demanded);
    return reaching == 0
        || (reaching != type().mask() && (addend.knownBits().maximum() & reaching) == 0);
  }

  /**
   * A constant that the target keeps even if free to choose is not worth asking the users about.
   */
  final boolean mayPreferAnotherConstant(Builder b) {
    return hasNarrowConstant()
        && b.target().preferredConstant(y().longValue(), 0, type()) != y().longValue();
  }

  /**
   * This operation with the target's choice among the constants that have those bits, if it is new.
   */
  final @Nullable Value withPreferredConstant(Builder b, long kept) {
    long preferred = b.target().preferredConstant(y().longValue(), kept, type());
    return preferred == y().longValue()
        ? null
        : b.apply(blank(), x(), b.constant(type(), preferred));
  }

  /** The DAG has no wrap flags, which this would have to drop. */
  @Rule(
      name = "demanded.arithmetic-constant",
      identity =
          "the bits of an addend or factor above the demanded ones may be whatever the target likes, such as all ones")
  final @Nullable Value arithmeticConstant(Builder b) {
    return (this instanceof AddNode || this instanceof MultiplyNode) && mayPreferAnotherConstant(b)
        ? withPreferredConstant(b, KnownBits.upTo(result().demandedBits()))
        : null;
  }

  @Rule(
      name = "demanded.narrow",
      identity =
          "the low 32 bits of a sum, a product or a bitwise operation come from those of its operands")
  final @Nullable Value narrowOperation(Builder b) {
    if (bits() <= Integer.SIZE
        || !type().isNarrow()
        || extension() != Extension.ANY
        || result().demandedBits() >>> Integer.SIZE != 0) {
      return null;
    }
    return b.anyExtend(again(b, ValueType.I32, x -> b.truncate(x, ValueType.I32)), type());
  }

  @Rule(on = Request.PROMOTE, name = "integer.promote", identity = "x op y = trunc(ext x op ext y)")
  final Value promote(Builder b) {
    return b.truncate(again(b, type().container(), x -> b.promote(extension(), x)), type());
  }

  @Rule(name = "reassociate.constants", identity = "(x op c) op d = x op (c op d)")
  final @Nullable Value gatherConstants(Builder b) {
    if (associates()
        && y().isConstant()
        && x().node().operation() == operation()
        && x().node().operand(1).isConstant()) {
      return b.apply(blank(), x().node().operand(0), b.apply(blank(), x().node().operand(1), y()));
    }
    return null;
  }
}
