package dev.lowtide.dag;

import dev.lowtide.term.Bits;
import java.util.List;

/** A node that can tell a solver what it reads and writes. */
public interface Effect {
  /**
   * Does to {@code item} what {@link DagNode#run} does to a work-item.
   *
   * @param inputs the terms of the operands that are no chains
   * @return those of the results that are no chains
   */
  List<Bits> state(TermItem item, List<Bits> inputs);
}
