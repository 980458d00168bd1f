package dev.lowtide.ir.prepare;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.IrFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The nesting of a function's loops. Building it gives each loop one entry, its header. */
final class LoopForest {
  static final int MAX_DEPTH = 256;

  /** A loop, or at depth 0 the whole function. */
  static final class Level {
    final BasicBlock header;
    final @Nullable Level parent;
    final int depth;

    Level(BasicBlock header, @Nullable Level parent) {
      this.header = header;
      this.parent = parent;
      this.depth = parent == null ? 0 : parent.depth + 1;
    }
  }

  private record Body(Level level, Set<BasicBlock> blocks) {}

  private final Map<BasicBlock, Level> levels = new HashMap<>();

  private LoopForest() {}

  static LoopForest build(IrFunction function) {
    var forest = new LoopForest();
    var headers = new LoopHeaders(function);
    Deque<Body> waiting = new ArrayDeque<>();
    waiting.push(
        new Body(new Level(function.entry(), null), new LinkedHashSet<>(function.blocks())));
    while (!waiting.isEmpty()) {
      Body body = waiting.pop();
      if (body.level().depth > MAX_DEPTH) {
        throw new InputException(
            body.level().header.terminator().location(),
            "loops are nested deeper than the limit of " + MAX_DEPTH);
      }
      body.blocks().forEach(block -> forest.levels.put(block, body.level()));
      List<Set<BasicBlock>> cycles = Cycles.within(body.blocks(), body.level().header);
      List<Set<BasicBlock>> sources = sourcesOfEntries(cycles, body.blocks());
      for (int i = 0; i < cycles.size(); i++) {
        BasicBlock header = headers.headerOf(cycles.get(i), sources.get(i));
        waiting.push(new Body(new Level(header, body.level()), cycles.get(i)));
      }
    }
    headers.finish();
    return forest;
  }

  /** The innermost loop that holds {@code block}. */
  Level levelOf(BasicBlock block) {
    return requireNonNull(levels.get(block));
  }

  boolean isHeader(BasicBlock block) {
    return levelOf(block).depth > 0 && levelOf(block).header.equals(block);
  }

  /** For each cycle, the blocks outside it that branch into it. */
  private static List<Set<BasicBlock>> sourcesOfEntries(
      List<Set<BasicBlock>> cycles, Set<BasicBlock> blocks) {
    Map<BasicBlock, Integer> cycleOf = new HashMap<>();
    List<Set<BasicBlock>> sources = new ArrayList<>();
    for (Set<BasicBlock> cycle : cycles) {
      cycle.forEach(block -> cycleOf.put(block, sources.size()));
      sources.add(new LinkedHashSet<>());
    }
    for (BasicBlock block : blocks) {
      for (BasicBlock successor : block.successors()) {
        Integer cycle = cycleOf.get(successor);
        if (cycle != null && !cycle.equals(cycleOf.get(block))) {
          sources.get(cycle).add(block);
        }
      }
    }
    return sources;
  }
}
