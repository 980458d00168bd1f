package dev.lowtide.ir;

import java.util.ArrayList;
import java.util.List;

/** Phis, then other instructions, then one terminator. Blocks compare by identity. */
public final class BasicBlock {
  private final String name;
  private final List<Instruction> instructions = new ArrayList<>();

  public BasicBlock(String name) {
    this.name = name;
  }

  /** The label. It may be empty, and need not be unique. */
  public String name() {
    return name;
  }

  /** The instructions; passes edit this list in place. */
  public List<Instruction> instructions() {
    return instructions;
  }

  /** A copy of the list of phis. */
  public List<Instruction> phis() {
    int count = 0;
    while (count < instructions.size() && instructions.get(count).isPhi()) {
      count++;
    }
    return List.copyOf(instructions.subList(0, count));
  }

  public Instruction terminator() {
    return instructions.getLast();
  }

  /** The terminator's own list of blocks, in which a block may stand more than once. */
  public List<BasicBlock> successors() {
    return terminator().blocks();
  }

  @Override
  public String toString() {
    return "%" + name;
  }
}
