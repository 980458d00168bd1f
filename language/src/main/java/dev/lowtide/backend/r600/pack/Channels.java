package dev.lowtide.backend.r600.pack;

import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import java.util.Arrays;

/** The channel of each variable. A free one gets that of the slot which first writes it. */
final class Channels {
  /** By the variable's id: its channel plus one, or 0. */
  private byte[] chosen = new byte[64];

  private int turn;

  /** The register's channel, or -1 if it is still free. */
  int of(Input.Register register) {
    Variable variable = register.variable();
    if (variable.isPinned()) {
      return register.number() % R600Kernel.CHANNELS;
    }
    return variable.alignment() > 1
        ? register.offset()
        : variable.id() < chosen.length ? chosen[variable.id()] - 1 : -1;
  }

  /**
   * The channel to try first for a free variable. Taking turns spreads registers and reads evenly.
   */
  int suggestion() {
    return turn % R600Kernel.CHANNELS;
  }

  void choose(Input.Register register, int channel) {
    if (of(register) < 0) {
      int id = register.variable().id();
      chosen = id < chosen.length ? chosen : Arrays.copyOf(chosen, 2 * id);
      chosen[id] = (byte) (channel + 1);
      turn++;
    }
  }
}
