package dev.lowtide.reference;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.ControlFlow;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.WaveIntrinsic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which lanes of a wave are active together at an operation across it. Lanes that part meet
 * again as soon as they can: after an if, at the end of each trip of a loop, and after the loop.
 *
 * <p>So each instruction has a <i>place</i>, in an order that keeps loops together, and lanes also
 * stop at the end of each trip. Those at the earliest place go on first.
 */
final class Lockstep {
  /** A meeting of the active lanes of one wave, which it is given in the order of their numbers. */
  record Stop(int place, Meeting action) implements Meeting {
    @Override
    public void hold(List<WorkItem> lanes) {
      action.hold(lanes);
    }
  }

  private final Map<Instruction, Integer> places = new HashMap<>();
  private final Map<BasicBlock, Integer> loopEnds = new HashMap<>();
  private int count;
  private boolean hasIrreducibleCycle;

  /** Gives a function's instructions their places. */
  void add(ControlFlow flow) {
    place(flow, flow.reversePostOrder());
  }

  /**
   * In reverse post-order, the blocks that are left and lead to the first of them are the cycle
   * that it starts (Kosaraju's algorithm).
   */
  private void place(ControlFlow flow, List<BasicBlock> blocks) {
    Set<BasicBlock> left = new HashSet<>(blocks);
    for (BasicBlock first : blocks) {
      if (!left.remove(first)) {
        continue;
      }
      first.instructions().forEach(instruction -> places.put(instruction, count++));
      List<BasicBlock> cycle = new ArrayList<>(List.of(first));
      for (int index = 0; index < cycle.size(); index++) {
        flow.predecessors(cycle.get(index)).stream().filter(left::remove).forEach(cycle::add);
      }
      place(flow, cycle.stream().skip(1).sorted(Comparator.comparingInt(flow::index)).toList());
      loopEnds.put(first, count++);
      Set<BasicBlock> members = new HashSet<>(cycle);
      hasIrreducibleCycle |=
          cycle.stream().skip(1).anyMatch(block -> !members.containsAll(flow.predecessors(block)));
    }
  }

  /** In a cycle with several entries, it is up to the compiler where a trip ends. */
  Stop at(Instruction instruction, Meeting action) {
    return new Stop(
        placeOf(instruction),
        lanes -> {
          if (hasIrreducibleCycle) {
            lanes.getFirst().dispatch().leaveOpen(Latitude.CONVERGENCE, instruction);
          }
          action.hold(lanes);
        });
  }

  /** The stop on an edge, if it ends a trip of a loop. */
  @Nullable Stop between(BasicBlock from, BasicBlock to) {
    return placeOf(to.terminator()) <= placeOf(from.terminator())
        ? new Stop(requireNonNull(loopEnds.get(to)), _ -> {})
        : null;
  }

  private int placeOf(Instruction instruction) {
    return requireNonNull(places.get(instruction));
  }

  /** Holds the earliest meeting of the first wave that has one, and gives its lanes; else none. */
  List<WorkItem> holdNext(List<WorkItem> waiting) {
    List<WorkItem> lanes = new ArrayList<>();
    int[] earliest = {};
    for (WorkItem item : waiting) {
      if (requireNonNull(item.barrier()).meeting() instanceof Stop stop) {
        int[] position = position(item, stop);
        int order = lanes.isEmpty() ? -1 : Arrays.compare(position, earliest);
        if (order < 0) {
          lanes.clear();
          earliest = position;
        }
        if (order <= 0) {
          lanes.add(item);
        }
      }
    }
    if (!lanes.isEmpty()) {
      lanes.sort(Comparator.comparingInt(WorkItem::localIndex));
      requireNonNull(lanes.getFirst().barrier()).meeting().hold(lanes);
    }
    return lanes;
  }

  /** The wave, the places of the calls that are under way, and that of the stop. */
  private int[] position(WorkItem item, Stop stop) {
    List<Instruction> calls = item.calls();
    int[] position = new int[calls.size() + 2];
    position[0] = item.localIndex() / WaveIntrinsic.LANES;
    for (int depth = 0; depth < calls.size(); depth++) {
      position[depth + 1] = placeOf(calls.get(depth));
    }
    position[calls.size() + 1] = stop.place();
    return position;
  }
}
