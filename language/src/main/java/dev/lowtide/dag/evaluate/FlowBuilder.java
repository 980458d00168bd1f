package dev.lowtide.dag.evaluate;

import dev.lowtide.base.Region;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.FrameLayout;
import java.util.ArrayList;
import java.util.List;

/** Makes the tree that runs a snapshot's regions. */
final class FlowBuilder {
  private final FrameLayout layout;
  private final Keeping keeping;

  FlowBuilder(FrameLayout layout, Keeping keeping) {
    this.keeping = keeping;
    this.layout = layout;
  }

  Flow build(List<Region<Block>> regions) {
    return sequence(regions, regions.size());
  }

  /** The first {@code count} regions of a list. */
  private Flow sequence(List<Region<Block>> regions, int count) {
    List<Flow> parts = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      Region<Block> next = index + 1 < regions.size() ? regions.get(index + 1) : null;
      switch (regions.get(index)) {
        case Region.Code(Block block) when next instanceof Region.If(var then, var otherwise) ->
            parts.add(new Flow.Choice(body(block), build(then), build(otherwise)));
        case Region.Code(Block block) ->
            parts.add(new Flow.Straight(body(block), next instanceof Region.Code));
        case Region.Loop(var body) -> {
          Block latch = Region.last(body);
          parts.add(new Flow.Repetition(sequence(body, body.size() - 1), body(latch), latch));
        }
        case Region.If<Block> _ -> {} // It went with the block before it.
      }
    }
    return parts.size() == 1 && !parts.getFirst().hasBarrier
        ? parts.getFirst()
        : new Flow.Sequence(parts);
  }

  private BlockBody body(Block block) {
    return new BlockBody(block, layout, keeping);
  }
}
