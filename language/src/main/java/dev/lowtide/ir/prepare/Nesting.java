package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.DominatorTree;
import dev.lowtide.ir.IrFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The dominator tree, loop by loop. In the loop around it, an inner loop counts as one node, which
 * has its header's name.
 */
final class Nesting {
  private final Map<BasicBlock, List<BasicBlock>> afterBlock = new HashMap<>();
  private final Map<BasicBlock, List<BasicBlock>> afterLoop = new HashMap<>();
  private final Set<BasicBlock> withOneEntry = new HashSet<>();

  Nesting(IrFunction function, LoopForest loops) {
    var flow = new ControlFlow(function);
    var tree = new DominatorTree(flow);
    for (BasicBlock node : flow.reversePostOrder()) {
      BasicBlock dominator = tree.parent(node);
      if (dominator == null) {
        continue;
      }
      int depth = loops.levelOf(node).depth - (loops.isHeader(node) ? 1 : 0);
      LoopForest.Level level = loops.levelOf(dominator);
      if (level.depth == depth) {
        afterBlock.computeIfAbsent(dominator, _ -> new ArrayList<>()).add(node);
        if (flow.predecessors(node).stream().filter(from -> !tree.dominates(node, from)).count()
            == 1) {
          withOneEntry.add(node);
        }
      } else {
        while (level.depth > depth + 1) {
          level = requireNonNull(level.parent);
        }
        afterLoop.computeIfAbsent(level.header, _ -> new ArrayList<>()).add(node);
      }
    }
  }

  /** The nodes of its own loop that a block dominates directly, each before those it leads to. */
  List<BasicBlock> afterBlock(BasicBlock block) {
    return afterBlock.getOrDefault(block, List.of());
  }

  /** The same for the loop with this header, as a node of the loop around it. */
  List<BasicBlock> afterLoop(BasicBlock header) {
    return afterLoop.getOrDefault(header, List.of());
  }

  /** Whether {@code node} is entered from {@code block} alone, and so fits in its branch's arm. */
  boolean fitsInArm(BasicBlock node, BasicBlock block) {
    return withOneEntry.contains(node) && afterBlock(block).contains(node);
  }
}
