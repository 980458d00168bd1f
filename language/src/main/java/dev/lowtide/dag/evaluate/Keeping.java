package dev.lowtide.dag.evaluate;

import dev.lowtide.base.Region;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.FrameLayout;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which values a work-item keeps over barriers, while others have the frame. It saves such a value
 * in the block that makes it. After a barrier it restores only what it may read before the next.
 */
final class Keeping {
  private final FrameLayout layout;
  private final BitSet afterBarrier = new BitSet();
  private final BitSet kept = new BitSet();

  /** For each block, the slots that are read from its start on before a barrier or a write. */
  private final BitSet[] needed;

  /** The kept slots in order. The index of one is its place in an {@link ItemState}. */
  private final int[] places;

  private final int numbers;

  Keeping(Snapshot snapshot) {
    layout = snapshot.frame();
    for (List<Region<Block>> list : snapshot.graph().regionLists()) {
      for (int index = 1; index < list.size(); index++) {
        if (list.get(index - 1) instanceof Region.Code
            && list.get(index) instanceof Region.Code(Block block)) {
          afterBarrier.set(block.index());
        }
      }
    }
    needed = afterBarrier.isEmpty() ? new BitSet[0] : findNeeded(snapshot.graph().blocks());
    afterBarrier.stream().forEach(block -> kept.or(needed[block]));
    places = kept.stream().toArray();
    numbers = kept.get(0, layout.lastingNumbers()).cardinality();
  }

  private BitSet[] findNeeded(List<Block> blocks) {
    BitSet[] found = blocks.stream().map(this::readsOf).toArray(BitSet[]::new);
    BitSet[] writes = blocks.stream().map(this::writesOf).toArray(BitSet[]::new);
    for (boolean grows = true; grows; ) {
      grows = false;
      for (Block block : blocks.reversed()) {
        BitSet later = new BitSet();
        block.successors().stream()
            .filter(next -> !followsBarrier(next))
            .forEach(next -> later.or(found[next.index()]));
        later.andNot(writes[block.index()]);
        later.andNot(found[block.index()]);
        grows |= !later.isEmpty();
        found[block.index()].or(later);
      }
    }
    return found;
  }

  /** What a block reads of other blocks, for its own nodes and for its successors' phis. */
  private BitSet readsOf(Block block) {
    BitSet slots = new BitSet();
    for (DagNode node : block.nodes()) {
      if (node instanceof MergeNode phi) {
        slots.set(layout.stagingSlotOf(phi));
      } else {
        node.operands().forEach(operand -> addIfFromElsewhere(slots, operand, block));
      }
    }
    for (Block next : block.successors()) {
      next.phis().forEach(phi -> addIfFromElsewhere(slots, phi.inputFrom(block), block));
    }
    return slots;
  }

  private void addIfFromElsewhere(BitSet slots, Value value, Block reader) {
    if (value.node().block().index() != reader.index() && changes(value)) {
      slots.set(layout.slotOf(value));
    }
  }

  private BitSet writesOf(Block block) {
    BitSet slots = resultsOf(block);
    block.successors().forEach(next -> stage(slots, next));
    return slots;
  }

  private BitSet resultsOf(Block block) {
    BitSet slots = new BitSet();
    for (DagNode node : block.nodes()) {
      node.results().stream().filter(Keeping::changes).mapToInt(layout::slotOf).forEach(slots::set);
    }
    return slots;
  }

  private void stage(BitSet slots, Block next) {
    next.phis().forEach(phi -> slots.set(layout.stagingSlotOf(phi)));
  }

  private static boolean changes(Value value) {
    return value.type() != ValueType.CHAIN && value.node().runs() != DagNode.Runs.ONCE;
  }

  boolean followsBarrier(Block block) {
    return afterBarrier.get(block.index());
  }

  int numbers() {
    return numbers;
  }

  int objects() {
    return places.length - numbers;
  }

  /** What to restore at the start of a block. */
  KeptSlots before(Block block) {
    return followsBarrier(block) ? keptAmong(needed[block.index()]) : KeptSlots.NONE;
  }

  /** What to save on the way from a block to a successor. */
  KeptSlots between(Block block, Block next) {
    if (kept.isEmpty()) {
      return KeptSlots.NONE;
    }
    BitSet slots = resultsOf(block);
    stage(slots, next);
    return keptAmong(slots);
  }

  private KeptSlots keptAmong(BitSet candidates) {
    int[] slots = candidates.stream().filter(kept::get).toArray();
    return new KeptSlots(
        slots,
        IntStream.of(slots).map(slot -> Arrays.binarySearch(places, slot)).toArray(),
        numbers);
  }
}
