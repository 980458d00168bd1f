package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Values that stand in for instructions that a pass removes. */
final class Substitution {
  private final Map<Instruction, IrValue> replacements = new HashMap<>();

  void put(Instruction old, IrValue replacement) {
    replacements.put(old, replacement);
  }

  boolean replaces(Instruction instruction) {
    return replacements.containsKey(instruction);
  }

  /** What {@code value} ends up as, through any number of replacements. */
  IrValue resolve(IrValue value) {
    IrValue result = value;
    while (result instanceof Instruction old && replacements.containsKey(old)) {
      result = requireNonNull(replacements.get(old));
    }
    IrValue step = value;
    while (step instanceof Instruction old && replacements.containsKey(old)) {
      step = replacements.put(old, result);
    }
    return result;
  }

  /** Removes the replaced instructions, and changes their uses. */
  void applyTo(List<BasicBlock> blocks) {
    if (replacements.isEmpty()) {
      return;
    }
    for (BasicBlock block : blocks) {
      block.instructions().removeIf(this::replaces);
      for (Instruction instruction : block.instructions()) {
        instruction.operands().replaceAll(this::resolve);
      }
    }
  }
}
