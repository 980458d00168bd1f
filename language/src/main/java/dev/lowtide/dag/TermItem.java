package dev.lowtide.dag;

import dev.lowtide.base.ShaderPort;
import dev.lowtide.term.Bits;
import java.util.function.UnaryOperator;

/** A {@link WorkItem} whose values are a solver's terms. An access may have any size. */
public interface TermItem {
  /** An id or an address. The sizes are in memory. */
  Bits launchValue(LaunchValue value, int width);

  /** Takes note of a truth that every launch meets. */
  void assume(Bits truth);

  Bits load(Access access, Bits address);

  /** Replaces some bytes by a function of them, if the truth {@code happens}. */
  void update(Access access, Bits address, Bits happens, UnaryOperator<Bits> function);

  /** Writes the low bytes of a value, or all of it and zeros. */
  default void store(Access access, Bits address, Bits value) {
    update(access, address, Bits.of(1, 1), _ -> value.resize(false, 8 * access.bytes()));
  }

  void export(ShaderPort target, int dword, Bits bits);
}
