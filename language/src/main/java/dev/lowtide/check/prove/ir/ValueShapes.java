package dev.lowtide.check.prove.ir;

import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.ir.IrType;
import dev.lowtide.term.Bits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Values as lists of scalars: their members and lanes, and the same bits in other shapes. */
final class ValueShapes {
  private static final int MOST_SCALARS = 1 << 13;

  private ValueShapes() {}

  static int count(IrType type) {
    long count =
        switch (type) {
          case IrType.VoidType _ -> 0;
          case IrType.StructType struct ->
              struct.fields().stream().mapToLong(ValueShapes::count).sum();
          case IrType.ArrayType array -> (long) array.length() * count(array.element());
          default -> type.lanes();
        };
    if (count > MOST_SCALARS) {
      throw NotProvable.noTerm("a value with " + count + " parts");
    }
    return (int) count;
  }

  /** The scalars of one member of an aggregate, as a view. */
  static List<ScalarTerm> member(List<ScalarTerm> value, IrType type, List<Integer> indices) {
    if (indices.isEmpty()) {
      return value;
    }
    int index = indices.getFirst();
    int start = IntStream.range(0, index).map(earlier -> count(type.member(earlier))).sum();
    IrType member = type.member(index);
    return member(
        value.subList(start, start + count(member)), member, indices.subList(1, indices.size()));
  }

  /** Applies an operation to each lane. A scalar operand serves all lanes. */
  static List<ScalarTerm> lanewise(
      List<List<ScalarTerm>> operands, Function<List<ScalarTerm>, ScalarTerm> operation) {
    int lanes = operands.stream().mapToInt(List::size).max().orElseThrow();
    return IntStream.range(0, lanes)
        .mapToObj(
            lane ->
                operation.apply(
                    operands.stream().map(x -> x.get(x.size() == 1 ? 0 : lane)).toList()))
        .toList();
  }

  /** The same bits in so many lanes. A lane with any bit of poison is poison. */
  static List<ScalarTerm> repack(List<ScalarTerm> value, int lanes) {
    if (value.size() == lanes) {
      return value;
    }
    int from = value.getFirst().width();
    int to = from * value.size() / lanes;
    List<ScalarTerm> result = new ArrayList<>();
    for (int start = 0; start < to * lanes; start += to) {
      List<ScalarTerm> parts = value.subList(start / from, Math.ceilDiv(start + to, from));
      Bits bits = Bits.join(parts.size(), at -> parts.get(at).bits());
      Bits open = Bits.join(parts.size(), at -> parts.get(at).open());
      result.add(
          ScalarTerm.from(parts, bits.field(start % from, to))
              .opening(open.field(start % from, to)));
    }
    return result;
  }

  static ScalarTerm extract(List<ScalarTerm> vector, ScalarTerm index) {
    ScalarTerm result = vector.getLast();
    for (int lane = vector.size() - 2; lane >= 0; lane--) {
      result = ScalarTerm.choose(wide(index).is(lane), vector.get(lane), result);
    }
    return result.poisonIf(isNoLane(index, vector));
  }

  static List<ScalarTerm> insert(List<ScalarTerm> vector, ScalarTerm element, ScalarTerm index) {
    return IntStream.range(0, vector.size())
        .mapToObj(
            lane ->
                ScalarTerm.choose(wide(index).is(lane), element, vector.get(lane))
                    .poisonIf(isNoLane(index, vector)))
        .toList();
  }

  private static Bits wide(ScalarTerm index) {
    return index.bits().resize(false, Math.max(Integer.SIZE, index.width()));
  }

  private static Bits isNoLane(ScalarTerm index, List<ScalarTerm> vector) {
    return index.isPoison().or(wide(index).isBelow(vector.size()).not());
  }

  static List<ScalarTerm> shuffle(
      List<ScalarTerm> first, List<ScalarTerm> second, List<Integer> mask) {
    return mask.stream()
        .map(
            lane ->
                lane < 0
                    ? ScalarTerm.poison(first.getFirst().width())
                    : lane < first.size() ? first.get(lane) : second.get(lane - first.size()))
        .toList();
  }
}
