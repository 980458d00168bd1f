package dev.lowtide.check.fuzz;

import dev.lowtide.ir.IrType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One use of an idiom: it chooses types and operands, and writes the instructions. */
final class Instance {
  private static final String INTEGER_PREDICATES = "eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge";
  private static final String FLOAT_PREDICATES =
      "oeq|one|olt|ole|ogt|oge|ord|uno|ueq|une|ult|ule|ugt|uge";

  private final Dice dice;
  private final Code code;
  private final Pool pool;
  private final Guards guards;
  private final int lanes;
  private final Map<String, IrType> types = new HashMap<>();
  private final Map<String, Datum> named = new HashMap<>();

  Instance(List<String> conditions, Dice dice, Code code, Pool pool) {
    this.dice = dice;
    this.code = code;
    this.pool = pool;
    guards = new Guards(code);
    lanes =
        conditions.contains("vector")
            ? dice.vectorLanes()
            : conditions.contains("scalar") ? 1 : dice.lanes();
    var widths =
        new HashMap<>(
            Map.of(
                "T",
                dice.integerBits(),
                "U",
                dice.integerBits(),
                "F",
                dice.floatBits(),
                "G",
                dice.floatBits(),
                "B",
                1));
    for (String condition : conditions) {
      if (condition.contains("=")) {
        widths.put(condition.substring(0, 1), Integer.parseInt(dice.pick(condition.substring(2))));
      }
    }
    widths.forEach(
        (letter, bits) ->
            types.put(letter, "FG".contains(letter) ? dice.real(bits, lanes) : integer(bits)));
  }

  private IrType integer(int bits) {
    return Dice.shaped(new IrType.IntType(bits), lanes);
  }

  private IrType type(String name) {
    IrType type = types.get(name);
    return type != null ? type : integer(Integer.parseInt(name.substring(1)));
  }

  Datum write(Idioms.Expression expression) {
    return write(expression, type("T"));
  }

  private Datum write(Idioms.Expression expression, IrType before) {
    String[] word = dice.pick(expression.word()).split(":", -1);
    if (word[0].equals("=")) {
      Datum value = write(expression.operands().getLast());
      named.put(expression.operands().getFirst().word(), value);
      return value;
    }
    if (expression.operands().isEmpty()) {
      return leaf(word[0], word.length > 1 ? type(word[1]) : before);
    }
    List<Datum> operands = new ArrayList<>();
    for (Idioms.Expression operand : expression.operands()) {
      operands.add(write(operand, operands.isEmpty() ? type("T") : operands.getLast().type()));
    }
    String detail = word.length > 1 ? word[1] : null;
    return word[0].startsWith("@")
        ? intrinsic(word[0].substring(1), detail, operands)
        : operation(word[0], detail == null ? "" : detail, operands);
  }

  private Datum leaf(String word, IrType before) {
    return switch (word) {
      case "true", "false" -> new Datum(word, IrType.I1, true);
      case "undef" -> new Datum(word, before, true);
      case "top" -> Code.constant(before, Datum.bits(before) - 1);
      case String number when number.startsWith("#") ->
          Code.constant(IrType.I32, dice.below(Integer.parseInt(number.substring(1))));
      case String number when !Character.isLetter(number.charAt(0)) ->
          Code.constant(before, Double.parseDouble(number));
      default -> named.computeIfAbsent(word, this::variable);
    };
  }

  private Datum variable(String letter) {
    IrType t = type("T");
    int bits = Datum.bits(t);
    return switch (letter) {
      case "x", "y", "z" -> pool.pick(t);
      case "u", "v" -> pool.pick(type("U"));
      case "f", "g", "h" -> pool.pick(type("F"));
      case "e" -> pool.pick(type("G"));
      case "p", "q" -> pool.pick(type("B"));
      case "c", "d" -> dice.constant(t, () -> dice.edge(t));
      case "k", "l" -> dice.constant(type("F"), () -> dice.edge(type("F")));
      case "s", "t" ->
          dice.constant(
              t,
              () ->
                  BigInteger.valueOf(
                      dice.percent(40) ? 8 * dice.below(Math.ceilDiv(bits, 8)) : dice.below(bits)));
      case "m" ->
          dice.constant(
              t, () -> BigInteger.TWO.shiftLeft(dice.below(bits)).subtract(BigInteger.ONE));
      case "w" -> dice.constant(t, () -> BigInteger.ONE.shiftLeft(dice.below(bits)));
      case "n" ->
          dice.constant(
              t,
              () ->
                  Stream.generate(() -> dice.edge(t))
                      .filter(n -> n.bitCount() % bits != 0)
                      .findFirst()
                      .orElseThrow());
      default -> throw new IllegalStateException("an idiom uses the unknown letter " + letter);
    };
  }

  private Datum operation(String name, String detail, List<Datum> operands) {
    Datum x = operands.getFirst();
    Datum y = operands.getLast();
    return switch (name) {
      case "udiv", "urem", "sdiv", "srem" ->
          code.binary(name, x, y.isConstant() ? y : guards.divisor(name.startsWith("s"), x, y));
      case "amount" ->
          code.binary(
              Integer.bitCount(x.bits()) == 1 ? "and" : "urem",
              x,
              x.bits() - (Integer.bitCount(x.bits()) == 1 ? 1 : 0));
      case "icmp" -> code.compare("icmp " + dice.pick(INTEGER_PREDICATES), x, y);
      case "fcmp" -> code.compare("fcmp " + dice.pick(FLOAT_PREDICATES), x, y);
      case "icmp.eq", "icmp.ne", "icmp.slt" -> code.compare(name.replace('.', ' '), x, y);
      case "select" -> code.select(x, operands.get(1), y);
      case "fneg", "freeze" -> code.define(x.type(), name, " ", x);
      case "fdiv.loose" -> code.define(x.type(), "fdiv ", x, ", ", y.text(), ", !fpmath !0");
      case "zext", "sext", "fpext" -> code.resize(name, x, type(detail));
      case "sitofp", "uitofp", "bitcast" -> code.cast(name, x, type(detail));
      case "fptosi", "fptoui" -> guards.toInteger(name.equals("fptosi"), x, type(detail));

      case "number" -> guards.number(x);
      case "mild" -> guards.mild(x);
      case "bits" -> code.cast("bitcast", guards.number(x), integer(x.bits()));

      case "overflow" ->
          either(
              new IrType.StructType(List.of(x.type(), type("B")), false),
              detail + ".with.overflow",
              List.of(x.type()),
              operands);
      case "frexp" ->
          either(
              new IrType.StructType(List.of(x.type(), integer(32)), false),
              name,
              List.of(x.type(), integer(32)),
              List.of(guards.finite(x)));
      case "run", "overlay" -> onRuns(name, x, y);
      case "extract", "insert", "shuffle", "regroup" -> onElements(name, x, y);
      default -> code.binary(name.replace('.', ' '), x, y);
    };
  }

  /** One result of an intrinsic that has two. The other may be used later. */
  private Datum either(
      IrType pair, String intrinsic, List<IrType> overloads, List<Datum> arguments) {
    Datum both = code.call(pair, intrinsic, overloads, arguments);
    int chosen = dice.below(2);
    pool.add(code.define(pair.member(1 - chosen), "extractvalue ", both, ", ", 1 - chosen));
    return code.define(pair.member(chosen), "extractvalue ", both, ", ", chosen);
  }

  /** A run of the elements of two vectors laid end to end; or x with such a run laid over it. */
  private Datum onRuns(String name, Datum x, Datum y) {
    int count = x.type().lanes();
    if (count == 1 || count > 8 || !x.type().equals(y.type())) {
      return x;
    }
    int length = name.equals("run") && dice.percent(40) ? 2 * count : 2 + dice.below(count - 1);
    int first = dice.below(2 * count - length + 1);
    Datum mask =
        new Datum(
            IntStream.range(0, length)
                .mapToObj(lane -> "i32 " + (first + lane))
                .collect(Collectors.joining(", ", "<", ">")),
            Dice.shaped(IrType.I32, length),
            true);
    Datum run =
        code.define(
            Dice.shaped(x.type().scalar(), length), "shufflevector ", x, ", ", y, ", ", mask);
    if (name.equals("run")) {
      return run;
    }
    Datum place = Code.constant(new IrType.IntType(64), length * dice.below(count / length));
    return code.call(
        x.type(), "vector.insert", List.of(x.type(), run.type()), List.of(x, run, place));
  }

  private Datum onElements(String name, Datum x, Datum y) {
    int count = x.type().lanes();
    IrType element = x.type().scalar();
    if (name.equals("regroup")) {
      int total = count * x.bits();
      int bits =
          dice.pick(
              Stream.of(8, 16, 32, 64, total)
                  .filter(width -> total % width == 0 && total / width <= 16)
                  .toList());
      return code.cast(
          "bitcast",
          x,
          bits > 128 ? x.type() : Dice.shaped(new IrType.IntType(bits), total / bits));
    }
    if (count == 1) {
      return x;
    }
    if (name.equals("shuffle")) {
      int length = dice.vectorLanes();
      Datum mask =
          Code.constant(
              Dice.shaped(IrType.I32, length), () -> BigInteger.valueOf(dice.below(2 * count)));
      return code.define(Dice.shaped(element, length), "shufflevector ", x, ", ", y, ", ", mask);
    }
    return name.equals("extract")
        ? code.define(element, "extractelement ", x, ", ", pool.index(count))
        : code.define(
            x.type(), "insertelement ", x, ", ", pool.pick(element), ", ", pool.index(count));
  }

  /**
   * The result has the first operand's type, or the one that is named; an empty name is its
   * element.
   */
  private Datum intrinsic(String name, @Nullable String result, List<Datum> arguments) {
    IrType first = arguments.getFirst().type();
    IrType type = result == null ? first : result.isEmpty() ? first.scalar() : type(result);
    List<IrType> overloads =
        name.equals("ldexp")
            ? List.of(first, arguments.getLast().type())
            : name.startsWith("fpto") || name.endsWith("cmp")
                ? List.of(type, first)
                : List.of(first);
    return code.call(type, name, overloads, arguments);
  }
}
