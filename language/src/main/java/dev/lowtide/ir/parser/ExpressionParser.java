package dev.lowtide.ir.parser;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Constant.Aggregate;
import dev.lowtide.ir.Constant.Expression;
import dev.lowtide.ir.Constant.IntConstant;
import dev.lowtide.ir.Constant.Poison;
import dev.lowtide.ir.Constant.Undef;
import dev.lowtide.ir.Constant.Zero;
import dev.lowtide.ir.Flag;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VectorType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Operation.Cast;
import dev.lowtide.ir.Operation.CastOpcode;
import dev.lowtide.ir.Operation.ExtractElement;
import dev.lowtide.ir.Operation.ExtractValue;
import dev.lowtide.ir.Operation.FloatBinary;
import dev.lowtide.ir.Operation.FloatCompare;
import dev.lowtide.ir.Operation.FloatNegate;
import dev.lowtide.ir.Operation.FloatOpcode;
import dev.lowtide.ir.Operation.FloatPredicate;
import dev.lowtide.ir.Operation.Freeze;
import dev.lowtide.ir.Operation.GetElementPtr;
import dev.lowtide.ir.Operation.InsertElement;
import dev.lowtide.ir.Operation.InsertValue;
import dev.lowtide.ir.Operation.IntBinary;
import dev.lowtide.ir.Operation.IntCompare;
import dev.lowtide.ir.Operation.IntOpcode;
import dev.lowtide.ir.Operation.Select;
import dev.lowtide.ir.Operation.ShuffleVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads the operations that may stand both as instructions and as constant expressions. */
final class ExpressionParser {
  private static final Map<String, IntOpcode> INTEGER = Cursor.keywords(IntOpcode.values());
  private static final Map<String, FloatOpcode> REAL = Cursor.keywords(FloatOpcode.values());
  private static final Map<String, CastOpcode> CASTS = Cursor.keywords(CastOpcode.values());
  private static final Map<String, Flag> FLAGS = Cursor.keywords(Flag.values());
  private static final Map<String, Operation.IntPredicate> INTEGER_PREDICATES =
      Cursor.keywords(Operation.IntPredicate.values());
  private static final Map<String, FloatPredicate> REAL_PREDICATES =
      Cursor.keywords(FloatPredicate.values());
  private static final Set<String> OTHERS =
      Set.of(
          "fneg",
          "freeze",
          "icmp",
          "fcmp",
          "select",
          "getelementptr",
          "extractelement",
          "insertelement",
          "shufflevector",
          "extractvalue",
          "insertvalue",
          "ptrtoaddr");

  private record Parsed(Operation operation, IrType type) {}

  private final Cursor in;
  private final TypeParser types;
  private final Function<IrType, ? extends IrValue> values;

  /** A constant expression has its operands in parentheses, each with its type. */
  private final boolean constant;

  ExpressionParser(
      Cursor in, TypeParser types, Function<IrType, ? extends IrValue> values, boolean constant) {
    this.in = in;
    this.types = types;
    this.values = values;
    this.constant = constant;
  }

  static boolean isOpcode(String word) {
    return INTEGER.containsKey(word)
        || REAL.containsKey(word)
        || CASTS.containsKey(word)
        || OTHERS.contains(word);
  }

  static Flags flags(Cursor in) {
    Flags flags = Flags.NONE;
    while (true) {
      Flag flag = in.accept(FLAGS);
      if (flag != null) {
        flags = flags.with(flag);
      } else if (in.accept("fast")) {
        flags = new Flags(flags.mask() | Flags.FAST.mask(), 0);
      } else {
        return flags;
      }
    }
  }

  Instruction parse(String name, SourceLocation location) {
    String opcode = in.word();
    if (!isOpcode(opcode)) {
      throw in.expected("an operation");
    }
    in.skip();
    List<IrValue> operands = new ArrayList<>(3);
    Parsed parsed = operation(opcode, flags(in), operands, location);
    if (constant) {
      in.expect(')');
    }
    return new Instruction(parsed.operation(), parsed.type(), operands, List.of(), name, location);
  }

  private Parsed operation(
      String opcode, Flags flags, List<IrValue> operands, SourceLocation location) {
    return switch (opcode) {
      case "fneg" -> new Parsed(new FloatNegate(flags), typed(operands, 1));
      case "freeze" -> new Parsed(new Freeze(), typed(operands, 1));
      case "icmp" ->
          new Parsed(
              new IntCompare(in.expect(INTEGER_PREDICATES, "an integer comparison"), flags),
              pair(operands).withScalar(IrType.I1));
      case "fcmp" ->
          new Parsed(
              new FloatCompare(in.expect(REAL_PREDICATES, "a float comparison"), flags),
              pair(operands).withScalar(IrType.I1));
      case "select" -> {
        typed(operands, 3);
        yield new Parsed(new Select(flags), operands.get(1).type());
      }
      case "extractelement" -> new Parsed(new ExtractElement(), typed(operands, 2).scalar());
      case "insertelement" -> new Parsed(new InsertElement(), typed(operands, 3));
      case "shufflevector" -> shuffle(operands);
      case "extractvalue" -> {
        IrType aggregate = typed(operands, 1);
        List<Integer> indices = indices();
        yield new Parsed(
            new ExtractValue(indices), TypeRules.memberType(aggregate, indices, location));
      }
      case "insertvalue" -> {
        IrType aggregate = typed(operands, 2);
        yield new Parsed(new InsertValue(indices()), aggregate);
      }
      case "getelementptr" -> address(flags, operands);
      default -> arithmetic(opcode, flags, operands);
    };
  }

  private Parsed arithmetic(String opcode, Flags flags, List<IrValue> operands) {
    IntOpcode integer = INTEGER.get(opcode);
    if (integer != null) {
      return new Parsed(new IntBinary(integer, flags), pair(operands));
    }
    FloatOpcode real = REAL.get(opcode);
    if (real != null) {
      return new Parsed(new FloatBinary(real, flags), pair(operands));
    }
    typed(operands, 1);
    in.expect("to");
    // What is left is ptrtoaddr, and here a pointer is nothing but its address.
    CastOpcode cast = CASTS.getOrDefault(opcode, CastOpcode.PTRTOINT);
    return new Parsed(new Cast(cast, flags), types.valueType());
  }

  /** Reads {@code count} operands with their types, and gives the type of the first. */
  private IrType typed(List<IrValue> operands, int count) {
    open();
    for (int i = 0; i < count; i++) {
      if (i > 0) {
        in.expect(',');
      }
      operands.add(values.apply(types.valueType()));
    }
    return operands.getFirst().type();
  }

  private IrType pair(List<IrValue> operands) {
    if (constant) {
      return typed(operands, 2);
    }
    IrType type = typed(operands, 1);
    in.expect(',');
    operands.add(values.apply(type));
    return type;
  }

  private void open() {
    if (constant) {
      in.expect('(');
    }
  }

  /** Takes a comma, unless metadata follows it. */
  private boolean more() {
    return !in.nextIs(TokenKind.METADATA) && in.accept(',');
  }

  private List<Integer> indices() {
    List<Integer> indices = new ArrayList<>();
    in.expect(',');
    do {
      indices.add(in.number("an index", Integer.MAX_VALUE));
    } while (more());
    return List.copyOf(indices);
  }

  private Parsed address(Flags flags, List<IrValue> operands) {
    if (in.accept("inrange")) {
      in.skipParentheses();
    }
    open();
    IrType source = types.valueType();
    in.expect(',');
    do {
      in.accept("inrange");
      operands.add(values.apply(types.valueType()));
    } while (more());
    IrType result = operands.getFirst().type();
    for (IrValue operand : operands) {
      if (operand.type() instanceof VectorType vector) {
        result = vector.withScalar(result.scalar());
      }
    }
    IrType indexed = source;
    for (int i = 2; i < operands.size() && indexed.isAggregate(); i++) {
      indexed = step(indexed, operands, i);
    }
    if (result instanceof VectorType
        && operands.stream().noneMatch(operand -> operand.type() instanceof VectorType)) {
      throw in.unsupported("a getelementptr whose only vector picks the field of a struct");
    }
    return new Parsed(new GetElementPtr(source, flags), result);
  }

  /** Steps into {@code type}. A struct's index may be a splat, which becomes its scalar. */
  private static IrType step(IrType type, List<IrValue> operands, int position) {
    if (!(type instanceof StructType)) {
      return type.member(0);
    }
    if (operands.get(position) instanceof Constant index
        && (index instanceof Zero || index instanceof Aggregate)
        && index.type() instanceof VectorType vector
        && IntStream.range(0, vector.length())
            .allMatch(i -> index.member(i).equals(index.member(0)))) {
      operands.set(position, index.member(0));
    }
    int field = TypeRules.fieldIndex(type, operands.get(position));
    return field < 0 ? IrType.VOID : type.member(field);
  }

  private Parsed shuffle(List<IrValue> operands) {
    IrType source = typed(operands, 2);
    in.expect(',');
    int start = in.position();
    IrValue mask = values.apply(types.valueType());
    if (!(source instanceof VectorType
        && mask.type() instanceof VectorType
        && mask.type().scalar().equals(IrType.I32)
        && mask instanceof Constant lanes
        && !(mask instanceof Expression))) {
      throw in.errorAt(start, "shufflevector needs two vectors and a constant vector of i32");
    }
    List<Integer> indices = new ArrayList<>();
    for (int i = 0; i < mask.type().lanes(); i++) {
      indices.add(
          switch (lanes.member(i)) {
            case IntConstant lane when lane.value().longValue() < 2L * source.lanes() ->
                lane.value().intValue();
            case Undef _, Poison _ -> -1;
            default -> throw in.errorAt(start, "lane " + i + " of the mask picks no element");
          });
    }
    return new Parsed(
        new ShuffleVector(List.copyOf(indices)), mask.type().withScalar(source.scalar()));
  }
}
