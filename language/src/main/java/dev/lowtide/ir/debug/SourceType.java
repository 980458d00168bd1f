package dev.lowtide.ir.debug;

import java.util.List;
import java.util.Map;

/** A type as the source has it. Sizes and offsets are in bytes. */
public sealed interface SourceType {
  String name();

  long size();

  /** The same type under the name of a typedef. */
  default SourceType named(String name) {
    return switch (this) {
      case Scalar scalar -> new Scalar(name, scalar.size, scalar.kind, scalar.constants);
      case Pointer pointer -> new Pointer(name, pointer.size, pointer.target);
      case Array array -> new Array(name, array.size, array.element, array.length, array.isVector);
      case Struct struct -> new Struct(name, struct.size, struct.members);
      case Opaque opaque -> new Opaque(name, opaque.size);
    };
  }

  /** How the bits of a scalar are read. */
  enum Kind {
    SIGNED,
    UNSIGNED,
    FLOAT,
    BOOLEAN,
    /** Unsigned, and shown in hexadecimal. */
    BITS
  }

  /**
   * A number of up to eight bytes.
   *
   * @param constants the names of an enum's values
   */
  record Scalar(String name, long size, Kind kind, Map<Long, String> constants)
      implements SourceType {
    public Scalar(String name, long size, Kind kind) {
      this(name, size, kind, Map.of());
    }
  }

  /** An address. */
  record Pointer(String name, long size, SourceType target) implements SourceType {
    public Pointer(long size, SourceType target) {
      this(target.name() + (target.name().endsWith("*") ? "*" : " *"), size, target);
    }
  }

  /** An array or a vector. A vector of three has the size of four. */
  record Array(String name, long size, SourceType element, long length, boolean isVector)
      implements SourceType {
    public Array(SourceType element, long length) {
      this(
          element.name().replaceFirst("(?=\\[|$)", "[" + length + "]"),
          length * element.size(),
          element,
          length,
          false);
    }
  }

  /** A struct or a union. Its members may point to it, so it must not be compared or hashed. */
  record Struct(String name, long size, List<Member> members) implements SourceType {}

  /** A field of a struct. */
  record Member(String name, long offset, SourceType type) {}

  /** {@code void}, or a type that does not say what it holds. */
  record Opaque(String name, long size) implements SourceType {}
}
