package dev.lowtide.ir;

import java.util.List;
import java.util.stream.Collectors;

/** A type. Types are structural: a struct's name and a pointer's pointee are not kept. */
public sealed interface IrType extends TypeShape {
  VoidType VOID = new VoidType();
  IntType I1 = new IntType(1);
  IntType I8 = new IntType(8);
  IntType I16 = new IntType(16);
  IntType I32 = new IntType(32);
  IntType I64 = new IntType(64);
  FloatType HALF = new FloatType(16);
  FloatType BFLOAT = new FloatType(16, true);
  FloatType FLOAT = new FloatType(32);
  FloatType DOUBLE = new FloatType(64);

  /** The result of an instruction that gives no value. */
  record VoidType() implements IrType {
    @Override
    public String toString() {
      return "void";
    }
  }

  /** An integer of any width. */
  record IntType(int bits) implements IrType {
    @Override
    public String toString() {
      return "i" + bits;
    }
  }

  /** An IEEE float of 16, 32 or 64 bits; or {@code bfloat}, the upper half of a {@code float}. */
  record FloatType(int bits, boolean isBrain) implements IrType {
    public FloatType(int bits) {
      this(bits, false);
    }

    @Override
    public String toString() {
      return isBrain ? "bfloat" : bits == 16 ? "half" : bits == 32 ? "float" : "double";
    }
  }

  /** A pointer; {@link AddressSpace} names the numbers. */
  record PointerType(int addressSpace) implements IrType {
    @Override
    public String toString() {
      return addressSpace == 0 ? "ptr" : "ptr addrspace(" + addressSpace + ")";
    }
  }

  /** One or more integers, floats or pointers. */
  record VectorType(IrType element, int length) implements IrType {
    @Override
    public String toString() {
      return "<" + length + " x " + element + ">";
    }
  }

  /** An array, which may be empty. */
  record ArrayType(IrType element, int length) implements IrType {
    @Override
    public String toString() {
      return "[" + length + " x " + element + "]";
    }
  }

  /** A struct; a packed one has no padding. */
  record StructType(List<IrType> fields, boolean packed) implements IrType {
    public StructType {
      fields = List.copyOf(fields);
    }

    @Override
    public String toString() {
      String body = fields.stream().map(IrType::toString).collect(Collectors.joining(", "));
      return packed ? "<{ " + body + " }>" : "{ " + body + " }";
    }
  }

  /**
   * Any other type, such as {@code metadata} or {@code fp128}. It appears only in the signature of
   * an intrinsic and in unsupported functions and globals, never as the type of an operand.
   */
  record OpaqueType(String name) implements IrType {
    @Override
    public String toString() {
      return name;
    }
  }
}
