package dev.lowtide.polyglot.instrument;

import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.ir.debug.SourceType.Kind;
import dev.lowtide.ir.debug.SourceType.Scalar;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.ScalarType;
import java.util.List;
import java.util.stream.IntStream;

/** The types of IR and of launches, as a debugger shows them. */
record Types(DataLayout layout) {
  static final Scalar BOOL = new Scalar("bool", 1, Kind.BOOLEAN);
  static final Scalar BYTE = new Scalar("uchar", 1, Kind.UNSIGNED);
  static final Scalar INT = new Scalar("int", 4, Kind.SIGNED);
  static final Scalar UINT = new Scalar("uint", 4, Kind.UNSIGNED);
  static final Scalar LONG = new Scalar("long", 8, Kind.SIGNED);
  static final Scalar ULONG = new Scalar("ulong", 8, Kind.UNSIGNED);
  static final Scalar FLOAT = new Scalar("float", 4, Kind.FLOAT);
  static final Scalar DOUBLE = new Scalar("double", 8, Kind.FLOAT);

  /** The type of one element of a launch's buffer. */
  static SourceType elementOf(ArrayType array) {
    ScalarType scalar = array.scalar();
    Kind kind =
        scalar.isFloat()
            ? Kind.FLOAT
            : scalar.toString().startsWith("u") ? Kind.UNSIGNED : Kind.SIGNED;
    var lane = new Scalar(scalar.toString(), scalar.size(), kind);
    return array.lanes() == 1
        ? lane
        : new SourceType.Array(array.elementName(), array.elementSize(), lane, array.lanes(), true);
  }

  SourceType of(IrType type) {
    String name = type.toString();
    return switch (type) {
      case IrType.IntType(int bits) when bits > Long.SIZE ->
          new SourceType.Array(new Scalar("i8", 1, Kind.BITS), layout.storeSize(type)).named(name);
      case IrType.IntType(int bits) ->
          new Scalar(
              name,
              layout.storeSize(type),
              bits == 1 ? Kind.BOOLEAN : bits % Byte.SIZE == 0 ? Kind.SIGNED : Kind.UNSIGNED);
      case IrType.FloatType _ -> new Scalar(name, layout.storeSize(type), Kind.FLOAT);
      case IrType.PointerType pointer -> pointer(pointer, BYTE);
      case IrType.VectorType(IrType lane, int length) ->
          new SourceType.Array(name, layout.allocationSize(type), of(lane), length, true);
      case IrType.ArrayType(IrType element, int length) ->
          new SourceType.Array(name, layout.allocationSize(type), of(element), length, false);
      case IrType.StructType(List<IrType> fields, _) ->
          new SourceType.Struct(
              name,
              layout.allocationSize(type),
              IntStream.range(0, fields.size())
                  .mapToObj(
                      i ->
                          new SourceType.Member("f" + i, layout.offset(type, i), of(fields.get(i))))
                  .toList());
      case IrType.VoidType _, IrType.OpaqueType _ -> new SourceType.Opaque(name, 0);
    };
  }

  SourceType pointer(IrType.PointerType type, SourceType target) {
    return new SourceType.Pointer(type.toString(), layout.storeSize(type), target);
  }
}
