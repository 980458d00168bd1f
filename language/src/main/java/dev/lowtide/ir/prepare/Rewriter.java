package dev.lowtide.ir.prepare;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrType;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.MemoryAccess;
import dev.lowtide.ir.Operation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Rebuilds a function's reachable blocks in one sweep, definitions before uses. A pass sees each
 * instruction, and keeps it with {@link #add} or emits others, even new blocks, in its place.
 *
 * <p>A branch to an old block goes to the first block made from it, and a phi's input from an old
 * block comes from the last.
 */
final class Rewriter extends IrBuilder {
  private final Deque<BasicBlock> waiting = new ArrayDeque<>();
  private final List<BasicBlock> result = new ArrayList<>();
  private final Map<BasicBlock, BasicBlock> firsts = new HashMap<>();
  private final Map<BasicBlock, BasicBlock> lasts = new HashMap<>();
  private final Substitution substitution = new Substitution();
  private final IrFunction function;
  private BasicBlock source;
  private int size;

  Rewriter(IrFunction function) {
    super(function.entry(), function.location());
    this.function = function;
    this.source = function.entry();
    enqueue(new ControlFlow(function).reversePostOrder());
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

  /**
   * Replaces each instruction that passes {@code test} by what {@code expansion} emits, and tells
   * whether there was one.
   */
  static boolean expand(
      IrFunction function,
      Predicate<Instruction> test,
      BiFunction<Rewriter, Instruction, IrValue> expansion) {
    if (!finds(function, test)) {
      return false;
    }
    var out = new Rewriter(function);
    out.run(
        instruction -> {
          if (test.test(instruction)) {
            out.replace(instruction, expansion.apply(out, instruction));
          } else {
            out.add(instruction);
          }
        });
    return true;
  }

  /** Gives a function a new private variable, which promotion will make a plain value. */
  static IrValue variable(IrFunction function, Constant initial) {
    var out = new IrBuilder(new BasicBlock(""), function.location());
    IrValue variable =
        out.emit(
            new Operation.Alloca(initial.type(), 0),
            new IrType.PointerType(AddressSpace.PRIVATE),
            Constant.of(IrType.I32, 1));
    out.store(initial, variable, MemoryAccess.plain(0));
    function.entry().instructions().addAll(0, out.block().instructions());
    return variable;
  }

  @Override
  public Instruction add(Instruction instruction) {
    count(1);
    return super.add(instruction);
  }

  private void count(int instructions) {
    size += instructions;
    if (size > 2 * CallGraph.MAX_INSTRUCTIONS) {
      throw new InputException(
          function.location(),
          function
              + " grows past the limit of "
              + 2 * CallGraph.MAX_INSTRUCTIONS
              + " instructions as its operations are expanded");
    }
  }

  void run(Consumer<Instruction> pass) {
    while (!waiting.isEmpty()) {
      source = waiting.pop();
      count(-source.instructions().size());
      firsts.put(source, start(new BasicBlock(source.name())));
      for (Instruction instruction : source.instructions()) {
        locateAt(instruction);
        instruction.operands().replaceAll(substitution::resolve);
        pass.accept(instruction);
      }
      lasts.put(source, block());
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
    moveTo(next);
    return next;
  }

  /** Branches on a condition. Gives the value of the arm that ran, unless the first has none. */
  IrValue choose(IrValue condition, Supplier<IrValue> ifTrue, Supplier<IrValue> ifFalse) {
    if (condition instanceof Constant.IntConstant known) {
      return known.value().signum() != 0 ? ifTrue.get() : ifFalse.get();
    }
    var then = new BasicBlock("then");
    var otherwise = new BasicBlock("else");
    var after = new BasicBlock("chosen");
    branch(condition, then, otherwise);
    start(then);
    IrValue first = ifTrue.get();
    Instruction phi = createPhi(first.type());
    addInput(phi, first, block());
    jump(after);
    start(otherwise);
    addInput(phi, ifFalse.get(), block());
    jump(after);
    start(after);
    return first.type().equals(IrType.VOID) ? first : add(phi);
  }

  void replace(Instruction old, IrValue replacement) {
    substitution.put(old, replacement);
  }

  /** Has the pass sweep more old blocks, after the others. */
  void enqueue(List<BasicBlock> blocks) {
    blocks.forEach(old -> count(old.instructions().size()));
    waiting.addAll(blocks);
  }
}
