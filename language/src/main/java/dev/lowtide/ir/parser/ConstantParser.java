package dev.lowtide.ir.parser;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Constant.Aggregate;
import dev.lowtide.ir.Constant.Expression;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.Constant.Poison;
import dev.lowtide.ir.Constant.Undef;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.ArrayType;
import dev.lowtide.ir.IrType.FloatType;
import dev.lowtide.ir.IrType.IntType;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VectorType;
import dev.lowtide.ir.Operation.Cast;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Reads constants. */
final class ConstantParser {
  private static final Set<String> WORDS =
      Set.of("true", "false", "null", "undef", "poison", "zeroinitializer", "splat", "c");
  private static final Set<String> UNSUPPORTED_WORDS =
      Set.of("blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth", "none", "asm");

  /** How many constants one use of an alias may expand to. */
  private static final int ALIAS_PARTS = 256;

  private final Cursor in;
  private final TypeParser types;
  private final Symbols symbols;
  private final ExpressionParser expressions;
  private final IntConstant[] bytes = new IntConstant[256];
  private int aliasDepth;
  private int aliasParts;

  ConstantParser(Cursor in, TypeParser types, Symbols symbols) {
    this.in = in;
    this.types = types;
    this.symbols = symbols;
    this.expressions = new ExpressionParser(in, types, this::constant, true);
  }

  /** Whether a constant can start with {@code word}, which is then no attribute. */
  static boolean startsConstant(String word) {
    return WORDS.contains(word)
        || UNSUPPORTED_WORDS.contains(word)
        || ExpressionParser.isOpcode(word)
        || word.startsWith("0x", 1);
  }

  Constant constant(IrType type) {
    int start = in.position();
    if (aliasDepth > 0 && ++aliasParts > ALIAS_PARTS) {
      throw in.error("the alias expands to more than the limit of " + ALIAS_PARTS + " constants");
    }
    Constant constant = untyped(type);
    if (!constant.type().equals(type)) {
      throw in.errorAt(
          start, "this has the type " + constant.type() + ", but " + type + " is expected");
    }
    return constant;
  }

  private Constant untyped(IrType type) {
    if (in.at(TokenKind.GLOBAL)) {
      return global();
    }
    String word = in.word();
    if (!word.isEmpty()) {
      if (in.accept("undef")) {
        return new Undef(type);
      } else if (in.accept("poison")) {
        return new Poison(type);
      } else if (in.accept("zeroinitializer")
          || (type instanceof PointerType && in.accept("null"))) {
        return Constant.zero(type);
      } else if (UNSUPPORTED_WORDS.contains(word)) {
        throw in.unsupported(word);
      } else if (ExpressionParser.isOpcode(word)) {
        return expression();
      }
    }
    return switch (type) {
      case IntType integer -> Literals.integer(in, integer);
      case FloatType real -> Literals.real(in, real);
      case VectorType vector when in.accept("splat") -> splat(vector);
      case VectorType _ when in.accept('<') -> members(type, '>');
      case ArrayType _ when in.accept("c") -> string();
      case ArrayType _ when in.accept('[') -> members(type, ']');
      case StructType struct when !struct.packed() && in.accept('{') -> members(type, '}');
      case StructType struct when struct.packed() && in.accept('<') -> {
        in.expect('{');
        Constant members = members(type, '}');
        in.expect('>');
        yield members;
      }
      default -> throw in.expected("a value of type " + type);
    };
  }

  private Constant global() {
    String name = in.content();
    GlobalVariable global = symbols.global(name);
    if (global != null) {
      InputException unsupported = global.unsupported();
      if (unsupported != null) {
        throw new UnsupportedConstruct(unsupported);
      }
      in.skip();
      return global;
    }
    if (symbols.function(name) != null) {
      throw in.unsupported("the address of the function @" + name);
    }
    Integer target = symbols.alias(name);
    if (target == null) {
      throw in.error("@" + name + " is not defined");
    }
    if (aliasDepth == Limits.NESTING) {
      throw in.error("the alias @" + name + " leads to itself, or through too many others");
    }
    in.skip();
    aliasParts = aliasDepth++ == 0 ? 0 : aliasParts;
    try {
      // LLVM prints no type before a target that is an expression.
      return in.readAt(target, () -> types.atType() ? constant(types.valueType()) : expression());
    } finally {
      aliasDepth--;
    }
  }

  private Constant expression() {
    Instruction parsed = expressions.parse("", in.location());
    TypeRules.check(parsed);
    List<Constant> operands = parsed.operands().stream().map(Constant.class::cast).toList();
    boolean identity =
        parsed.operation() instanceof Cast && operands.getFirst().type().equals(parsed.type());
    return identity
        ? operands.getFirst()
        : new Expression(parsed.operation(), parsed.type(), operands);
  }

  private Constant splat(VectorType type) {
    in.expect('(');
    Constant lane = member(type.element());
    in.expect(')');
    return new Aggregate(type, Collections.nCopies(type.length(), lane));
  }

  private Constant string() {
    List<Constant> members = new ArrayList<>();
    for (byte b : in.takeBytes()) {
      if (bytes[b & 0xff] == null) {
        bytes[b & 0xff] = Constant.of(IrType.I8, b);
      }
      members.add(bytes[b & 0xff]);
    }
    return new Aggregate(new ArrayType(IrType.I8, members.size()), members);
  }

  private Constant members(IrType type, char closing) {
    int start = in.position() - 1;
    List<Constant> members = new ArrayList<>();
    in.list(
        closing,
        () -> {
          if (members.size() == type.memberCount()) {
            throw in.error("too many members for " + type);
          }
          members.add(member(type.member(members.size())));
        });
    if (members.size() < type.memberCount()) {
      throw in.errorAt(start, "too few members for " + type);
    }
    return new Aggregate(type, members);
  }

  private Constant member(IrType expected) {
    int start = in.position();
    IrType type = types.valueType();
    if (!type.equals(expected)) {
      throw in.errorAt(
          start, "the member has the type " + type + ", but " + expected + " is expected");
    }
    return constant(expected);
  }
}
