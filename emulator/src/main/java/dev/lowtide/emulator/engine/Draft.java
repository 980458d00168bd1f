package dev.lowtide.emulator.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block under construction. */
final class Draft {
  final List<MicroOp> ops = new ArrayList<>();
  final List<Draft> predecessors = new ArrayList<>();
  @Nullable Site site;
  int instructions;
  Exit exit = Exit.END;

  /**
   * The block that follows if this one was cut short for its size, in place of the exit's labels.
   */
  @Nullable Draft continuation;

  /** Its place among the blocks, and then that of its first micro-op. */
  int number;

  int position;
}
