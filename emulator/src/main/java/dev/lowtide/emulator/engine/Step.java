package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.nodes.Node;
import java.util.List;

/**
 * The smallest piece of work. An instruction becomes a few steps, which declare what they read and
 * write.
 */
abstract class Step extends Node {
  @CompilationFinal(dimensions = 1)
  final Operand[] inputs;

  @CompilationFinal(dimensions = 1)
  final Operand[] outputs;

  Step(List<Operand> inputs, List<Operand> outputs) {
    this.inputs = inputs.toArray(new Operand[0]);
    this.outputs = outputs.toArray(new Operand[0]);
  }

  /** Does the work for the whole wave. */
  abstract void execute(Wave wave);

  /** Whether the step may be dropped when nothing reads its outputs. */
  abstract boolean isPure();

  /** Roughly how much the step gives Graal to compile. */
  int weight() {
    return 1;
  }

  boolean writesExec() {
    for (Operand output : outputs) {
      if (output.kind() == Operand.Kind.SCALAR && output.value() >> 1 == Wave.EXEC >> 1) {
        return true;
      }
    }
    return false;
  }
}
