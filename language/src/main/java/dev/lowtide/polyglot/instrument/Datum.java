package dev.lowtide.polyglot.instrument;

import dev.lowtide.base.MemoryView;
import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.ir.debug.SourceType.Kind;
import dev.lowtide.ir.debug.SourceType.Scalar;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * A typed value at some bytes of a standing kernel.
 *
 * @param objects finds what a pointer points into
 */
record Datum(
    SourceType type, MemoryView memory, long offset, LongFunction<Optional<MemoryView>> objects) {
  /** A number that is in no memory. */
  static Datum of(Scalar type, long bits) {
    return of(type, bits, _ -> Optional.empty());
  }

  static Datum of(SourceType type, long bits, LongFunction<Optional<MemoryView>> objects) {
    byte[] bytes =
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(bits).array();
    return new Datum(type, new MemoryView("the value", MemorySegment.ofArray(bytes)), 0, objects);
  }

  static Datum arrayOf(SourceType element, String name, MemorySegment bytes) {
    var type = new SourceType.Array(element, bytes.byteSize() / element.size());
    return new Datum(type, new MemoryView(name, bytes), 0, _ -> Optional.empty());
  }

  Datum as(SourceType other) {
    return new Datum(other, memory, offset, objects);
  }

  /** Why a number or a pointer has no value; empty if it has one. */
  String defect() {
    if (offset < 0 || offset > memory.bytes().byteSize() - type.size()) {
      return "outside " + memory.name();
    }
    for (int at = 0; at < type.size(); at++) {
      String defect = memory.defect().apply((int) offset + at);
      if (!defect.isEmpty()) {
        return defect;
      }
    }
    return "";
  }

  /** The bits of a number or a pointer. A signed integer's are extended. */
  long bits() {
    if (!(type instanceof Scalar || type instanceof SourceType.Pointer)) {
      throw new ExpressionException("a value of type " + type.name() + " is no number");
    }
    if (!defect().isEmpty()) {
      throw new ExpressionException("the value is " + defect());
    }
    long bits = 0;
    for (long at = type.size() - 1; at >= 0; at--) {
      bits =
          bits << Byte.SIZE
              | Byte.toUnsignedLong(memory.bytes().get(ValueLayout.JAVA_BYTE, offset + at));
    }
    int unused = Long.SIZE - Byte.SIZE * (int) type.size();
    return is(Kind.SIGNED) ? bits << unused >> unused : bits;
  }

  boolean is(Kind kind) {
    return type instanceof Scalar scalar && scalar.kind() == kind;
  }

  double real() {
    long bits = bits();
    if (!is(Kind.FLOAT)) {
      return is(Kind.SIGNED) ? bits : Double.parseDouble(Long.toUnsignedString(bits));
    }
    return switch ((int) type.size()) {
      case 2 -> Float.float16ToFloat((short) bits);
      case 4 -> Float.intBitsToFloat((int) bits);
      default -> Double.longBitsToDouble(bits);
    };
  }

  boolean isTrue() {
    return is(Kind.FLOAT) ? real() != 0 : bits() != 0;
  }

  /**
   * How many elements an array has, or how many lie between a pointer and the end of its object.
   */
  long length() {
    return switch (type) {
      case SourceType.Array array -> array.length();
      case SourceType.Pointer(_, _, SourceType target)
          when target.size() > 0 && defect().isEmpty() ->
          objects
              .apply(bits())
              .map(
                  object -> (object.address() + object.bytes().byteSize() - bits()) / target.size())
              .orElse(0L);
      default -> 0;
    };
  }

  Datum element(long index) {
    return switch (type) {
      case SourceType.Array array -> {
        if (index < 0 || index >= array.length()) {
          throw new ExpressionException(
              "a value of type " + type.name() + " has no element " + index);
        }
        yield new Datum(array.element(), memory, offset + index * array.element().size(), objects);
      }
      case SourceType.Pointer(_, _, SourceType target) -> {
        MemoryView object =
            objects
                .apply(bits())
                .orElseThrow(
                    () ->
                        new ExpressionException(
                            "0x" + Long.toHexString(bits()) + " points into no object"));
        // No object is that large, and the product must not wrap around into one.
        long steps = Math.clamp(index, Integer.MIN_VALUE, Integer.MAX_VALUE);
        yield new Datum(target, object, bits() - object.address() + steps * target.size(), objects);
      }
      default ->
          throw new ExpressionException("a value of type " + type.name() + " has no elements");
    };
  }

  /**
   * A struct's field, also through a pointer, or a vector's lane such as {@code x} or {@code s4}.
   */
  Datum member(String name) {
    return findMember(name)
        .orElseThrow(
            () ->
                new ExpressionException(
                    "a value of type " + type.name() + " has no member " + name));
  }

  private Optional<Datum> findMember(String name) {
    return switch (type) {
      case SourceType.Pointer pointer when !(pointer.target() instanceof SourceType.Pointer) ->
          element(0).findMember(name);
      case SourceType.Struct struct ->
          struct.members().stream()
              .flatMap(
                  member ->
                      member.name().isEmpty()
                          ? at(member).findMember(name).stream()
                          : Stream.of(at(member)).filter(_ -> member.name().equals(name)))
              .findFirst();
      case SourceType.Array array when array.isVector() && name.matches("[xyzw]|[sS]\\p{XDigit}") ->
          Optional.of(
              element(
                  name.length() == 1 ? "xyzw".indexOf(name) : Character.digit(name.charAt(1), 16)));
      default -> Optional.empty();
    };
  }

  Datum at(SourceType.Member member) {
    return new Datum(member.type(), memory, offset + member.offset(), objects);
  }
}
