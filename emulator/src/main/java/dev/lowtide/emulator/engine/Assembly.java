package dev.lowtide.emulator.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Turns drafts into microcode: drops the results that nobody needs, and resolves the labels. */
final class Assembly {
  private final Map<Long, Draft> labelled;
  private final RegisterFile file;
  private final List<Draft> drafts = new ArrayList<>();
  private final List<Liveness> liveAtEnd = new ArrayList<>();

  /** {@code labelled} iterates in the order in which the blocks should lie. */
  Assembly(Map<Long, Draft> labelled, RegisterFile file) {
    this.labelled = labelled;
    this.file = file;
    for (Draft head : labelled.values()) {
      for (Draft draft = head; draft != null; draft = draft.continuation) {
        draft.number = drafts.size();
        drafts.add(draft);
        liveAtEnd.add(new Liveness(file));
      }
    }
    for (Draft draft : drafts) {
      successors(draft).forEach(next -> next.predecessors.add(draft));
    }
  }

  Microcode finish(long entry) {
    findLiveness();
    int position = 0;
    for (Draft draft : drafts) {
      List<MicroOp> kept = new ArrayList<>();
      stepBack(draft, kept);
      draft.ops.clear();
      draft.ops.addAll(kept.reversed());
      draft.position = position;
      position += kept.size() + 2;
    }
    List<MicroOp> ops = new ArrayList<>();
    NavigableMap<Integer, Liveness> liveAtEnds = new TreeMap<>();
    for (Draft draft : drafts) {
      boolean isLoopHead =
          draft.exit.state() != Wave.State.AT_BARRIER
              && draft.predecessors.stream().anyMatch(from -> from.number >= draft.number);
      ops.add(new MicroOp.Enter(requireNonNull(draft.site), draft.instructions, isLoopHead));
      ops.addAll(draft.ops);
      liveAtEnds.put(ops.size(), liveAtEnd.get(draft.number));
      ops.add(branch(draft));
    }
    return new Microcode(ops, requireNonNull(labelled.get(entry)).position, file, liveAtEnds);
  }

  private List<Draft> successors(Draft draft) {
    if (draft.continuation != null) {
      return List.of(draft.continuation);
    }
    return draft.exit.ifTrue() == Exit.NOWHERE
        ? List.of()
        : List.of(
            requireNonNull(labelled.get(draft.exit.ifTrue())),
            requireNonNull(labelled.get(draft.exit.ifFalse())));
  }

  /** A wave that leaves the code is left at its last block. */
  private MicroOp.Branch branch(Draft draft) {
    List<Draft> next = successors(draft).isEmpty() ? List.of(draft) : successors(draft);
    return new MicroOp.Branch(
        draft.exit.state(),
        draft.exit.condition(),
        next.getFirst().position,
        next.getLast().position);
  }

  /**
   * Gives what is needed before a block, and collects what is left of its micro-ops, last first.
   */
  private Liveness stepBack(Draft draft, List<MicroOp> kept) {
    Liveness live = liveAtEnd.get(draft.number).copy();
    live.stepBack(branch(draft));
    for (MicroOp whole : draft.ops.reversed()) {
      MicroOp op = live.stepBack(whole);
      if (!(op instanceof MicroOp.Assign && op.outputs().isEmpty())) {
        kept.add(op);
      }
    }
    return live;
  }

  private void findLiveness() {
    BitSet stale = new BitSet();
    stale.set(0, drafts.size());
    while (!stale.isEmpty()) {
      // Whole sweeps, so that a long chain of loops settles in a few of them.
      for (int number = stale.length() - 1;
          number >= 0;
          number = stale.previousSetBit(number - 1)) {
        stale.clear(number);
        Liveness live = stepBack(drafts.get(number), new ArrayList<>());
        for (Draft predecessor : drafts.get(number).predecessors) {
          if (liveAtEnd.get(predecessor.number).include(live)) {
            stale.set(predecessor.number);
          }
        }
      }
    }
  }
}
