package dev.lowtide.dag;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One result of a node, with the list of its uses. Each exists once, so {@code ==} compares them.
 */
public final class Value {

  private final DagNode node;
  private final int index;
  private final ValueType type;

  private final @Nullable BigInteger constant;
  @Nullable Use firstUse;
  int useCount;

  /** Where a snapshot keeps this value in the frame. */
  @CompilationFinal int slot;

  Value(DagNode node, int index, ValueType type) {
    this.node = node;
    this.index = index;
    this.type = type;
    constant = node.constantBits();
  }

  public DagNode node() {
    return node;
  }

  /** Which of its node's results this is. */
  public int index() {
    return index;
  }

  public ValueType type() {
    return type;
  }

  public int bits() {
    return type.bits();
  }

  public boolean isUsed() {
    return useCount > 0;
  }

  public boolean hasOneUse() {
    return useCount == 1;
  }

  /** A copy of the use list. */
  public List<Use> uses() {
    List<Use> uses = new ArrayList<>(useCount);
    for (Use use = firstUse; use != null; use = use.next) {
      uses.add(use);
    }
    return uses;
  }

  public boolean isUndefined() {
    return node.isUndefined();
  }

  /** Whether this is a scalar constant. */
  public boolean isConstant() {
    return constant != null;
  }

  /** A constant's bits, as an unsigned number. */
  public BigInteger unsigned() {
    return requireNonNull(constant, "not a constant");
  }

  /** A constant's bits, as a two's complement number. */
  public BigInteger signed() {
    return Scalars.signed(unsigned(), type.bits());
  }

  /** The low 64 bits of a constant. */
  public long longValue() {
    return unsigned().longValue();
  }

  /** Whether this is the constant {@code number}, read as signed or as unsigned. */
  public boolean is(long number) {
    return isConstant() && (number < 0 ? signed() : unsigned()).equals(BigInteger.valueOf(number));
  }

  /** The constant that this is, or that each of its elements is; else null. */
  public @Nullable Value uniformConstant() {
    Value scalar = type.isVector() ? node.splat() : this;
    return scalar != null && scalar.isConstant() ? scalar : null;
  }

  /** The known bits; of a vector, those that all elements have in common. */
  public KnownBits knownBits() {
    KnownBits known = knownBits(0, 0);
    for (int lane = 1; lane < type.lanes() && !known.isUnknown(); lane++) {
      known = known.either(knownBits(lane, 0));
    }
    return known;
  }

  /** The known bits of one element, for a node that is {@code depth} operands into a query. */
  public KnownBits knownBits(int lane, int depth) {
    return isWithinReach(depth) ? node.knownBits(lane, depth + 1) : KnownBits.unknown(bits());
  }

  private boolean isWithinReach(int depth) {
    return index == 0 && bits() <= Long.SIZE && (depth < KnownBits.MAXIMUM_DEPTH || isConstant());
  }

  /** How many top bits, of every element, are certainly copies of the sign bit, itself included. */
  public int signBits() {
    int least = signBits(0, 0);
    for (int lane = 1; lane < type.lanes() && least > 1; lane++) {
      least = Math.min(least, signBits(lane, 0));
    }
    return least;
  }

  public int signBits(int lane, int depth) {
    return isWithinReach(depth)
        ? Math.max(node.signBits(lane, depth + 1), node.knownBits(lane, depth + 1).signBits())
        : 1;
  }

  /** Whether one element, or the scalar, is certainly undefined. */
  public boolean isUndefined(int lane, int depth) {
    return isUndefined()
        || (index == 0 && depth < KnownBits.MAXIMUM_DEPTH && node.isUndefined(lane, depth + 1));
  }

  /** Whether all the {@code elements} are certainly undefined. A very long vector's never are. */
  public boolean areUndefined(long elements) {
    for (long rest = elements; rest != 0; rest &= rest - 1) {
      if (!isUndefined(Long.numberOfTrailingZeros(rest), 0)) {
        return false;
      }
    }
    return type.hasElementMask();
  }

  /** Whether each of the {@code elements} is certainly zero, or is undefined and so may be. */
  public boolean mayBeTakenForZeros(long elements) {
    for (long rest = elements; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      if (knownBits(lane, 0).maximum() != 0 && !isUndefined(lane, 0)) {
        return false;
      }
    }
    return type.hasElementMask();
  }

  /** The bits that some user may depend on, in any element. Of a wide integer, that is all. */
  public long demandedBits() {
    return Demand.bits(this, 0);
  }

  /** The elements that some user may depend on, a bit for each. Of a very long vector, all. */
  public long demandedElements() {
    return Demand.elements(this, 0);
  }

  /** Whether the value is certainly below {@code 2^bits}. */
  public boolean fitsUnsigned(int bits) {
    return bits() - knownBits().leadingZeros() <= bits;
  }

  /** Whether the value is certainly the sign extension of its low {@code bits} bits. */
  public boolean fitsSigned(int bits) {
    return bits() - signBits() < bits;
  }

  /** Cheaper than an identity hash, which the JVM makes in a call of its own. */
  @Override
  public int hashCode() {
    return 2 * node.id() + index;
  }

  @Override
  public String toString() {
    if (isConstant()) {
      return type
          + " "
          + (type.isFloat() ? "0x" + unsigned().toString(16) : bits() == 1 ? unsigned() : signed());
    }
    return isUndefined() ? type + " undef" : "t" + node.id() + (index == 0 ? "" : "." + index);
  }
}
