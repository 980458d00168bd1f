package dev.lowtide.emulator.tier;

import com.oracle.truffle.api.nodes.Node;
import dev.lowtide.emulator.engine.Wave;

/** Runs waves on from one position of a routine, which is mostly the start of a block. */
abstract class BlockNode extends Node {
  final Routine routine;

  BlockNode(Routine routine) {
    this.routine = routine;
  }

  /** Takes a wave some way on. Counts are kept without locks, since they only steer. */
  abstract void execute(Wave wave);
}
