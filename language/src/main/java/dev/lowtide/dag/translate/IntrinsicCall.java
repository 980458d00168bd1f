package dev.lowtide.dag.translate;

import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.Operation;

/** A call of an intrinsic that is being translated. */
record IntrinsicCall(Translation translation, Instruction instruction, Operation.Call call) {
  /** The intrinsic's name without {@code llvm.} and type suffixes. */
  String name() {
    return call.intrinsic().substring("llvm.".length());
  }

  Value operand(int index) {
    return translation.value(instruction.operand(index));
  }

  Value x() {
    return operand(0);
  }

  Value y() {
    return operand(1);
  }

  Value z() {
    return operand(2);
  }

  /** An operand that has to be a constant. */
  int immediate(int index) {
    if (!(instruction.operand(index) instanceof Constant.IntConstant constant)) {
      throw translation.unsupported(
          "a run-time value for operand " + (index + 1) + " of " + call.callee());
    }
    return constant.value().intValue();
  }

  ValueType type() {
    return translation.type(instruction.type());
  }
}
