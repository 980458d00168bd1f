package dev.lowtide.emulator.generate;

import static dev.lowtide.emulator.generate.Constants.call;
import static dev.lowtide.emulator.generate.Constants.callStatic;
import static java.util.Objects.requireNonNull;
import static jdk.incubator.vector.VectorOperators.*;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.trace.Move;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Emits a loop that takes a vector of lanes at a time. It calls the Vector API directly: HotSpot
 * would box the vectors around any helper that it chose not to inline. A truth value is a mask of
 * ints.
 */
final class VectorLoopEmitter extends LoopEmitter {
  private static final long LOW_HALF = 0xffffffffL;

  private final Map<Expression, Integer> locals = new HashMap<>();
  private final VectorMemory memory = new VectorMemory(this);

  private VectorLoopEmitter(CodeBuilder code, Constants constants, Schedule schedule, Loop loop) {
    super(code, constants, schedule, loop);
  }

  static void emit(CodeBuilder code, Constants constants, Schedule schedule, Loop loop) {
    new VectorLoopEmitter(code, constants, schedule, loop).emit();
  }

  @Override
  int width() {
    return VectorApi.width() / (loop.isHalved ? 2 : 1);
  }

  private static Class<?> type(Sort sort) {
    return switch (sort) {
      case BOOL -> VectorMask.class;
      case I32 -> IntVector.class;
      case I64 -> LongVector.class;
      case F32 -> FloatVector.class;
      case F64 -> DoubleVector.class;
    };
  }

  VectorSpecies<?> species(Sort sort) {
    return VectorSpecies.of(
        ScalarEmitter.type(sort), VectorShape.forBitSize(width() * Math.max(sort.width, 32)));
  }

  private void pushSpecies(Sort sort) {
    constants.push(code, species(sort), VectorSpecies.class);
  }

  @Override
  void define(Expression e) {
    if (locals.containsKey(e)) {
      return;
    }
    if (e.isUniform()) {
      broadcast(e);
    } else if (!pushInput(e)) {
      operate(e);
    }
    locals.put(e, variable());
  }

  /** Takes the vector on the stack into a new variable. */
  int variable() {
    int local = code.allocateLocal(TypeKind.REFERENCE);
    code.astore(local);
    return local;
  }

  @Override
  void pushMemory(Move move, int mapping) {
    VectorMemory.push(code, scalars, move, mapping);
  }

  @Override
  void load(Move.Part part) {
    memory.load(part);
  }

  @Override
  void store(Move store) {
    memory.store(store, store.data.stream().map(part -> requireNonNull(locals.get(part))).toList());
  }

  private void push(Expression e) {
    define(e);
    code.aload(requireNonNull(locals.get(e)));
  }

  private void broadcast(Expression e) {
    Sort sort = e.sort();
    if (e.is(Operator.CONSTANT) && sort != Sort.BOOL) {
      Vector<?> bits = species(sort.width == 64 ? Sort.I64 : Sort.I32).broadcast(e.value());
      constants.push(code, bits.reinterpretShape(species(sort), 0), type(sort));
      return;
    }
    pushSpecies(sort);
    if (sort == Sort.BOOL) {
      scalars.pushLong(e);
      callStatic(
          code, VectorMask.class, "fromLong", VectorMask.class, VectorSpecies.class, long.class);
    } else {
      scalars.push(e);
      callStatic(
          code, type(sort), "broadcast", type(sort), VectorSpecies.class, ScalarEmitter.type(sort));
    }
  }

  @Override
  void load(Sort sort, int array, int start) {
    Sort bits = array == LONGS ? Sort.I64 : Sort.I32;
    pushSpecies(bits);
    code.aload(array);
    fromArray(bits, start);
    reinterpret(bits, sort);
  }

  private void fromArray(Sort sort, int start) {
    pushIndex(start);
    callStatic(
        code,
        type(sort),
        "fromArray",
        type(sort),
        VectorSpecies.class,
        ScalarEmitter.type(sort).arrayType(),
        int.class);
  }

  @Override
  void store(Expression value, int array, int start, boolean keepsInactive) {
    Sort bits = array == LONGS ? Sort.I64 : Sort.I32;
    if (keepsInactive) {
      load(bits, array, start);
    }
    push(value);
    reinterpret(value.sort(), bits);
    if (keepsInactive) {
      pushSpecies(Sort.BOOL);
      code.lload(EXEC);
      maskOfTurn();
      blend(bits);
    }
    code.aload(array);
    pushIndex(start);
    call(
        code, type(bits), "intoArray", void.class, ScalarEmitter.type(bits).arrayType(), int.class);
  }

  @Override
  void pushPatterned(Expression base, int[] pattern) {
    pushSpecies(Sort.I32);
    constants.push(code, pattern, int[].class);
    fromArray(Sort.I32, 0);
    if (!base.isConstant(0)) {
      combine(Sort.I32, ADD, base);
    }
  }

  @Override
  void pushLaneBit(Expression mask) {
    pushSpecies(Sort.BOOL);
    scalars.push(mask);
    maskOfTurn();
  }

  private void maskOfTurn() {
    code.iload(lane).lushr();
    callStatic(
        code, VectorMask.class, "fromLong", VectorMask.class, VectorSpecies.class, long.class);
  }

  @Override
  void pushBits(Expression truth) {
    push(truth);
    call(code, VectorMask.class, "toLong", long.class);
  }

  private void operate(Expression e) {
    Expression a = e.operand(0);
    Expression last = e.operands().getLast();
    Sort in = a.sort();
    push(e.is(Operator.SELECT) ? last : a);
    if (in == Sort.BOOL && !e.is(Operator.SELECT)) {
      logic(e.operator(), last);
      return;
    }
    switch (e.operator()) {
      case ADD -> combine(in, ADD, last);
      case SUBTRACT -> combine(in, SUB, last);
      case MULTIPLY -> combine(in, MUL, last);
      case DIVIDE -> combine(in, DIV, last);
      case MINIMUM -> combine(in, MIN, last);
      case MAXIMUM -> combine(in, MAX, last);
      case AND -> combine(in, AND, last);
      case OR -> combine(in, OR, last);
      case XOR -> combine(in, XOR, last);
      case SHIFT_LEFT -> shift(in, LSHL, last);
      case SHIFT_RIGHT -> shift(in, LSHR, last);
      case SHIFT_RIGHT_SIGNED -> shift(in, ASHR, last);
      case ABSOLUTE -> unary(in, ABS);
      case NEGATE -> unary(in, NEG);
      case SQUARE_ROOT -> unary(in, SQRT);
      case BIT_COUNT -> unary(in, BIT_COUNT);
      case LEADING_ZEROS -> unary(in, LEADING_ZEROS_COUNT);
      case EQUAL, LESS, AT_MOST, BELOW -> {
        compare(
            in,
            e.is(Operator.EQUAL) ? EQ : e.is(Operator.LESS) ? LT : e.is(Operator.BELOW) ? ULT : LE,
            last);
        castMask(in, Sort.I32);
      }
      case FUSED_MULTIPLY_ADD -> {
        constants.push(code, FMA, VectorOperators.Ternary.class);
        push(e.operand(1));
        push(last);
        call(
            code,
            type(in),
            "lanewise",
            type(in),
            VectorOperators.Ternary.class,
            Vector.class,
            Vector.class);
      }
      case SELECT -> {
        push(e.operand(1));
        push(a);
        castMask(Sort.I32, e.sort());
        blend(e.sort());
      }
      case FLUSH -> {
        constants.push(code, MUL, Binary.class);
        push(a.like(0));
        push(a);
        unary(in, ABS);
        compare(in, LT, a.like(in == Sort.F32 ? Float.MIN_NORMAL : Double.MIN_NORMAL));
        call(code, type(in), "lanewise", type(in), Binary.class, Vector.class, VectorMask.class);
      }
      case CANONICAL -> {
        push(a.like(Double.NaN));
        push(a);
        compare(in, NE, a);
        blend(in);
      }
      case MULTIPLY_HIGH -> multiplyHigh(a, last);
      case REINTERPRET -> reinterpret(in, e.sort());
      case CONVERT, LOW -> convert(in, e.sort());
      case HIGH -> {
        withLong(LSHR, 32);
        convert(in, Sort.I32);
      }
      case JOIN -> {
        convert(in, Sort.I64);
        withLong(AND, LOW_HALF);
        if (!last.isConstant(0)) {
          constants.push(code, OR, Binary.class);
          push(last);
          convert(in, Sort.I64);
          withLong(LSHL, 32);
          lanewise(Sort.I64);
        }
      }
      case CONSTANT, SCALAR, ROW, GIVEN, PATTERNED, BALLOT, LANE_BIT, CALL ->
          throw new IllegalStateException(e.operator() + " is not at hand");
    }
  }

  private void logic(Operator operator, Expression other) {
    if (operator == Operator.XOR && other.isConstant(-1)) {
      call(code, VectorMask.class, "not", VectorMask.class);
    } else {
      push(other);
      call(
          code,
          VectorMask.class,
          operator.name().toLowerCase(Locale.ROOT),
          VectorMask.class,
          VectorMask.class);
    }
  }

  /** Seen as longs, the vectors give the products of their even lanes, and then of the odd ones. */
  private void multiplyHigh(Expression a, Expression b) {
    halfProducts(b, AND, LOW_HALF);
    withLong(LSHR, 32);
    constants.push(code, OR, Binary.class);
    push(a);
    halfProducts(b, LSHR, 32);
    withLong(AND, ~LOW_HALF);
    lanewise(Sort.I64);
    reinterpret(Sort.I64, Sort.I32);
  }

  private void halfProducts(Expression factor, Binary pick, long operand) {
    reinterpret(Sort.I32, Sort.I64);
    withLong(pick, operand);
    constants.push(code, MUL, Binary.class);
    push(factor);
    reinterpret(Sort.I32, Sort.I64);
    withLong(pick, operand);
    lanewise(Sort.I64);
  }

  private void withLong(Binary operator, long operand) {
    constants.push(code, operator, Binary.class);
    code.loadConstant(operand);
    call(code, LongVector.class, "lanewise", LongVector.class, Binary.class, long.class);
  }

  private void shift(Sort sort, Binary operator, Expression amount) {
    constants.push(code, operator, Binary.class);
    if (amount.isUniform()) {
      scalars.push(amount);
      code.conversion(TypeKind.INT, TypeKind.from(ScalarEmitter.type(sort)));
      call(code, type(sort), "lanewise", type(sort), Binary.class, ScalarEmitter.type(sort));
    } else {
      push(amount);
      convert(Sort.I32, sort);
      lanewise(sort);
    }
  }

  void combine(Sort sort, Binary operator, Expression other) {
    constants.push(code, operator, Binary.class);
    push(other);
    lanewise(sort);
  }

  void lanewise(Sort sort) {
    call(code, type(sort), "lanewise", type(sort), Binary.class, Vector.class);
  }

  private void unary(Sort sort, Unary operator) {
    constants.push(code, operator, Unary.class);
    call(code, type(sort), "lanewise", type(sort), Unary.class);
  }

  private void compare(Sort sort, Comparison comparison, Expression other) {
    constants.push(code, comparison, Comparison.class);
    push(other);
    call(code, type(sort), "compare", VectorMask.class, Comparison.class, Vector.class);
  }

  void blend(Sort sort) {
    call(code, type(sort), "blend", type(sort), Vector.class, VectorMask.class);
  }

  private void castMask(Sort from, Sort to) {
    if (from != to) {
      pushSpecies(to);
      call(code, VectorMask.class, "cast", VectorMask.class, VectorSpecies.class);
    }
  }

  private void reinterpret(Sort from, Sort to) {
    if (from != to) {
      String name = type(to).getSimpleName().replace("Vector", "s");
      call(code, type(from), "reinterpretAs" + name, type(to));
    }
  }

  private void convert(Sort from, Sort to) {
    if (from != to) {
      constants.push(
          code,
          Conversion.ofCast(ScalarEmitter.type(from), ScalarEmitter.type(to)),
          Conversion.class);
      pushSpecies(to);
      code.iconst_0();
      call(
          code,
          type(from),
          "convertShape",
          Vector.class,
          Conversion.class,
          VectorSpecies.class,
          int.class);
      code.checkcast(Constants.describe(type(to)));
    }
  }
}
