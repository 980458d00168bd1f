package dev.lowtide.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The edges between a function's reachable blocks, as they were when this was made. */
public final class ControlFlow {
  private final List<BasicBlock> order;
  private final Map<BasicBlock, Integer> indices = new HashMap<>();
  private final List<List<BasicBlock>> predecessors = new ArrayList<>();

  public ControlFlow(IrFunction function) {
    order = List.copyOf(postOrder(function.entry()).reversed());
    for (BasicBlock block : order) {
      indices.put(block, indices.size());
      predecessors.add(new ArrayList<>());
    }
    for (BasicBlock block : order) {
      for (BasicBlock successor : block.successors()) {
        List<BasicBlock> known = predecessors.get(index(successor));
        if (known.isEmpty() || !known.getLast().equals(block)) {
          known.add(block);
        }
      }
    }
  }

  /** The reachable blocks, each before its successors but for the edges that close a cycle. */
  public List<BasicBlock> reversePostOrder() {
    return order;
  }

  public boolean isReachable(BasicBlock block) {
    return indices.containsKey(block);
  }

  /** The position of a reachable block in the reverse post-order. */
  public int index(BasicBlock block) {
    return requireNonNull(indices.get(block));
  }

  /** The reachable predecessors of a reachable block, each once, in reverse post-order. */
  public List<BasicBlock> predecessors(BasicBlock block) {
    return Collections.unmodifiableList(predecessors.get(index(block)));
  }

  private static List<BasicBlock> postOrder(BasicBlock entry) {
    record Visit(BasicBlock block, Iterator<BasicBlock> successors) {
      Visit(BasicBlock block) {
        // Backwards, so that the first successor comes first once the order is reversed.
        this(block, block.successors().reversed().iterator());
      }
    }
    List<BasicBlock> finished = new ArrayList<>();
    Set<BasicBlock> seen = new HashSet<>(List.of(entry));
    Deque<Visit> path = new ArrayDeque<>(List.of(new Visit(entry)));
    while (!path.isEmpty()) {
      Iterator<BasicBlock> successors = path.getFirst().successors();
      if (!successors.hasNext()) {
        finished.add(path.pop().block());
        continue;
      }
      BasicBlock next = successors.next();
      if (seen.add(next)) {
        path.push(new Visit(next));
      }
    }
    return finished;
  }
}
