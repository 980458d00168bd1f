package dev.lowtide.ir.parser;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Inline assembly with no instruction, which does nothing. Each of its outputs is the input that
 * shares its register, or else whatever is in that register.
 *
 * @param ties for each output, the position of that input; -1 if there is none
 */
record InlineAssembly(List<Integer> ties) {
  /** LLVM's tests pad code with {@code v_nop}, to make branches long. */
  private static final Pattern NO_INSTRUCTION =
      Pattern.compile("\\s*(v_nop(_e32|_e64)?)?\\s*((;|//).*)?");

  /** Reads from the word {@code asm} up to the arguments. */
  static InlineAssembly read(Cursor in) {
    in.expect("asm");
    while (in.accept("sideeffect")
        || in.accept("alignstack")
        || in.accept("inteldialect")
        || in.accept("unwind")) {}
    if (in.at(TokenKind.STRING)
        && !in.content().lines().allMatch(NO_INSTRUCTION.asMatchPredicate())) {
      throw in.unsupported("inline assembly with instructions");
    }
    in.take(TokenKind.STRING, "the assembly text");
    in.expect(',');
    List<String> constraints = List.of(in.take(TokenKind.STRING, "the constraints").split(",", 0));
    List<String> inputs =
        constraints.stream().filter(each -> !each.startsWith("~") && !isOutput(each)).toList();
    List<Integer> ties = new ArrayList<>();
    for (int index = 0; index < constraints.size(); index++) {
      String constraint = constraints.get(index);
      if (isOutput(constraint)) {
        // An input names the output's number, or the same register, as in "={v1},{v1}".
        int byRegister = constraint.startsWith("={") ? inputs.indexOf(constraint.substring(1)) : -1;
        ties.add(Math.max(inputs.indexOf(Integer.toString(index)), byRegister));
      }
    }
    return new InlineAssembly(ties);
  }

  /** An output to memory is given by a pointer, which is an input. */
  private static boolean isOutput(String constraint) {
    return constraint.startsWith("=") && !constraint.contains("*");
  }

  /** Whether each output has the type of its input. Several outputs make a struct. */
  boolean keepsTypes(IrType result, List<IrValue> inputs) {
    return tied()
        .allMatch(
            output ->
                ties.get(output) < inputs.size()
                    && (ties.size() == 1 || (result.isAggregate() && output < result.memberCount()))
                    && inputs
                        .get(ties.get(output))
                        .type()
                        .equals(ties.size() == 1 ? result : result.member(output)));
  }

  /** Poison where no input gives it. {@code steps} takes the instructions that build a struct. */
  IrValue result(
      IrType type, List<IrValue> inputs, SourceLocation location, Consumer<Instruction> steps) {
    IrValue result = new Constant.Poison(type);
    for (int output : tied().toArray()) {
      IrValue input = inputs.get(ties.get(output));
      if (ties.size() == 1) {
        return input;
      }
      Instruction step =
          Instruction.of(new Operation.InsertValue(List.of(output)), type, location, result, input);
      steps.accept(step);
      result = step;
    }
    return result;
  }

  private IntStream tied() {
    return IntStream.range(0, ties.size()).filter(output -> ties.get(output) >= 0);
  }
}
