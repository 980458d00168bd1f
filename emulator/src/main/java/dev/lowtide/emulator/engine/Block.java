package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.nodes.Node;
import java.util.List;

/** Runs that follow one another, and the choice of the next block. */
final class Block extends Node {
  final int number;
  final int weight;
  private final int instructions;

  /** The first instruction. */
  final Site site;

  @Children private final Run[] runs;
  private final Wave.State state;
  private final Pair tested;
  private final int ifZero;
  private final int otherwise;

  /** Compiled code leaves out the blocks that no wave has come to. */
  @CompilationFinal private boolean reached;

  Block(
      int number,
      int instructions,
      Site site,
      List<Run> runs,
      Exit exit,
      int ifZero,
      int otherwise) {
    this.number = number;
    this.instructions = instructions;
    this.weight = runs.stream().mapToInt(Run::weight).sum();
    this.site = site;
    this.runs = runs.toArray(new Run[0]);
    this.state = exit.state();
    this.tested = exit.tested();
    this.ifZero = ifZero;
    this.otherwise = otherwise;
  }

  /** Returns the next block's number, or -1 if the wave is no longer running. */
  @ExplodeLoop
  int execute(Wave wave, boolean fused) {
    if (!reached) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      reached = true;
    }
    wave.steps += instructions;
    for (Run run : runs) {
      if (fused) {
        run.fuse(wave);
      } else {
        run.interpret(wave);
      }
    }
    int next = tested.uniform(wave) == 0 ? ifZero : otherwise;
    wave.block = next;
    if (state == Wave.State.RUNNING) {
      return next;
    }
    wave.state = state;
    return -1;
  }
}
