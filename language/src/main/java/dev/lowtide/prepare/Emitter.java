package dev.lowtide.prepare;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Appends new instructions to a block. */
class Emitter {
  BasicBlock block;
  private SourceLocation location;
  private @Nullable SourceLocation sourceLine;

  Emitter(BasicBlock block, SourceLocation location) {
    this.block = block;
    this.location = location;
  }

  /** Lets new instructions stand where {@code origin} does in the input. */
  final void locateAt(Instruction origin) {
    location = origin.location();
    sourceLine = origin.sourceLine();
  }

  final Instruction add(Instruction instruction) {
    block.instructions().add(instruction);
    return instruction;
  }

  /** An instruction that is in no block yet. */
  final Instruction create(Operation operation, IrType type, IrValue... operands) {
    Instruction instruction = Instruction.of(operation, type, location, operands);
    instruction.setSourceLine(sourceLine);
    return instruction;
  }

  final Instruction createPhi(IrType type, IrValue... operands) {
    return create(new Operation.Phi(Flags.NONE), type, operands);
  }

  final Instruction emit(Operation operation, IrType type, IrValue... operands) {
    return add(create(operation, type, operands));
  }

  final Instruction binary(Operation.IntOpcode opcode, IrValue left, IrValue right) {
    return emit(new Operation.IntBinary(opcode, Flags.NONE), left.type(), left, right);
  }

  final Instruction compare(Operation.IntPredicate predicate, IrValue left, IrValue right) {
    return emit(new Operation.IntCompare(predicate, Flags.NONE), IrType.I1, left, right);
  }

  final Instruction select(IrValue condition, IrValue ifTrue, IrValue ifFalse) {
    return emit(new Operation.Select(Flags.NONE), ifTrue.type(), condition, ifTrue, ifFalse);
  }

  final IrValue cast(Operation.CastOpcode opcode, IrValue value, IrType type) {
    return value.type().equals(type)
        ? value
        : emit(new Operation.Cast(opcode, Flags.NONE), type, value);
  }

  final IrValue offset(IrValue pointer, IrValue bytes) {
    return emit(new Operation.GetElementPtr(IrType.I8, Flags.NONE), pointer.type(), pointer, bytes);
  }

  final IrValue offset(IrValue pointer, long bytes) {
    return bytes == 0 ? pointer : offset(pointer, Constant.of(IrType.I32, bytes));
  }

  final Instruction load(IrType type, IrValue pointer, MemoryAccess access) {
    return emit(new Operation.Load(access, List.of()), type, pointer);
  }

  final void store(IrValue value, IrValue pointer, MemoryAccess access) {
    emit(new Operation.Store(access), IrType.VOID, value, pointer);
  }

  final void jump(BasicBlock target) {
    emit(new Operation.Jump(), IrType.VOID).blocks().add(target);
  }

  final void branch(IrValue condition, BasicBlock ifTrue, BasicBlock ifFalse) {
    emit(new Operation.Branch(), IrType.VOID, condition).blocks().addAll(List.of(ifTrue, ifFalse));
  }

  static IrValue removeInput(Instruction phi, BasicBlock predecessor) {
    int index = phi.blocks().indexOf(predecessor);
    phi.blocks().remove(index);
    return phi.operands().remove(index);
  }

  static void addInput(Instruction phi, IrValue value, BasicBlock predecessor) {
    phi.operands().add(value);
    phi.blocks().add(predecessor);
  }
}
