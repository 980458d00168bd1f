package dev.lowtide.ir.parser;

import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.IntType;
import dev.lowtide.ir.Operation.Range;
import dev.lowtide.ir.Parameter;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads attributes. Those that do not change what a kernel computes are passed over. */
final class AttributeParser {
  private static final Map<String, Parameter.Kind> KINDS = Cursor.keywords(Parameter.Kind.values());

  /** The attributes of a parameter, an argument or a result. */
  record OfValue(Parameter.Attributes kept, List<Range> ranges) {}

  /** What stands before the result type of a function or a call. */
  record Prefix(String callingConvention, OfValue result) {}

  private static final OfValue NONE = new OfValue(Parameter.Attributes.NONE, List.of());

  private final Cursor in;
  private final TypeParser types;
  private final Map<String, Map<String, String>> groups = new HashMap<>();

  AttributeParser(Cursor in, TypeParser types) {
    this.in = in;
    this.types = types;
  }

  /** Reads {@code #0 = { ... }}. */
  void defineGroup() {
    String name = in.take(TokenKind.HASH, "an attribute group");
    Map<String, String> attributes = groups.computeIfAbsent(name, _ -> new LinkedHashMap<>());
    in.expect('=');
    in.expect('{');
    while (!in.accept('}')) {
      functionAttribute(attributes);
    }
  }

  /** Takes one token of a function's attributes, or one string attribute with its value. */
  void functionAttribute(Map<String, String> attributes) {
    if (in.at(TokenKind.STRING)) {
      String key = in.take(TokenKind.STRING, "an attribute");
      attributes.put(key, in.accept('=') ? in.take(TokenKind.STRING, "a string") : "");
    } else if (in.at(TokenKind.HASH)) {
      // LLVM lets a group be undefined, and its own tests rely on that.
      attributes.putAll(groups.getOrDefault(in.take(TokenKind.HASH, "a group"), Map.of()));
    } else {
      in.skip();
    }
  }

  /** Takes linkage, visibility and the like, the calling convention and the result's attributes. */
  Prefix prefix() {
    String convention = "";
    OfValue result = NONE;
    while (in.at(TokenKind.STRING) || atAttribute()) {
      String word = in.word();
      if (in.accept("cc")) {
        int number = in.number("a calling convention", 1023);
        convention = number == 91 ? "amdgpu_kernel" : number == 76 ? "spir_kernel" : "cc " + number;
      } else if (word.startsWith("amdgpu_") || word.startsWith("spir_") || word.endsWith("cc")) {
        convention = word.equals("ccc") ? "" : word;
        in.skip();
      } else {
        result = attribute(result);
      }
    }
    return new Prefix(convention, result);
  }

  OfValue ofValue() {
    OfValue attributes = NONE;
    while (in.at(TokenKind.STRING) || atAttribute()) {
      attributes = attribute(attributes);
    }
    return attributes;
  }

  private boolean atAttribute() {
    return in.at(TokenKind.WORD) && !types.atType() && !ConstantParser.startsConstant(in.word());
  }

  private OfValue attribute(OfValue before) {
    Parameter.Attributes kept = before.kept();
    Parameter.Kind kind = in.accept(KINDS);
    if (kind != null) {
      Set<Parameter.Kind> kinds = EnumSet.of(kind);
      kinds.addAll(kept.kinds());
      IrType pointee = kept.pointee();
      if (kind == Parameter.Kind.BYVAL
          || kind == Parameter.Kind.BYREF
          || kind == Parameter.Kind.SRET) {
        in.expect('(');
        pointee = types.type();
        in.expect(')');
      }
      return new OfValue(
          new Parameter.Attributes(kinds, kept.alignment(), pointee), before.ranges());
    }
    if (in.accept("align")) {
      boolean parenthesized = in.accept('(');
      int alignment = in.alignment();
      if (parenthesized) {
        in.expect(')');
      }
      return new OfValue(
          new Parameter.Attributes(kept.kinds(), alignment, kept.pointee()), before.ranges());
    }
    if (in.accept("range")) {
      return new OfValue(kept, List.of(range()));
    }
    if (in.at(TokenKind.STRING)) {
      functionAttribute(new HashMap<>());
    } else {
      in.skip();
      in.skipParentheses();
    }
    return before;
  }

  private Range range() {
    in.expect('(');
    int start = in.position();
    if (!(types.type() instanceof IntType type)) {
      throw in.errorAt(start, "a range needs an integer type");
    }
    BigInteger low = Literals.integer(in, type).value();
    in.expect(',');
    BigInteger high = Literals.integer(in, type).value();
    in.expect(')');
    return new Range(low, high);
  }
}
