package dev.lowtide.backend.r600.pack;

import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import java.util.HashMap;
import java.util.Map;

/** The channel of each variable. A free one gets that of the slot which first writes it. */
final class Channels {
  private final Map<Variable, Integer> chosen = new HashMap<>();
  private int turn;

  /** The register's channel, or -1 if it is still free. */
  int of(Input.Register register) {
    Variable variable = register.variable();
    if (variable.isPinned()) {
      return register.number() % R600Kernel.CHANNELS;
    }
    return variable.alignment() > 1 ? register.offset() : chosen.getOrDefault(variable, -1);
  }

  /**
   * The channel to try first for a free variable. Taking turns spreads registers and reads evenly.
   */
  int suggestion() {
    return turn % R600Kernel.CHANNELS;
  }

  void choose(Input.Register register, int channel) {
    if (of(register) < 0) {
      chosen.put(register.variable(), channel);
      turn++;
    }
  }
}
