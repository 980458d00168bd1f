package dev.lowtide.check.fuzz;

import dev.lowtide.check.inputs.EdgeValues;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.Syntax;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of a kernel that is being generated. */
final class Code {
  private final List<Object> lines = new ArrayList<>();
  private final Set<String> preamble = new LinkedHashSet<>();
  private String block = "entry";
  private int names;

  String newName(String stem) {
    return stem + names++;
  }

  String block() {
    return block;
  }

  void startBlock(String label) {
    block = label;
    lines.add(label + ":");
  }

  /** Adds a line, whose text may still grow. */
  void addOpen(StringJoiner line) {
    lines.add(line);
  }

  void add(Object... parts) {
    lines.add(Stream.of(parts).map(Object::toString).collect(Collectors.joining("", "  ", "")));
  }

  void addFirst(String instruction) {
    lines.addFirst("  " + instruction);
  }

  /** Adds a declaration or a global. */
  void declare(String line) {
    preamble.add(line);
  }

  /** Adds an instruction with a result, which is uniform if the data among its parts are. */
  Datum define(IrType type, Object... parts) {
    String name = newName("%v");
    StringBuilder line = new StringBuilder("  " + name + " = ");
    boolean uniform = true;
    for (Object part : parts) {
      line.append(part);
      uniform &= !(part instanceof Datum datum) || datum.uniform();
    }
    lines.add(line);
    return new Datum(name, type, uniform);
  }

  Datum binary(String opcode, Datum x, Datum y) {
    Datum result = define(x.type(), opcode, " ", x, ", ", y.text());
    return new Datum(result.text(), x.type(), x.uniform() && y.uniform());
  }

  Datum binary(String opcode, Datum x, int y) {
    return binary(opcode, x, constant(x.type(), y));
  }

  /** Takes {@code icmp} or {@code fcmp} with its predicate. */
  Datum compare(String opcode, Datum x, Datum y) {
    Datum result = binary(opcode, x, y);
    return new Datum(result.text(), x.type().withScalar(IrType.I1), result.uniform());
  }

  Datum select(Datum condition, Datum x, Datum y) {
    return define(x.type(), "select ", condition, ", ", x, ", ", y);
  }

  Datum cast(String opcode, Datum x, IrType type) {
    return x.type().equals(type) ? x : define(type, opcode, " ", x, " to ", type);
  }

  /** Extends with {@code extension}, or truncates. */
  Datum resize(String extension, Datum x, IrType type) {
    String truncation = type.scalar() instanceof IrType.FloatType ? "fptrunc" : "trunc";
    return cast(Datum.bits(type) < x.bits() ? truncation : extension, x, type);
  }

  /** Calls an intrinsic that is overloaded on some types. */
  Datum call(IrType result, String intrinsic, List<IrType> overloads, List<Datum> arguments) {
    String name =
        "@llvm."
            + intrinsic
            + overloads.stream().map(type -> "." + suffix(type)).collect(Collectors.joining());
    declare(
        "declare "
            + result
            + " "
            + name
            + arguments.stream()
                .map(argument -> argument.type().toString())
                .collect(Collectors.joining(", ", "(", ")")));
    String call =
        "call "
            + result
            + " "
            + name
            + arguments.stream().map(Datum::toString).collect(Collectors.joining(", ", "(", ")"));
    if (result.equals(IrType.VOID)) {
      lines.add("  " + call);
      return new Datum("", result, true);
    }
    return new Datum(
        define(result, call).text(), result, arguments.stream().allMatch(Datum::uniform));
  }

  private static String suffix(IrType type) {
    return switch (type) {
      case IrType.VectorType vector -> "v" + vector.length() + suffix(vector.element());
      case IrType.FloatType real -> "f" + real.bits();
      case IrType.PointerType pointer -> "p" + pointer.addressSpace();
      default -> type.toString();
    };
  }

  /** So many elements past a pointer. */
  Datum offset(Datum pointer, IrType element, Datum index) {
    return define(pointer.type(), "getelementptr ", element, ", ", pointer, ", ", index);
  }

  Datum offset(Datum pointer, int bytes) {
    return bytes == 0 ? pointer : offset(pointer, IrType.I8, constant(IrType.I32, bytes));
  }

  Datum load(IrType type, Datum pointer, int alignment) {
    return define(type, "load ", type, ", ", pointer, ", align ", alignment);
  }

  void store(Datum value, Datum pointer, int alignment) {
    add("store ", value, ", ", pointer, ", align ", alignment);
  }

  /** The number, in every element. */
  static Datum constant(IrType type, double number) {
    int bits = Datum.bits(type);
    long pattern =
        type.scalar() instanceof IrType.FloatType ? EdgeValues.encode(number, bits) : (long) number;
    return constant(type, () -> BigInteger.valueOf(pattern));
  }

  /** A constant with the bits that {@code lane} gives for each element. */
  static Datum constant(IrType type, Supplier<BigInteger> lane) {
    Supplier<String> text =
        () ->
            type.scalar() instanceof IrType.IntType integer
                ? new Constant.IntConstant(integer, lane.get()).signed().toString()
                : Syntax.real(
                    new Constant.FloatConstant(
                        (IrType.FloatType) type.scalar(), lane.get().longValue()));
    return new Datum(
        type instanceof IrType.VectorType
            ? Stream.generate(() -> type.scalar() + " " + text.get())
                .limit(type.lanes())
                .collect(Collectors.joining(", ", "<", ">"))
            : text.get(),
        type,
        true);
  }

  /** The module, given the line that starts the kernel. */
  String module(String triple, String head) {
    StringBuilder text = new StringBuilder("target triple = \"" + triple + "\"\n\n");
    preamble.forEach(line -> text.append(line).append('\n'));
    text.append('\n').append(head).append(" {\nentry:\n");
    lines.forEach(line -> text.append(line).append('\n'));
    return text.append("  ret void\n}\n\n!0 = !{float 2.5}\n").toString();
  }
}
