package dev.lowtide.ir.prepare;

import dev.lowtide.base.Region;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrBuilder;
import dev.lowtide.ir.IrFunction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Removes what the structurizer made in vain, and makes the result a valid function again. */
final class RegionCleanup {
  private final Substitution selects = new Substitution();

  private RegionCleanup() {}

  /** Takes regions whose phis have their inputs in order, but no blocks yet. */
  static PreparedFunction finish(IrFunction function, List<Region<BasicBlock>> draft) {
    List<BasicBlock> drafted = blocksOf(draft);
    DeadCode.sweep(drafted);
    var cleanup = new RegionCleanup();
    List<Region<BasicBlock>> body = cleanup.withoutEmptyIfs(draft);
    List<BasicBlock> blocks = blocksOf(body);
    if (blocks.size() < drafted.size()) {
      cleanup.selects.applyTo(blocks);
      DeadCode.sweep(blocks);
    }
    RegionClosing.close(body);
    function.blocks().clear();
    function.blocks().addAll(blocks);
    return new PreparedFunction(function, body);
  }

  static List<BasicBlock> blocksOf(List<Region<BasicBlock>> regions) {
    List<BasicBlock> blocks = new ArrayList<>();
    collect(regions, blocks);
    return blocks;
  }

  private static void collect(List<Region<BasicBlock>> regions, List<BasicBlock> blocks) {
    for (Region<BasicBlock> region : regions) {
      switch (region) {
        case Region.Code(BasicBlock block) -> blocks.add(block);
        case Region.Loop(List<Region<BasicBlock>> body) -> collect(body, blocks);
        case Region.If(List<Region<BasicBlock>> then, List<Region<BasicBlock>> otherwise) -> {
          collect(then, blocks);
          collect(otherwise, blocks);
        }
      }
    }
  }

  private List<Region<BasicBlock>> withoutEmptyIfs(List<Region<BasicBlock>> regions) {
    List<Region<BasicBlock>> result = new ArrayList<>();
    Iterator<Region<BasicBlock>> rest = regions.iterator();
    while (rest.hasNext()) {
      switch (rest.next()) {
        case Region.Code<BasicBlock> code -> result.add(code);
        case Region.Loop<BasicBlock> loop ->
            result.add(new Region.Loop<>(withoutEmptyIfs(loop.body())));
        case Region.If<BasicBlock> choice -> {
          List<Region<BasicBlock>> then = withoutEmptyIfs(choice.then());
          List<Region<BasicBlock>> otherwise = withoutEmptyIfs(choice.otherwise());
          if (isEmpty(then) && isEmpty(otherwise)) {
            fuse(Region.last(result), ((Region.Code<BasicBlock>) rest.next()).block());
          } else {
            result.add(new Region.If<>(then, otherwise));
          }
        }
      }
    }
    return List.copyOf(result);
  }

  private static boolean isEmpty(List<Region<BasicBlock>> arm) {
    return arm.size() == 1 && Region.first(arm).instructions().size() == 1;
  }

  /** Makes one block of those around an empty if. Its phis become selects. */
  private void fuse(BasicBlock before, BasicBlock after) {
    Instruction branch = before.instructions().removeLast();
    var out = new IrBuilder(before, branch.location());
    for (Instruction instruction : after.instructions()) {
      if (instruction.isPhi()) {
        out.locateAt(instruction);
        selects.put(
            instruction,
            out.select(branch.operand(0), instruction.operand(0), instruction.operand(1)));
      } else {
        out.add(instruction);
      }
    }
  }
}
