package dev.lowtide.dag;

import java.util.List;

/**
 * Structured control flow. A list of regions starts and ends with a block, and has one on each side
 * of every {@link If} and {@link Loop}.
 */
public sealed interface Region {
  /** One block. */
  record Code(Block block) implements Region {}

  /** The block before ends in the branch; the phis of the block after join the two arms. */
  record If(List<Region> then, List<Region> otherwise) implements Region {}

  /**
   * A do-while loop, whose last block branches to its first one or out. Values leave it only
   * through the one-input phis of the block after.
   */
  record Loop(List<Region> body) implements Region {}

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
