package dev.lowtide.ir;

import java.math.BigInteger;
import java.util.List;

/** A value that is known before the kernel starts. All but a global compare by content. */
public sealed interface Constant extends IrValue
    permits Constant.IntConstant,
        Constant.FloatConstant,
        Constant.Zero,
        Constant.Undef,
        Constant.Poison,
        Constant.Aggregate,
        Constant.Expression,
        GlobalVariable {

  /** An integer; {@code value} is reduced to its unsigned reading. */
  record IntConstant(IrType.IntType type, BigInteger value) implements Constant {
    public IntConstant {
      if (value.signum() < 0 || value.bitLength() > type.bits()) {
        value = value.and(BigInteger.ONE.shiftLeft(type.bits()).subtract(BigInteger.ONE));
      }
    }

    public BigInteger signed() {
      boolean negative = value.testBit(type.bits() - 1);
      return negative ? value.subtract(BigInteger.ONE.shiftLeft(type.bits())) : value;
    }
  }

  /** A float, as the bits that it has in its own format. */
  record FloatConstant(IrType.FloatType type, long bits) implements Constant {}

  /** A null pointer, or a vector, array or struct of zeros. Never an integer or a float. */
  record Zero(IrType type) implements Constant {}

  /** Any bits, which may differ at each use. */
  record Undef(IrType type) implements Constant {}

  /** The result of a broken promise. */
  record Poison(IrType type) implements Constant {}

  /** A vector, array or struct, member by member. */
  record Aggregate(IrType type, List<Constant> members) implements Constant {
    public Aggregate {
      members = List.copyOf(members);
    }
  }

  /** An operation without side effects on constants. */
  record Expression(Operation operation, IrType type, List<Constant> operands) implements Constant {
    public Expression {
      operands = List.copyOf(operands);
    }
  }

  static IntConstant of(IrType.IntType type, long value) {
    return new IntConstant(type, BigInteger.valueOf(value));
  }

  static IntConstant of(boolean value) {
    return of(IrType.I1, value ? 1 : 0);
  }

  /** The value of any type whose bits are all zero. */
  static Constant zero(IrType type) {
    return switch (type) {
      case IrType.IntType integer -> of(integer, 0);
      case IrType.FloatType real -> new FloatConstant(real, 0);
      default -> new Zero(type);
    };
  }

  /** A member of this vector, array or struct, which must not be an expression. */
  default Constant member(int index) {
    return switch (this) {
      case Aggregate aggregate -> aggregate.members().get(index);
      case Zero zero -> zero(zero.type().member(index));
      case Undef undef -> new Undef(undef.type().member(index));
      case Poison poison -> new Poison(poison.type().member(index));
      default -> throw new IllegalStateException("a constant without members");
    };
  }
}
