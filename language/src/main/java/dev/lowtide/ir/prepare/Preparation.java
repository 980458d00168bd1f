package dev.lowtide.ir.prepare;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;

/** The passes that come before the DAG, in order. */
public final class Preparation {
  /** Each round of promotion sees through one more level of pointers that were kept in memory. */
  private static final int PROMOTION_ROUNDS = 8;

  private Preparation() {}

  /**
   * Prepares a copy of {@code kernel}. Calls and globals refer to the rest of {@code module}
   * directly, and nothing in it changes.
   *
   * @throws InputException if the kernel is recursive, calls an undefined function or is too large
   */
  public static PreparedFunction prepare(IrModule module, IrFunction kernel, Gpu gpu) {
    assert module.functions().contains(kernel);
    var layout = new DataLayout(gpu);
    CallGraph.requireInlinable(kernel);
    IrFunction function = kernel.copy();
    Inliner.run(function, layout);
    Switches.lower(function);
    DeadBlocks.remove(function);
    Kills.expand(function, gpu);
    SingleExit.create(function);
    ReturnedMembers.spread(function);
    ConstantExpressions.expand(function);
    FloatModes.expand(function, gpu);
    WaveOperations.expand(function, layout);
    PlainIntrinsics.expand(function, layout);
    WideProducts.expand(function);
    MaskedAccesses.expand(function, layout);
    BufferAccesses.expand(function, layout);
    FlatPointers.placeAllocas(function);
    MemoryIntrinsics.expand(function, layout);
    LargeCopies.expand(function, layout);
    Aggregates.split(function, layout);
    int round = 0;
    do {
      DeadBlocks.remove(function);
      DeadCode.remove(function);
    } while (round++ < PROMOTION_ROUNDS && AllocaPromotion.run(function, layout));
    boolean expanded = FatPointers.expand(function, layout);
    expanded |= FlatPointers.resolve(function, layout);
    expanded |= Atomics.expand(function, layout);
    expanded |= BrainFloats.expand(function, gpu);
    FlushedInputs.expand(function, gpu);
    expanded |= LibraryCalls.inline(function);
    if (expanded) {
      Aggregates.split(function, layout);
      DeadBlocks.remove(function);
      DeadCode.remove(function);
    }
    Barriers.endBlocks(function);
    PreparedFunction prepared = Structurizer.run(function, LoopForest.build(function));
    StrengthReduction.run(prepared, layout);
    assert StructureChecker.accepts(prepared);
    return prepared;
  }
}
