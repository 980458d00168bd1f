package dev.lowtide.emulator.engine;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import java.util.List;

/** A step that does the same in each active lane, and looks at no other lane. */
abstract class LaneStep extends Step {
  @CompilationFinal(dimensions = 1)
  final Port[] in;

  @CompilationFinal(dimensions = 1)
  final Port[] out;

  LaneStep(List<Operand> inputs, List<Operand> outputs) {
    super(inputs, outputs);
    in = new Port[inputs.size()];
    out = new Port[outputs.size()];
  }

  /**
   * Does the work for one lane of a fused run. It reads every input, in order, before it writes an
   * output.
   */
  abstract void execute(Lane lane);

  /** The values of an input in all lanes. */
  final int[] row(Wave wave, int input) {
    return in[input].row(wave, input);
  }
}
