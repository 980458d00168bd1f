package dev.lowtide.emulator.generate;

import static dev.lowtide.emulator.generate.Constants.call;
import static dev.lowtide.emulator.generate.Constants.callStatic;
import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.memory.Mapping;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Emits expressions on Java's primitives, for one lane or for the wave. Each value gets a local
 * variable, and a truth value is 0 or 1.
 */
final class ScalarEmitter {
  private final CodeBuilder code;
  private final Constants constants;
  private final Predicate<Expression> inputs;
  private final Map<Expression, Integer> locals = new HashMap<>();

  /** {@code inputs} pushes a value that it has at hand, and says whether it did. */
  ScalarEmitter(CodeBuilder code, Constants constants, Predicate<Expression> inputs) {
    this.code = code;
    this.constants = constants;
    this.inputs = inputs;
  }

  static Class<?> type(Sort sort) {
    return switch (sort) {
      case BOOL, I32 -> int.class;
      case I64 -> long.class;
      case F32 -> float.class;
      case F64 -> double.class;
    };
  }

  private static TypeKind kind(Sort sort) {
    return TypeKind.from(type(sort));
  }

  /** Takes the value on the stack as that of an expression. */
  void pop(Expression e) {
    int local = code.allocateLocal(kind(e.sort()));
    code.storeLocal(kind(e.sort()), local);
    locals.put(e, local);
  }

  /** From here on these values are computed anew. */
  void forget(Predicate<Expression> isStale) {
    locals.keySet().removeIf(isStale);
  }

  /** Pushes how far an address lies into the mapping that a variable holds. */
  void pushOffset(Expression address, int mapping) {
    push(address);
    call(code.aload(mapping), Mapping.class, "base", long.class);
    code.lsub().l2i();
  }

  /** Computes a value here, unless that has been done. */
  void define(Expression e) {
    if (e.is(Operator.CONSTANT) || locals.containsKey(e)) {
      return;
    }
    if (!inputs.test(e)) {
      e.operands().forEach(this::define);
      operate(e);
    }
    pop(e);
  }

  void push(Expression e) {
    define(e);
    if (!e.is(Operator.CONSTANT)) {
      code.loadLocal(kind(e.sort()), requireNonNull(locals.get(e)));
    } else if (e.sort().width == 64) {
      code.loadConstant(e.value());
      fromBits(e.sort());
    } else {
      code.loadConstant((int) e.value() & (e.sort() == Sort.BOOL ? 1 : -1));
      fromBits(e.sort());
    }
  }

  /** Pushes a value as the long that {@link Sort} describes. */
  void pushLong(Expression e) {
    push(e);
    toBits(e.sort());
    if (e.sort() == Sort.BOOL) {
      code.ineg();
    }
    if (e.sort().width != 64) {
      code.i2l();
    }
  }

  /** The inverse, on the stack. */
  void fromLong(Sort sort) {
    if (sort.width != 64) {
      code.l2i();
    }
    if (sort == Sort.BOOL) {
      code.ineg();
    }
    fromBits(sort);
  }

  void toBits(Sort sort) {
    if (sort == Sort.F32) {
      callStatic(code, Float.class, "floatToRawIntBits", int.class, float.class);
    } else if (sort == Sort.F64) {
      callStatic(code, Double.class, "doubleToRawLongBits", long.class, double.class);
    }
  }

  void fromBits(Sort sort) {
    if (sort == Sort.F32) {
      callStatic(code, Float.class, "intBitsToFloat", float.class, int.class);
    } else if (sort == Sort.F64) {
      callStatic(code, Double.class, "longBitsToDouble", double.class, long.class);
    }
  }

  private void operate(Expression e) {
    Expression a = e.operand(0);
    Sort in = a.sort();
    switch (e.operator()) {
      case ADD, AND, OR, XOR -> instruction(e, e.operator().name());
      case SUBTRACT -> instruction(e, "SUB");
      case MULTIPLY -> instruction(e, "MUL");
      case DIVIDE -> instruction(e, "DIV");
      case NEGATE -> instruction(e, "NEG");
      case SHIFT_LEFT -> instruction(e, "SHL");
      case SHIFT_RIGHT -> instruction(e, "USHR");
      case SHIFT_RIGHT_SIGNED -> instruction(e, "SHR");
      case MINIMUM -> method(e, Math.class, "min");
      case MAXIMUM -> method(e, Math.class, "max");
      case ABSOLUTE -> method(e, Math.class, "abs");
      case FUSED_MULTIPLY_ADD -> method(e, Math.class, "fma");
      case SQUARE_ROOT -> method(e, Primitives.class, "squareRoot");
      case MULTIPLY_HIGH -> method(e, Primitives.class, "multiplyHigh");
      case BIT_COUNT -> method(e, Primitives.class, "bitCount");
      case LEADING_ZEROS -> method(e, Primitives.class, "leadingZeros");
      case FLUSH -> method(e, Primitives.class, "flush");
      case CANONICAL -> method(e, Primitives.class, "canonical");
      case JOIN -> method(e, Primitives.class, "join");
      case HIGH -> method(e, Primitives.class, "high");
      case EQUAL, LESS, AT_MOST, BELOW -> compare(e);
      case SELECT -> {
        push(a);
        choose(Opcode.IFNE, e.operand(1), e.operand(2));
      }
      case CONVERT, LOW -> {
        push(a);
        code.conversion(kind(in), kind(e.sort()));
      }
      case REINTERPRET -> {
        push(a);
        toBits(in);
        fromBits(e.sort());
      }
      case CALL -> {
        constants.push(code, e.detail(Expression.Function.class), Expression.Function.class);
        for (int i = 0; i < 4; i++) {
          pushLong(i < e.operands().size() ? e.operand(i) : Expression.ofLong(0));
        }
        call(
            code,
            Expression.Function.class,
            "apply",
            long.class,
            long.class,
            long.class,
            long.class,
            long.class);
        fromLong(e.sort());
      }
      case CONSTANT, SCALAR, ROW, GIVEN, PATTERNED, BALLOT, LANE_BIT ->
          throw new IllegalStateException(e.operator() + " is not at hand");
    }
  }

  private void instruction(Expression e, String name) {
    e.operands().forEach(this::push);
    code.with(OperatorInstruction.of(Opcode.valueOf(kind(e.sort()).name().charAt(0) + name)));
  }

  private void method(Expression e, Class<?> owner, String name) {
    e.operands().forEach(this::push);
    Class<?>[] parameters = new Class<?>[e.operands().size()];
    Arrays.fill(parameters, type(e.operand(0).sort()));
    callStatic(code, owner, name, type(e.sort()), parameters);
  }

  private void compare(Expression e) {
    e.operands().forEach(this::push);
    Sort in = e.operand(0).sort();
    if (e.is(Operator.BELOW)) {
      callStatic(
          code,
          in == Sort.I64 ? Long.class : Integer.class,
          "compareUnsigned",
          int.class,
          type(in),
          type(in));
    } else if (in != Sort.I32) {
      code.with(
          OperatorInstruction.of(
              in == Sort.I64 ? Opcode.LCMP : in == Sort.F32 ? Opcode.FCMPG : Opcode.DCMPG));
    }
    String test = e.is(Operator.EQUAL) ? "EQ" : e.is(Operator.AT_MOST) ? "LE" : "LT";
    boolean hasBoth = in == Sort.I32 && !e.is(Operator.BELOW);
    choose(Opcode.valueOf((hasBoth ? "IF_ICMP" : "IF") + test), Expression.TRUE, Expression.FALSE);
  }

  private void choose(Opcode branch, Expression ifTaken, Expression otherwise) {
    Label taken = code.newLabel();
    Label end = code.newLabel();
    code.branch(branch, taken);
    push(otherwise);
    code.goto_(end).labelBinding(taken);
    push(ifTaken);
    code.labelBinding(end);
  }
}
