package dev.lowtide.backend.si.code;

import dev.lowtide.backend.common.Bank;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Instructions that only the last one leaves. A block has two sets of predecessors: the linear
 * ones, from which the wave can come, and the logical ones, from which an active lane can.
 */
public final class MachineBlock {
  private final List<MachineInstruction> instructions = new ArrayList<>();
  private final List<MachineBlock> linear = new ArrayList<>();
  private final List<MachineBlock> logical = new ArrayList<>();
  private int index;
  private int loopDepth;

  void place(int index, int loopDepth) {
    this.index = index;
    this.loopDepth = loopDepth;
  }

  public int index() {
    return index;
  }

  public int loopDepth() {
    return loopDepth;
  }

  /** Passes edit this list in place. */
  public List<MachineInstruction> instructions() {
    return instructions;
  }

  /** Replaces each instruction by whatever {@code expansion} passes on. */
  public void rewrite(BiConsumer<MachineInstruction, Consumer<MachineInstruction>> expansion) {
    List<MachineInstruction> old = List.copyOf(instructions);
    instructions.clear();
    old.forEach(instruction -> expansion.accept(instruction, instructions::add));
  }

  /**
   * The predecessors along which a register of that bank keeps its value. Selection adds to them.
   */
  public List<MachineBlock> predecessors(Bank bank) {
    return bank == Bank.VECTOR ? logical : linear;
  }
}
