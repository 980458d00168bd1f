package dev.lowtide.ir;

/** What an instruction can take as an operand. */
public sealed interface IrValue permits Instruction, Parameter, Constant {
  IrType type();
}
