package dev.lowtide.emulator.engine;

import java.util.List;

/** A step that is done once for the wave. */
final class WaveStep extends Step {
  /** What an action may do, each more than the last. */
  enum Reach {
    /** It computes scalars from scalars. */
    PURE,
    /** It may also read memory, or fault. */
    SCALARS,
    /** It may also touch any lane of its rows, write memory, or change the mode. */
    ROWS,
    /** It may touch registers that it does not declare. */
    EVERYTHING
  }

  final Reach reach;
  private final WaveAction action;

  WaveStep(Reach reach, List<Operand> inputs, List<Operand> outputs, WaveAction action) {
    super(inputs, outputs);
    this.reach = reach;
    this.action = action;
  }

  @Override
  void execute(Wave wave) {
    action.run(wave);
  }

  @Override
  boolean isPure() {
    return reach == Reach.PURE;
  }

  boolean isScalar() {
    return reach == Reach.PURE || reach == Reach.SCALARS;
  }

  @Override
  boolean writesExec() {
    return reach == Reach.EVERYTHING || super.writesExec();
  }
}
