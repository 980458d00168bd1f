package dev.lowtide.ir.prepare;

import dev.lowtide.base.Region;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrValue;
import dev.lowtide.ir.Operation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks what {@link PreparedFunction} and {@link Region} promise. It runs under {@code -ea}. */
final class StructureChecker {
  private final Set<Instruction> visible = new HashSet<>();

  private StructureChecker() {}

  /** Returns true, or throws an {@link AssertionError} that names the broken promise. */
  static boolean accepts(PreparedFunction prepared) {
    List<BasicBlock> blocks = prepared.function().blocks();
    require(
        blocks.equals(RegionCleanup.blocksOf(prepared.body())),
        "blocks out of order",
        prepared.function());
    require(
        Set.copyOf(blocks).size() == blocks.size(), "a block stands twice", prepared.function());
    new StructureChecker().check(prepared.body(), List.of(), null);
    Instruction exit = blocks.getLast().terminator();
    require(exit.operation() instanceof Operation.Return, "the last block does not return", exit);
    return true;
  }

  /**
   * Checks a list that is entered from {@code entries}, and the inputs that it gives to {@code
   * exits}.
   */
  private void check(
      List<Region<BasicBlock>> regions,
      List<BasicBlock> entries,
      @Nullable List<BasicBlock> exits) {
    require(
        regions.getFirst() instanceof Region.Code && regions.getLast() instanceof Region.Code,
        "a list does not start and end with code",
        regions);
    List<BasicBlock> predecessors = entries;
    for (int i = 0; i < regions.size(); i++) {
      Region<BasicBlock> region = regions.get(i);
      if (region instanceof Region.Code(BasicBlock block)) {
        checkBlock(block, predecessors);
        boolean fallsThrough = i + 1 < regions.size() && regions.get(i + 1) instanceof Region.Code;
        require(
            fallsThrough == Barriers.endsWithBarrier(block),
            "code follows code exactly after a barrier",
            block);
        if (fallsThrough) {
          requireTargets(block, List.of(blockAt(regions, i + 1)));
        }
        predecessors = List.of();
      } else {
        predecessors = checkNested(region, blockAt(regions, i - 1), blockAt(regions, i + 1));
      }
    }
    if (exits != null) {
      exits.forEach(exit -> checkInputs(Region.last(regions), exit));
    }
    for (Region<BasicBlock> region : regions) {
      if (region instanceof Region.Code(BasicBlock block)) {
        block.instructions().forEach(visible::remove);
      }
    }
  }

  /** Returns the predecessors of {@code after}. */
  private List<BasicBlock> checkNested(
      Region<BasicBlock> region, BasicBlock before, BasicBlock after) {
    if (region
        instanceof Region.If(List<Region<BasicBlock>> then, List<Region<BasicBlock>> otherwise)) {
      requireTargets(before, List.of(Region.first(then), Region.first(otherwise)));
      for (List<Region<BasicBlock>> arm : List.of(then, otherwise)) {
        check(arm, List.of(), List.of(after));
        requireTargets(Region.last(arm), List.of(after));
      }
      return List.of(Region.last(then), Region.last(otherwise));
    }
    List<Region<BasicBlock>> body = ((Region.Loop<BasicBlock>) region).body();
    BasicBlock latch = Region.last(body);
    List<BasicBlock> targets = List.of(Region.first(body), after);
    requireTargets(before, List.of(Region.first(body)));
    checkInputs(before, Region.first(body));
    check(body, List.of(before, latch), targets);
    requireTargets(latch, latch.successors().equals(targets) ? targets : targets.reversed());
    return List.of(latch);
  }

  private void checkBlock(BasicBlock block, List<BasicBlock> predecessors) {
    int phis = block.phis().size();
    int last = block.instructions().size() - 1;
    for (int i = 0; i <= last; i++) {
      Instruction instruction = block.instructions().get(i);
      require(
          instruction.isPhi() == (i < phis) && instruction.isTerminator() == (i == last),
          "misplaced",
          instruction);
      require(
          !Barriers.isBarrier(instruction) || i == last - 1,
          "a barrier inside a block",
          instruction);
      require(!Inliner.isFunctionCall(instruction), "a call", instruction);
      require(
          !instruction.type().isAggregate() || makesAggregates(instruction.operation()),
          "an aggregate",
          instruction);
      if (instruction.isPhi()) {
        require(
            !predecessors.isEmpty() && instruction.blocks().equals(predecessors),
            "wrong inputs",
            instruction);
      } else {
        instruction.operands().forEach(operand -> checkUse(operand, instruction));
      }
      require(visible.add(instruction), "placed twice", instruction);
    }
  }

  private static boolean makesAggregates(Operation operation) {
    return operation instanceof Operation.Call
        || operation instanceof Operation.CompareExchange
        || operation instanceof Operation.InsertValue;
  }

  private void checkInputs(BasicBlock from, BasicBlock to) {
    for (Instruction phi : to.phis()) {
      require(
          phi.blocks().contains(from) && phi.incoming(from).type().equals(phi.type()),
          "wrong inputs",
          phi);
      checkUse(phi.incoming(from), phi);
    }
  }

  private void checkUse(IrValue operand, Instruction user) {
    require(!(operand instanceof Constant.Expression), "a constant expression", user);
    require(
        !(operand instanceof Instruction used) || visible.contains(used),
        "an operand is out of scope",
        user);
  }

  private static void requireTargets(BasicBlock block, List<BasicBlock> targets) {
    boolean isPlain = !(block.terminator().operation() instanceof Operation.Switch);
    require(isPlain && block.successors().equals(targets), "wrong targets", block.terminator());
  }

  private static BasicBlock blockAt(List<Region<BasicBlock>> regions, int index) {
    require(regions.get(index) instanceof Region.Code, "no code between two regions", regions);
    return ((Region.Code<BasicBlock>) regions.get(index)).block();
  }

  private static void require(boolean holds, String problem, Object place) {
    if (!holds) {
      throw new AssertionError(problem + ": " + place);
    }
  }
}
