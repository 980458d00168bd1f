package dev.lowtide.ir;

import dev.lowtide.ir.IrType.ArrayType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VectorType;

/**
 * The lanes and members of an {@link IrType}. With these default methods in it, that interface and
 * its records could deadlock while two threads initialize them.
 */
public sealed interface TypeShape permits IrType {
  /** A vector's element type; any other type itself. */
  default IrType scalar() {
    return this instanceof VectorType vector ? vector.element() : (IrType) this;
  }

  /** A vector's length; 1 for any other type. */
  default int lanes() {
    return this instanceof VectorType vector ? vector.length() : 1;
  }

  /** The type of this shape whose lanes are {@code scalar}s. */
  default IrType withScalar(IrType scalar) {
    return this instanceof VectorType vector ? new VectorType(scalar, vector.length()) : scalar;
  }

  default boolean isAggregate() {
    return this instanceof ArrayType || this instanceof StructType;
  }

  /** How many members a vector, array or struct has; 0 for any other type. */
  default int memberCount() {
    return switch (this) {
      case VectorType vector -> vector.length();
      case ArrayType array -> array.length();
      case StructType struct -> struct.fields().size();
      default -> 0;
    };
  }

  /** The type of a member of a vector, array or struct. */
  default IrType member(int index) {
    return switch (this) {
      case VectorType vector -> vector.element();
      case ArrayType array -> array.element();
      case StructType struct -> struct.fields().get(index);
      default -> throw new IllegalStateException(this + " has no members");
    };
  }
}
