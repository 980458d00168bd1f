package dev.lowtide.prepare;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Rebuilds a function's reachable blocks in one sweep, definitions before uses. A pass sees each
 * instruction, and keeps it with {@link #add} or emits others, even new blocks, in its place.
 *
 * <p>A branch to an old block goes to the first block made from it, and a phi's input from an old
 * block comes from the last.
 */
final class Rewriter extends Emitter {
  private final Deque<BasicBlock> waiting;
  private final List<BasicBlock> result = new ArrayList<>();
  private final Map<BasicBlock, BasicBlock> firsts = new HashMap<>();
  private final Map<BasicBlock, BasicBlock> lasts = new HashMap<>();
  private final Substitution substitution = new Substitution();
  private final IrFunction function;
  private BasicBlock source;

  Rewriter(IrFunction function) {
    super(function.entry(), function.location());
    this.function = function;
    this.source = function.entry();
    this.waiting = new ArrayDeque<>(new ControlFlow(function).reversePostOrder());
  }

  /**
   * Whether any instruction passes {@code test}. Asking is far cheaper than a sweep that changes
   * nothing.
   */
  static boolean finds(IrFunction function, Predicate<Instruction> test) {
    for (BasicBlock block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        if (test.test(instruction)) {
          return true;
        }
      }
    }
    return false;
  }

  void run(Consumer<Instruction> pass) {
    while (!waiting.isEmpty()) {
      source = waiting.pop();
      firsts.put(source, start(new BasicBlock(source.name())));
      for (Instruction instruction : source.instructions()) {
        locateAt(instruction);
        instruction.operands().replaceAll(substitution::resolve);
        pass.accept(instruction);
      }
      lasts.put(source, block);
    }
    for (BasicBlock made : result) {
      for (Instruction instruction : made.instructions()) {
        Map<BasicBlock, BasicBlock> renamed = instruction.isPhi() ? lasts : firsts;
        instruction.blocks().replaceAll(old -> renamed.getOrDefault(old, old));
      }
    }
    substitution.applyTo(result);
    function.blocks().clear();
    function.blocks().addAll(result);
  }

  /** The old block that the current instruction is from. */
  BasicBlock source() {
    return source;
  }

  /** Goes on in a new block. */
  BasicBlock start(BasicBlock next) {
    result.add(next);
    block = next;
    return next;
  }

  void replace(Instruction old, IrValue replacement) {
    substitution.put(old, replacement);
  }

  /** Has the pass sweep more old blocks, after the others. */
  void enqueue(List<BasicBlock> blocks) {
    waiting.addAll(blocks);
  }
}
