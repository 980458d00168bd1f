package dev.lowtide.reference;

import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.ArrayType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VectorType;
import dev.lowtide.ir.IrType.VoidType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** How a value of any type lies in a flat list of scalars. */
final class Shapes {
  private Shapes() {}

  /** How many scalars a value of {@code type} has. */
  static int count(IrType type) {
    return switch (type) {
      case VoidType _ -> 0;
      case StructType struct -> start(struct, struct.memberCount());
      case ArrayType _, VectorType _ ->
          type.memberCount() == 0 ? 0 : type.memberCount() * count(type.member(0));
      default -> 1;
    };
  }

  /** The index of the first scalar of a member. */
  static int start(IrType type, int member) {
    if (!(type instanceof StructType)) {
      return member * count(type.member(0));
    }
    int start = 0;
    for (int i = 0; i < member; i++) {
      start += count(type.member(i));
    }
    return start;
  }

  /** A view of the scalars of the member at {@code indices}. */
  static List<Scalar> member(List<Scalar> value, IrType type, List<Integer> indices) {
    int start = 0;
    IrType member = type;
    for (int index : indices) {
      start += start(member, index);
      member = member.member(index);
    }
    return value.subList(start, start + count(member));
  }

  /** Makes a scalar for each integer, float and pointer in {@code type}. */
  static List<Scalar> build(IrType type, Function<IrType, Scalar> maker) {
    if (!type.isAggregate() && !(type instanceof VectorType)) {
      return type instanceof VoidType ? List.of() : List.of(maker.apply(type));
    }
    List<Scalar> scalars = new ArrayList<>();
    for (int i = 0; i < type.memberCount(); i++) {
      scalars.addAll(build(type.member(i), maker));
    }
    return scalars;
  }
}
