package dev.lowtide.ir.prepare;

import dev.lowtide.ir.BasicBlock;
import java.util.List;

/**
 * Structured control flow. A list of regions starts and ends with a {@link Code}, and has one
 * before and after each {@link If} and {@link Loop}. Two follow each other only after a barrier.
 *
 * <p>A value is used only in the list that defines it and in the lists nested there. It leaves an
 * arm or a loop through a phi of the next {@code Code}. Loop headers have the only other phis.
 */
public sealed interface Region {
  /** A block. If it has a barrier, that is its last instruction but for a jump. */
  record Code(BasicBlock block) implements Region {}

  /**
   * The block before ends in {@code br condition, then, otherwise}. Both arms jump to the block
   * after, whose phis list {@code then}'s value first. An arm may be one empty block.
   */
  record If(List<Region> then, List<Region> otherwise) implements Region {}

  /**
   * A do-while loop. The block before jumps to its first block, whose phis list the entry value and
   * then the back edge's. Its last block branches between the first and the block after, in either
   * order. The phis of the block after have one input.
   */
  record Loop(List<Region> body) implements Region {}

  /** The block in which control enters a list. */
  static BasicBlock first(List<Region> regions) {
    return ((Code) regions.getFirst()).block();
  }

  /** The block from which control leaves a list. */
  static BasicBlock last(List<Region> regions) {
    return ((Code) regions.getLast()).block();
  }
}
