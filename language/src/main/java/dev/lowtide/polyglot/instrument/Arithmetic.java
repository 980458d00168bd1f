package dev.lowtide.polyglot.instrument;

import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.ir.debug.SourceType.Kind;
import dev.lowtide.ir.debug.SourceType.Scalar;
import java.util.List;

/** C's binary operators on numbers and pointers, with its usual conversions. */
final class Arithmetic {
  private Arithmetic() {}

  static Datum truth(boolean value) {
    return Datum.of(Types.BOOL, value ? 1 : 0);
  }

  static Datum real(Scalar type, double value) {
    return Datum.of(
        type,
        type.size() == Float.BYTES
            ? Float.floatToRawIntBits((float) value)
            : Double.doubleToRawLongBits(value));
  }

  static Datum negate(Datum value) {
    return value.is(Kind.FLOAT)
        ? real(promoted(value), -value.real())
        : Datum.of(promoted(value), -value.bits());
  }

  static long integer(Datum value) {
    if (value.is(Kind.FLOAT)) {
      throw new ExpressionException("this needs an integer, not a " + value.type().name());
    }
    return value.bits();
  }

  static Datum apply(String operator, Datum left, Datum right) {
    if (left.type() instanceof SourceType.Pointer pointer
        && (operator.equals("+") || operator.equals("-"))) {
      long stride = Math.max(1, pointer.target().size());
      return right.type() instanceof SourceType.Pointer && operator.equals("-")
          ? Datum.of(Types.LONG, (left.bits() - right.bits()) / stride)
          : Datum.of(
              pointer,
              left.bits() + (operator.equals("+") ? stride : -stride) * integer(right),
              left.objects());
    }
    boolean shifts = operator.equals("<<") || operator.equals(">>");
    Scalar type = shifts ? promoted(left) : common(promoted(left), promoted(right));
    return type.kind() == Kind.FLOAT
        ? onReals(operator, type, real(type, left.real()).real(), real(type, right.real()).real())
        : onIntegers(
            operator,
            type,
            Datum.of(type, left.bits()).bits(),
            Datum.of(type, integer(right)).bits());
  }

  private static Scalar promoted(Datum value) {
    boolean isWide = value.type().size() > Integer.BYTES;
    if (value.is(Kind.FLOAT)) {
      return isWide ? Types.DOUBLE : Types.FLOAT;
    }
    if (value.is(Kind.SIGNED) || value.type().size() < Integer.BYTES) {
      return isWide ? Types.LONG : Types.INT;
    }
    return isWide ? Types.ULONG : Types.UINT;
  }

  private static Scalar common(Scalar one, Scalar other) {
    List<Scalar> ranks =
        List.of(Types.INT, Types.UINT, Types.LONG, Types.ULONG, Types.FLOAT, Types.DOUBLE);
    return ranks.get(Math.max(ranks.indexOf(one), ranks.indexOf(other)));
  }

  private static Datum onReals(String operator, Scalar type, double x, double y) {
    return switch (operator) {
      case "+" -> real(type, x + y);
      case "-" -> real(type, x - y);
      case "*" -> real(type, x * y);
      case "/" -> real(type, x / y);
      default -> compare(operator, x < y, x == y, x > y);
    };
  }

  private static Datum onIntegers(String operator, Scalar type, long x, long y) {
    boolean isSigned = type.kind() == Kind.SIGNED;
    if (y == 0 && (operator.equals("/") || operator.equals("%"))) {
      throw new ExpressionException("division by zero");
    }
    long shift = y & (Byte.SIZE * type.size() - 1);
    int order = isSigned ? Long.compare(x, y) : Long.compareUnsigned(x, y);
    return switch (operator) {
      case "+" -> Datum.of(type, x + y);
      case "-" -> Datum.of(type, x - y);
      case "*" -> Datum.of(type, x * y);
      case "/" -> Datum.of(type, isSigned ? x / y : Long.divideUnsigned(x, y));
      case "%" -> Datum.of(type, isSigned ? x % y : Long.remainderUnsigned(x, y));
      case "&" -> Datum.of(type, x & y);
      case "|" -> Datum.of(type, x | y);
      case "^" -> Datum.of(type, x ^ y);
      case "<<" -> Datum.of(type, x << shift);
      case ">>" -> Datum.of(type, isSigned ? x >> shift : x >>> shift);
      default -> compare(operator, order < 0, order == 0, order > 0);
    };
  }

  private static Datum compare(String operator, boolean less, boolean equal, boolean greater) {
    return truth(
        switch (operator) {
          case "==" -> equal;
          case "!=" -> !equal;
          case "<" -> less;
          case "<=" -> less || equal;
          case ">" -> greater;
          case ">=" -> greater || equal;
          default -> throw new ExpressionException(operator + " needs integers");
        });
  }
}
