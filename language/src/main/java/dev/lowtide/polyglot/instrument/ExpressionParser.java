package dev.lowtide.polyglot.instrument;

import dev.lowtide.ir.debug.SourceType;
import dev.lowtide.ir.debug.SourceType.Kind;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a user may print, or make a breakpoint depend on: C's expressions without assignments
 * and casts, gdb's {@code FIRST@COUNT}, and before it all one of gdb's formats, such as {@code /x}.
 */
final class ExpressionParser {
  /** An expression that has been read. */
  interface Term {
    Datum evaluate(Environment environment);
  }

  /** This also bounds the depth of recursion. */
  private static final int MOST_CHARACTERS = 500;

  /** From the loosest to the tightest. */
  private static final List<Pattern> OPERATORS =
      Stream.of(
              "\\|\\|",
              "&&",
              "\\|(?!\\|)",
              "\\^",
              "&(?!&)",
              "[=!]=",
              "[<>]=?",
              "<<|>>",
              "@",
              "[-+]",
              "[*/%]")
          .map(Pattern::compile)
          .toList();

  private static final Pattern FORMAT = Pattern.compile("/[xduf]\\b");
  private static final Pattern PREFIX = Pattern.compile("[-+!~*]");
  private static final Pattern POSTFIX = Pattern.compile("\\[|\\.|->");
  private static final Pattern NAME = Pattern.compile("[%@][\\w.$]+|[A-Za-z_$][\\w.$]*");
  private static final Pattern MEMBER = Pattern.compile("\\w+");
  private static final Pattern REAL =
      Pattern.compile("(?i)((\\d+\\.\\d*|\\.\\d+)(e[-+]?\\d+)?|\\d+e[-+]?\\d+)f?");
  private static final Pattern INTEGER =
      Pattern.compile("(?i)(0x\\p{XDigit}+|0[0-7]*|\\d+)(ul?|lu?)?");

  private final String text;
  private int position;

  private ExpressionParser(String text) {
    this.text = text;
  }

  static Term parse(String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw new ExpressionException(
          "the expression is longer than the limit of " + MOST_CHARACTERS + " characters");
    }
    var parser = new ExpressionParser(text.strip());
    String format = parser.accept(FORMAT);
    Term term = parser.binary(0);
    if (parser.position < parser.text.length()) {
      throw parser.expected("an operator");
    }
    if (format == null) {
      return term;
    }
    Kind kind =
        List.of(Kind.BITS, Kind.SIGNED, Kind.UNSIGNED, Kind.FLOAT)
            .get("xduf".indexOf(format.charAt(1)));
    return environment -> {
      Datum value = term.evaluate(environment);
      return value.as(
          value.type() instanceof SourceType.Pointer(String name, long size, SourceType target)
              ? new SourceType.Pointer(name, size, readAs(kind, target))
              : readAs(kind, value.type()));
    };
  }

  /** The type whose numbers have the same bits, but are of another kind. */
  private static SourceType readAs(Kind kind, SourceType type) {
    return switch (type) {
      case SourceType.Scalar(String name, long size, _, _)
          when kind != Kind.FLOAT || (size > 1 && Long.bitCount(size) == 1) ->
          new SourceType.Scalar(name, size, kind);
      case SourceType.Array array ->
          new SourceType.Array(
              array.name(),
              array.size(),
              readAs(kind, array.element()),
              array.length(),
              array.isVector());
      case SourceType.Struct struct ->
          new SourceType.Struct(
              struct.name(),
              struct.size(),
              struct.members().stream()
                  .map(
                      member ->
                          new SourceType.Member(
                              member.name(), member.offset(), readAs(kind, member.type())))
                  .toList());
      default -> type;
    };
  }

  private Term binary(int level) {
    if (level == OPERATORS.size()) {
      return unary();
    }
    Term term = binary(level + 1);
    for (String operator = accept(OPERATORS.get(level));
        operator != null;
        operator = accept(OPERATORS.get(level))) {
      term = combine(operator, term, binary(level + 1));
    }
    return term;
  }

  private static Term combine(String operator, Term left, Term right) {
    return switch (operator) {
      case "&&" ->
          names ->
              Arithmetic.truth(left.evaluate(names).isTrue() && right.evaluate(names).isTrue());
      case "||" ->
          names ->
              Arithmetic.truth(left.evaluate(names).isTrue() || right.evaluate(names).isTrue());
      case "@" -> names -> repeat(left.evaluate(names), Arithmetic.integer(right.evaluate(names)));
      default -> names -> Arithmetic.apply(operator, left.evaluate(names), right.evaluate(names));
    };
  }

  private static Datum repeat(Datum first, long count) {
    if (count < 1 || count > Integer.MAX_VALUE) {
      throw new ExpressionException("cannot show " + count + " elements");
    }
    return first.as(new SourceType.Array(first.type(), count));
  }

  private Term unary() {
    String operator = accept(PREFIX);
    if (operator == null) {
      return postfix(primary());
    }
    Term operand = unary();
    return switch (operator) {
      case "-" -> names -> Arithmetic.negate(operand.evaluate(names));
      case "!" -> names -> Arithmetic.truth(!operand.evaluate(names).isTrue());
      case "~" -> names -> Arithmetic.apply("^", operand.evaluate(names), Datum.of(Types.INT, -1));
      case "*" -> names -> operand.evaluate(names).element(0);
      default -> operand;
    };
  }

  private Term postfix(Term base) {
    String operator = accept(POSTFIX);
    if (operator == null) {
      return base;
    }
    if (operator.equals("[")) {
      Term index = enclosed("]");
      return postfix(
          names -> base.evaluate(names).element(Arithmetic.integer(index.evaluate(names))));
    }
    String member = expect(MEMBER, "a member's name");
    return postfix(names -> base.evaluate(names).member(member));
  }

  private Term primary() {
    if (accept("(")) {
      return enclosed(")");
    }
    String name = accept(NAME);
    if (name == null) {
      Datum number = number();
      return _ -> number;
    }
    if (accept("(")) {
      Term dimension = enclosed(")");
      return names ->
          Datum.of(Types.ULONG, names.query(name, Arithmetic.integer(dimension.evaluate(names))));
    }
    return names -> named(name, names);
  }

  /**
   * A dot may be part of a name, as in {@code %x.addr} and {@code T0.X}, or stand before a member.
   */
  private static Datum named(String name, Environment names) {
    int dot = name.lastIndexOf('.');
    return names
        .find(name)
        .orElseGet(
            () -> {
              if (name.equals("true") || name.equals("false")) {
                return Arithmetic.truth(name.equals("true"));
              } else if (dot < 1) {
                throw new ExpressionException("nothing is named " + name + " here");
              }
              return named(name.substring(0, dot), names).member(name.substring(dot + 1));
            });
  }

  private Datum number() {
    String real = accept(REAL);
    if (real != null) {
      return real.matches(".*[fF]")
          ? Arithmetic.real(Types.FLOAT, Float.parseFloat(real))
          : Arithmetic.real(Types.DOUBLE, Double.parseDouble(real));
    }
    String literal = expect(INTEGER, "a name or a number").toLowerCase(Locale.ROOT);
    String digits = literal.replaceFirst("[ul]+$", "");
    int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0") ? 8 : 10;
    var value = new BigInteger(radix == 16 ? digits.substring(2) : digits, radix);
    for (SourceType.Scalar type : List.of(Types.INT, Types.UINT, Types.LONG, Types.ULONG)) {
      boolean isSigned = type.kind() == Kind.SIGNED;
      boolean isAllowed =
          isSigned
              ? !literal.contains("u")
              : literal.contains("u") || radix != 10 || type.size() == Long.BYTES;
      if (isAllowed
          && (type.size() == Long.BYTES || !literal.contains("l"))
          && value.bitLength() <= Byte.SIZE * type.size() - (isSigned ? 1 : 0)) {
        return Datum.of(type, value.longValue());
      }
    }
    throw new ExpressionException(literal + " does not fit in 64 bits");
  }

  private Term enclosed(String closing) {
    Term term = binary(0);
    if (!accept(closing)) {
      throw expected("'" + closing + "'");
    }
    return term;
  }

  private boolean accept(String token) {
    return accept(Pattern.compile(token, Pattern.LITERAL)) != null;
  }

  /** Takes a token and the blanks after it. */
  private @Nullable String accept(Pattern token) {
    Matcher match = token.matcher(text).region(position, text.length());
    if (!match.lookingAt()) {
      return null;
    }
    position = text.length() - text.substring(match.end()).stripLeading().length();
    return match.group();
  }

  private String expect(Pattern token, String what) {
    String found = accept(token);
    if (found == null) {
      throw expected(what);
    }
    return found;
  }

  private ExpressionException expected(String what) {
    return new ExpressionException(
        "expected "
            + what
            + ", but found "
            + (position < text.length() ? "'" + text.substring(position) + "'" : "the end"));
  }
}
