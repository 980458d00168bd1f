package dev.lowtide.ir.parser;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.ArrayType;
import dev.lowtide.ir.IrType.IntType;
import dev.lowtide.ir.IrType.OpaqueType;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VectorType;
import dev.lowtide.ir.IrType.VoidType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads types. A named type is read when it is first used, from wherever it is defined. */
final class TypeParser {
  static final OpaqueType METADATA = new OpaqueType("metadata");

  private static final DataLayout WIDEST_LAYOUT = new DataLayout(Gpu.SI);
  private static final Set<String> OPAQUE_WORDS =
      Set.of(
          "fp128",
          "x86_fp80",
          "ppc_fp128",
          "x86_mmx",
          "x86_amx",
          "token",
          "label",
          "metadata",
          "opaque",
          "target");
  private static final Map<String, IrType> COMMON =
      Map.of(
          "void",
          IrType.VOID,
          "i1",
          IrType.I1,
          "i8",
          IrType.I8,
          "i16",
          IrType.I16,
          "i32",
          IrType.I32,
          "i64",
          IrType.I64,
          "half",
          IrType.HALF,
          "bfloat",
          IrType.BFLOAT,
          "float",
          IrType.FLOAT,
          "double",
          IrType.DOUBLE);

  /** A type, with how many types it names and how deep they nest. */
  private record Measured(IrType type, int parts, int depth) {
    Measured(IrType type) {
      this(type, 1, 0);
    }
  }

  private final Cursor in;
  private final int widestInteger;
  private final Map<String, Integer> definitions = new LinkedHashMap<>();
  private final Map<String, Measured> named = new HashMap<>();
  private int nesting;

  TypeParser(Cursor in, int widestInteger) {
    this.in = in;
    this.widestInteger = widestInteger;
  }

  /** Notes the definition {@code %name = type ...} at the cursor. */
  void define() {
    int start = in.position();
    String name = in.take(TokenKind.LOCAL, "a type's name");
    in.expect('=');
    in.expect("type");
    if (definitions.put(name, in.position()) != null) {
      throw in.errorAt(start, "the type %" + name + " is defined twice");
    }
    in.skip();
    pointerSuffix();
    in.skipParentheses();
  }

  boolean atType() {
    String word = in.word();
    if (word.isEmpty()) {
      return in.at(TokenKind.LOCAL) || in.at('<') || in.at('[') || in.at('{');
    }
    return COMMON.containsKey(word)
        || word.equals("ptr")
        || isInteger(word)
        || OPAQUE_WORDS.contains(word);
  }

  /** Any type. One that holds an opaque type is that opaque type. */
  IrType type() {
    return measured().type();
  }

  /** The type of a value. */
  IrType valueType() {
    int start = in.position();
    IrType type = supportedType();
    if (type instanceof VoidType) {
      throw in.errorAt(start, "a value cannot have the type void");
    }
    return type;
  }

  /** The type of a value, or void. */
  IrType supportedType() {
    int start = in.position();
    IrType type = type();
    if (type instanceof OpaqueType) {
      in.moveTo(start);
      throw in.unsupported("the type " + type);
    }
    return type;
  }

  /** The number in {@code addrspace(N)}, whose word has been taken. */
  int addressSpace() {
    in.expect('(');
    int space;
    if (in.at(TokenKind.STRING)) {
      space =
          switch (in.take(TokenKind.STRING, "an address space")) {
            case "A" -> AddressSpace.PRIVATE;
            case "G" -> AddressSpace.GLOBAL;
            default -> AddressSpace.FLAT;
          };
    } else {
      space = in.number("an address space", (1 << 24) - 1);
    }
    in.expect(')');
    return space;
  }

  private Measured measured() {
    if (!atType()) {
      throw in.expected("a type");
    }
    if (in.accept("ptr")) {
      return new Measured(new PointerType(in.accept("addrspace") ? addressSpace() : 0));
    }
    // A typed pointer's pointee is never read, so a struct may point to itself.
    int start = in.position();
    in.skip();
    PointerType pointer = pointerSuffix();
    if (pointer != null) {
      return new Measured(pointer);
    }
    in.moveTo(start);
    if (++nesting > Limits.NESTING) {
      throw tooDeep(start);
    }
    Measured type = in.at(TokenKind.WORD) ? new Measured(primitive()) : composite();
    nesting--;
    return type;
  }

  /** Takes the stars, address spaces and parameter lists up to the last star, if there is one. */
  private @Nullable PointerType pointerSuffix() {
    PointerType pointer = null;
    while (true) {
      int start = in.position();
      in.skipParentheses();
      int space = in.accept("addrspace") ? addressSpace() : 0;
      if (!in.accept('*')) {
        in.moveTo(start);
        return pointer;
      }
      pointer = new PointerType(space);
    }
  }

  private IrType primitive() {
    String word = in.word();
    IrType type = COMMON.get(word);
    if (type == null && isInteger(word)) {
      int bits = word.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(word.substring(1));
      if (bits < 1 || bits > widestInteger) {
        throw in.error(
            "an integer's width must be from 1 to the limit of " + widestInteger + " bits");
      }
      type = new IntType(bits);
    }
    in.skip();
    if (word.equals("target")) {
      in.skipParentheses();
    }
    return type != null ? type : new OpaqueType(word);
  }

  private static boolean isInteger(String word) {
    return word.startsWith("i") && Cursor.isDigits(word, 1);
  }

  private Measured composite() {
    int start = in.position();
    if (in.at(TokenKind.LOCAL)) {
      return named();
    }
    if (in.at('<') && !in.nextIs('{')) {
      return new Measured(vector());
    }
    Measured aggregate = in.at('[') ? array() : struct();
    if (aggregate.depth() > Limits.NESTING) {
      throw tooDeep(start);
    }
    if (aggregate.type().isAggregate()
        && WIDEST_LAYOUT.allocationSize(aggregate.type()) > Limits.TYPE_BYTES) {
      throw in.errorAt(
          start, "the type is larger than the limit of " + Limits.TYPE_BYTES + " bytes");
    }
    return aggregate;
  }

  private Measured named() {
    int start = in.position();
    String name = in.take(TokenKind.LOCAL, "a type");
    Measured type = named.get(name);
    if (type == null) {
      Integer definition = definitions.get(name);
      if (definition == null) {
        throw in.errorAt(start, "expected a type, but no type is named %" + name);
      }
      type = in.readAt(definition, this::measured);
      named.put(name, type);
    }
    return type;
  }

  private IrType vector() {
    int start = in.position();
    in.expect('<');
    if (in.at("vscale")) {
      in.moveTo(start);
      in.skip();
      return new OpaqueType("<vscale x 1 x i32>");
    }
    int length = in.number("a vector length", Limits.VECTOR_LANES);
    in.expect("x");
    IrType element = member().type();
    in.expect('>');
    if (length == 0 || element.isAggregate() || element instanceof VectorType) {
      throw in.errorAt(start, "a vector must hold at least one integer, float or pointer");
    }
    return element instanceof OpaqueType ? element : new VectorType(element, length);
  }

  private Measured array() {
    in.expect('[');
    int length = in.number("an array length", Limits.TYPE_BYTES);
    in.expect("x");
    Measured element = member();
    in.expect(']');
    return element.type() instanceof OpaqueType
        ? element
        : new Measured(
            new ArrayType(element.type(), length), element.parts() + 1, element.depth() + 1);
  }

  private Measured struct() {
    int start = in.position();
    boolean packed = in.accept('<');
    in.expect('{');
    List<Measured> members = new ArrayList<>();
    in.list('}', () -> members.add(member()));
    if (packed) {
      in.expect('>');
    }
    List<IrType> fields = new ArrayList<>();
    int parts = 1;
    int depth = 0;
    for (Measured member : members) {
      if (member.type() instanceof OpaqueType) {
        return member;
      }
      fields.add(member.type());
      depth = Math.max(depth, member.depth());
      parts += member.parts();
      if (parts > Limits.TYPE_PARTS) {
        throw in.errorAt(
            start, "the struct has more fields than the limit of " + Limits.TYPE_PARTS);
      }
    }
    return new Measured(new StructType(fields, packed), parts, depth + 1);
  }

  private Measured member() {
    int start = in.position();
    Measured member = measured();
    if (member.type() instanceof VoidType) {
      throw in.errorAt(start, "a member cannot have the type void");
    }
    return member;
  }

  private InputException tooDeep(int token) {
    return in.errorAt(
        token, "the type holds itself, or nests deeper than the limit of " + Limits.NESTING);
  }
}
