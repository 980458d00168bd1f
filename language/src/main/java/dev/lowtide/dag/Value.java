package dev.lowtide.dag;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One result of a node, with the list of its uses. Each exists once, so {@code ==} compares them.
 */
public final class Value {
  /** A value with more users is taken to be demanded whole. */
  private static final int MOST_USERS_ASKED = 4;

  private final DagNode node;
  private final int index;
  private final ValueType type;

  @Nullable Use firstUse;
  int useCount;

  /** Where a snapshot keeps this value in the frame. */
  int slot;

  Value(DagNode node, int index, ValueType type) {
    this.node = node;
    this.index = index;
    this.type = type;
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
    return node.constantBits() != null;
  }

  /** A constant's bits, as an unsigned number. */
  public BigInteger unsigned() {
    return requireNonNull(node.constantBits(), "not a constant");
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

  public KnownBits knownBits() {
    return knownBits(0);
  }

  /** The known bits, for a node that is {@code depth} operands into a query. */
  public KnownBits knownBits(int depth) {
    boolean tooDeep = depth >= KnownBits.MAXIMUM_DEPTH && !isConstant();
    return tooDeep || !type.isNarrow()
        ? KnownBits.unknown(type.bits())
        : node.knownBits(index, depth + 1);
  }

  /** How many of the top bits are certainly copies of the sign bit, itself included. */
  public int signBits() {
    return signBits(0);
  }

  public int signBits(int depth) {
    if (depth >= KnownBits.MAXIMUM_DEPTH || !type.isNarrow()) {
      return 1;
    }
    return Math.max(node.signBits(index, depth + 1), knownBits(depth).signBits());
  }

  /** The bits that some user may depend on. Of a vector or a wide integer, that is all. */
  public long demandedBits() {
    return demandedBits(0);
  }

  private long demandedBits(int depth) {
    if (!type.isNarrow() || depth >= KnownBits.MAXIMUM_DEPTH || useCount > MOST_USERS_ASKED) {
      return type.mask();
    }
    long demanded = 0;
    for (Use use = firstUse; use != null && demanded != type.mask(); use = use.next) {
      DagNode user = use.user();
      for (int operand = 0; operand < user.operandCount(); operand++) {
        if (user.use(operand) == use) {
          // A user that needs all of this even for none of its result need not ask its own users.
          long least = user.demandedBits(operand, 0) & type.mask();
          demanded |=
              least == type.mask()
                  ? least
                  : user.demandedBits(operand, user.result().demandedBits(depth + 1)) & type.mask();
        }
      }
    }
    return demanded;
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
