package dev.lowtide.backend.common;

import java.util.List;

/** A block as register allocation sees it, with the indices of the blocks that values come from. */
public record FlowBlock(
    List<? extends MachineStep> steps, List<Integer> predecessors, int loopDepth) {}
