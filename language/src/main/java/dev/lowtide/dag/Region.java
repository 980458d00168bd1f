package dev.lowtide.dag;

import java.util.List;
import java.util.function.Consumer;

/**
 * Structured control flow. A list of regions starts and ends with a block, and has one on each side
 * of every {@link If} and {@link Loop}.
 */
public sealed interface Region {
  /** One block. */
  record Code(Block block) implements Region {}

  /** A region that holds others. */
  sealed interface Construct extends Region {}

  /** The block before ends in the branch; the phis of the block after join the two arms. */
  record If(List<Region> then, List<Region> otherwise) implements Construct {}

  /**
   * A do-while loop, whose last block branches to its first one or out. Values leave it only
   * through the one-input phis of the block after.
   */
  record Loop(List<Region> body) implements Construct {}

  /** Takes a construct, with the blocks on each side of it. */
  interface ConstructVisitor {
    void visit(Block before, Construct construct, Block after);
  }

  /** Goes through a list in order. What lies inside a construct is left to its visitor. */
  static void walk(List<Region> regions, Consumer<Block> onBlock, ConstructVisitor onConstruct) {
    for (int index = 0; index < regions.size(); index++) {
      switch (regions.get(index)) {
        case Code(Block block) -> onBlock.accept(block);
        case Construct construct ->
            onConstruct.visit(
                last(regions.subList(0, index)),
                construct,
                first(regions.subList(index + 1, regions.size())));
      }
    }
  }

  /** Whether an arm does nothing: it is one block, with only its entry and its jump. */
  static boolean isEmpty(List<Region> arm) {
    return arm.size() == 1 && first(arm).nodes().size() == 2;
  }

  static Block first(List<Region> regions) {
    return ((Code) regions.getFirst()).block();
  }

  static Block last(List<Region> regions) {
    return ((Code) regions.getLast()).block();
  }
}
