package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.GlobalVariable;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.List;

/** Computes constant expressions, and constants with addresses in them, with instructions. */
final class ConstantExpressions {
  private final Rewriter out;

  private ConstantExpressions(IrFunction function) {
    out = new Rewriter(function);
  }

  static void expand(IrFunction function) {
    if (!Rewriter.finds(
        function, instruction -> instruction.hasOperand(ConstantExpressions::needsComputing))) {
      return;
    }
    var pass = new ConstantExpressions(function);
    pass.out.run(pass::rewrite);
  }

  private void rewrite(Instruction instruction) {
    if (instruction.isTerminator()) {
      for (BasicBlock successor : instruction.blocks()) {
        for (Instruction phi : successor.phis()) {
          int index = phi.blocks().indexOf(out.source());
          phi.operands().set(index, compute(phi.operand(index)));
        }
      }
    }
    if (!instruction.isPhi()) {
      instruction.operands().replaceAll(this::compute);
    }
    out.add(instruction);
  }

  private IrValue compute(IrValue value) {
    return switch (value) {
      case Constant.Expression expression ->
          out.emit(
              expression.operation(),
              expression.type(),
              expression.operands().stream().map(this::compute).toArray(IrValue[]::new));
      case Constant.Aggregate aggregate when !isLiteral(aggregate) -> build(aggregate);
      default -> value;
    };
  }

  private IrValue build(Constant.Aggregate aggregate) {
    IrType type = aggregate.type();
    IrValue result = new Constant.Undef(type);
    for (int i = 0; i < aggregate.members().size(); i++) {
      IrValue member = compute(aggregate.member(i));
      result =
          type.isAggregate()
              ? out.emit(new Operation.InsertValue(List.of(i)), type, result, member)
              : out.emit(
                  new Operation.InsertElement(), type, result, member, Constant.of(IrType.I32, i));
    }
    return result;
  }

  private static boolean needsComputing(IrValue value) {
    return value instanceof Constant.Expression
        || (value instanceof Constant.Aggregate aggregate && !isLiteral(aggregate));
  }

  private static boolean isLiteral(Constant constant) {
    return switch (constant) {
      case Constant.Expression _, GlobalVariable _ -> false;
      case Constant.Aggregate aggregate ->
          aggregate.members().stream().allMatch(ConstantExpressions::isLiteral);
      default -> true;
    };
  }
}
