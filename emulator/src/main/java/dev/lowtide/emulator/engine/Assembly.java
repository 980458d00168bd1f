package dev.lowtide.emulator.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Turns drafts into a routine: drops the steps whose results nobody needs, and plans the runs. */
final class Assembly {
  private final Map<Long, Draft> labelled;
  private final List<Draft> drafts = new ArrayList<>();
  private final List<Liveness> liveAtEnd = new ArrayList<>();
  private final int scalarCount;
  private final int rowCount;

  /** {@code labelled} iterates in the order in which the blocks should lie. */
  Assembly(Map<Long, Draft> labelled, int scalarCount, int rowCount) {
    this.labelled = labelled;
    this.scalarCount = scalarCount;
    this.rowCount = rowCount;
    for (Draft head : labelled.values()) {
      for (Draft draft = head; draft != null; draft = draft.continuation) {
        draft.number = drafts.size();
        drafts.add(draft);
      }
    }
  }

  Routine finish(long entry, Routine.Style style) {
    findLiveness();
    RunPlanner planner = new RunPlanner(style.usesVectors());
    List<Block> blocks = new ArrayList<>();
    for (Draft draft : drafts) {
      Liveness live = liveAtEnd(draft);
      List<Step> kept = new ArrayList<>();
      for (Step step : draft.steps.reversed()) {
        if (!live.isDead(step)) {
          kept.add(step);
          live.stepBack(step);
        }
      }
      List<Run> runs = planner.plan(kept.reversed(), liveAtEnd(draft));
      blocks.add(
          new Block(
              draft.number,
              draft.instructions,
              requireNonNull(draft.site),
              runs,
              draft.exit,
              successor(draft, draft.exit.ifZero()),
              successor(draft, draft.exit.otherwise())));
    }
    Draft first = requireNonNull(labelled.get(entry));
    Liveness atEntry = liveAtEnd(first);
    first.steps.reversed().forEach(atEntry::stepBack);
    return new Routine(blocks, first.number, atEntry.rows(), style);
  }

  private int successor(Draft draft, long label) {
    if (draft.continuation != null) {
      return draft.continuation.number;
    }
    return label == Exit.NOWHERE ? -1 : requireNonNull(labelled.get(label)).number;
  }

  private void findLiveness() {
    for (Draft draft : drafts) {
      Liveness live = new Liveness(scalarCount, rowCount);
      draft.exit.tested().halves().forEach(live::need);
      if (draft.exit.state() == Wave.State.JUMPING) {
        live.needEverything();
      }
      liveAtEnd.add(live);
      for (int next :
          List.of(
              successor(draft, draft.exit.ifZero()), successor(draft, draft.exit.otherwise()))) {
        if (next >= 0) {
          drafts.get(next).predecessors.add(draft);
        }
      }
    }
    BitSet stale = new BitSet();
    stale.set(0, drafts.size());
    while (!stale.isEmpty()) {
      // Whole sweeps, so that a long chain of loops settles in a few of them.
      for (int number = stale.length() - 1;
          number >= 0;
          number = stale.previousSetBit(number - 1)) {
        stale.clear(number);
        Draft draft = drafts.get(number);
        Liveness live = liveAtEnd(draft);
        draft.steps.reversed().forEach(live::stepBack);
        for (Draft predecessor : draft.predecessors) {
          if (liveAtEnd.get(predecessor.number).include(live)) {
            stale.set(predecessor.number);
          }
        }
      }
    }
  }

  private Liveness liveAtEnd(Draft draft) {
    Liveness copy = new Liveness(scalarCount, rowCount);
    copy.include(liveAtEnd.get(draft.number));
    return copy;
  }
}
