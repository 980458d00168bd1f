package dev.lowtide.emulator.tier;

import dev.lowtide.emulator.engine.Wave;
import org.jspecify.annotations.Nullable;

/** Evaluates micro-ops, until so many waves have come that generating code is cheaper. */
final class EvaluatedNode extends BlockNode {
  private int visits;
  private @Nullable SpecializedNode successor;

  EvaluatedNode(Routine routine) {
    super(routine);
  }

  @Override
  void execute(Wave wave) {
    if (++visits < routine.patience()) {
      routine.code.evaluate(wave);
    } else {
      specialize().execute(wave);
    }
  }

  private synchronized SpecializedNode specialize() {
    if (successor == null) {
      successor = replace(new SpecializedNode(routine), "hot");
    }
    return successor;
  }
}
