package dev.lowtide.ir;

import dev.lowtide.base.SourceLocation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An operation on operands, and the value that it gives. Instructions compare by identity. */
public final class Instruction implements IrValue {
  private final Operation operation;
  private final IrType type;
  private final List<IrValue> operands;
  private final List<BasicBlock> blocks;
  private final String name;
  private SourceLocation location;
  private @Nullable SourceLocation sourceLine;

  public Instruction(
      Operation operation,
      IrType type,
      List<? extends IrValue> operands,
      List<BasicBlock> blocks,
      String name,
      SourceLocation location) {
    this.operation = operation;
    this.type = type;
    this.operands = new ArrayList<>(operands);
    this.blocks = new ArrayList<>(blocks);
    this.name = name;
    this.location = location;
  }

  /** A nameless instruction without blocks. */
  public static Instruction of(
      Operation operation, IrType type, SourceLocation location, IrValue... operands) {
    return new Instruction(operation, type, Arrays.asList(operands), List.of(), "", location);
  }

  public Operation operation() {
    return operation;
  }

  @Override
  public IrType type() {
    return type;
  }

  /** The operands; passes edit this list in place. */
  public List<IrValue> operands() {
    return operands;
  }

  public IrValue operand(int index) {
    return operands.get(index);
  }

  /** A terminator's successors or a phi's incoming blocks; passes edit this list in place. */
  public List<BasicBlock> blocks() {
    return blocks;
  }

  /** The name without its {@code %}. It may be empty, and need not be unique. */
  public String name() {
    return name;
  }

  /** The place in the IR text. */
  public SourceLocation location() {
    return location;
  }

  /** The place in the program's source, from {@code !dbg}. */
  public @Nullable SourceLocation sourceLine() {
    return sourceLine;
  }

  public void setSourceLine(@Nullable SourceLocation sourceLine) {
    this.sourceLine = sourceLine;
  }

  /** Makes {@code place} the only one that messages give for this instruction. */
  public void moveTo(SourceLocation place) {
    location = place;
    sourceLine = null;
  }

  /** A copy that stands where {@code origin} does in the input. */
  public Instruction copyAt(Instruction origin) {
    Instruction copy = new Instruction(operation, type, operands, blocks, name, origin.location);
    copy.sourceLine = origin.sourceLine;
    return copy;
  }

  /** A copy that takes the place of a call of {@code function}, which has this instruction. */
  public Instruction copyInto(Instruction call, IrFunction function) {
    Instruction copy = copy();
    copy.location = location.within(function.name(), call.location);
    return copy;
  }

  /** Whether any operand passes the test. */
  public boolean hasOperand(Predicate<IrValue> test) {
    for (int index = 0; index < operands.size(); index++) {
      if (test.test(operands.get(index))) {
        return true;
      }
    }
    return false;
  }

  public boolean isPhi() {
    return operation instanceof Operation.Phi;
  }

  public boolean isTerminator() {
    return operation instanceof Operation.Terminator;
  }

  /** The value that this phi takes when control comes from {@code predecessor}. */
  public IrValue incoming(BasicBlock predecessor) {
    return operands.get(blocks.indexOf(predecessor));
  }

  /** A new instruction with the same operands and blocks. */
  public Instruction copy() {
    Instruction copy = new Instruction(operation, type, operands, blocks, name, location);
    copy.sourceLine = sourceLine;
    return copy;
  }

  @Override
  public String toString() {
    return IrPrinter.print(this);
  }
}
