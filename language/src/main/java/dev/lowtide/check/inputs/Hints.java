package dev.lowtide.check.inputs;

import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.Parameter;
import dev.lowtide.ir.Reach;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The values at which a kernel's comparisons change their answers. Each constant is followed back
 * to the parameters, undoing what arithmetic can be undone: {@code x + 5 == 12} gives 7 for x. An
 * integer is a {@link BigInteger}, and a float a {@link Double}.
 */
final class Hints {
  /** How many values one constant is followed through. */
  private static final int REACH = 48;

  /** A value, and what it should be. */
  private record Goal(IrValue value, Number number) {}

  private final ParameterUse use;
  private final Map<IrValue, Set<Number>> own = new HashMap<>();
  private final Set<Number> inIr = new HashSet<>();
  private final Set<Number> onlyInCode = new LinkedHashSet<>();

  Hints(IrFunction kernel, ParameterUse use) {
    this.use = use;
    Reach.functions(kernel).stream()
        .flatMap(Reach::instructions)
        .filter(Hints::compares)
        .forEach(this::note);
  }

  private static boolean compares(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.IntCompare _, Operation.FloatCompare _, Operation.Switch _ -> true;
      case Operation.Call call -> call.intrinsic().matches("llvm\\.[su]?(min|max).*");
      default -> false;
    };
  }

  private void note(Instruction comparison) {
    List<Number> numbers = comparison.operands().stream().flatMap(Hints::numbers).toList();
    inIr.addAll(numbers);
    for (IrValue operand : comparison.operands()) {
      if (!(operand instanceof Constant)) {
        for (Number number : numbers) {
          follow(new Goal(operand, number));
          follow(new Goal(operand, across(comparison, number)));
        }
      }
    }
  }

  /** The nearest number with the other answer: 9 for {@code x < 10}. Equality keeps its own. */
  private static Number across(Instruction comparison, Number bound) {
    if (!(comparison.operation() instanceof Operation.IntCompare compare
        && bound instanceof BigInteger integer)) {
      return bound;
    }
    int step =
        switch (compare.predicate()) {
          case ULT, SLT, UGE, SGE -> -1;
          case UGT, SGT, ULE, SLE -> 1;
          case EQ, NE -> 0;
        };
    boolean isFirst = comparison.operand(0) instanceof Constant;
    return integer.add(BigInteger.valueOf(isFirst ? -step : step));
  }

  private static Stream<Number> numbers(IrValue value) {
    return switch (value) {
      case Constant.IntConstant integer -> Stream.of(integer.signed());
      case Constant.FloatConstant real ->
          Stream.of(
              real.type().isBrain()
                  ? EdgeValues.decode(real.bits() << 16, 32)
                  : EdgeValues.decode(real.bits(), real.type().bits()));
      case Constant.Aggregate vector -> vector.members().stream().flatMap(Hints::numbers);
      case Constant.Zero _ -> Stream.of(BigInteger.ZERO);
      default -> Stream.empty();
    };
  }

  private void follow(Goal first) {
    Deque<Goal> pending = new ArrayDeque<>(List.of(first));
    Set<IrValue> seen = new HashSet<>();
    while (!pending.isEmpty() && seen.size() < REACH) {
      Goal goal = pending.remove();
      if (goal.value() instanceof Constant || !seen.add(goal.value())) {
        continue;
      }
      use.sourcesOf(goal.value()).forEach(source -> pending.add(new Goal(source, goal.number())));
      if (goal.value() instanceof Instruction instruction) {
        Number before = undo(instruction, goal.number());
        boolean isAddress = instruction.operation() instanceof Operation.GetElementPtr;
        instruction.operands().stream()
            .limit(isAddress ? 1 : REACH)
            .forEach(operand -> pending.add(new Goal(operand, before)));
      } else {
        own.computeIfAbsent(goal.value(), _ -> new LinkedHashSet<>()).add(goal.number());
      }
    }
  }

  /** The operand with which an instruction gives {@code result}; the result itself if in doubt. */
  private static Number undo(Instruction instruction, Number result) {
    if (instruction.operation() instanceof Operation.Cast cast
        && cast.opcode() == Operation.CastOpcode.BITCAST
        && instruction.operand(0).type().scalar() instanceof IrType.FloatType(int bits, _)
        && result instanceof BigInteger) {
      return EdgeValues.decode(result.longValue(), bits);
    }
    if (!(instruction.operation() instanceof Operation.IntBinary binary
        && result instanceof BigInteger wanted)) {
      return result;
    }
    boolean isFirst = instruction.operand(0) instanceof Constant;
    if (!(numbers(instruction.operand(isFirst ? 0 : 1)).findFirst().orElse(null)
        instanceof BigInteger constant)) {
      return result;
    }
    int shift = isFirst ? 0 : constant.intValue() & 0xff;
    return switch (binary.opcode()) {
      case ADD -> wanted.subtract(constant);
      case SUB -> isFirst ? constant.subtract(wanted) : wanted.add(constant);
      case XOR -> wanted.xor(constant);
      case SHL -> wanted.shiftRight(shift);
      case LSHR, ASHR -> wanted.shiftLeft(shift);
      case MUL -> constant.signum() == 0 ? wanted : wanted.divide(constant);
      case UDIV, SDIV -> wanted.multiply(constant);
      default -> wanted;
    };
  }

  /** Adds the constants that the compiled code compares with. They go to every parameter. */
  void addFromCode(List<Number> constants) {
    constants.stream().filter(number -> !inIr.contains(number)).forEach(onlyInCode::add);
  }

  /** For a parameter's value, or for the elements that it points to. */
  List<Number> of(Parameter parameter) {
    List<Number> numbers = new ArrayList<>(own.getOrDefault(parameter, Set.of()));
    numbers.addAll(onlyInCode);
    return numbers;
  }
}
