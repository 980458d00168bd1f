package dev.lowtide.emulator.engine;

/**
 * Where each lane accesses memory: a uniform base plus an offset of its own.
 *
 * @param enabled a truth value; a lane that lacks it reads zeros and writes nothing
 */
public record Address(Pair base, Pair offset, Operand enabled) {
  public static Address of(Pair base, Pair offset) {
    return new Address(base, offset, Operand.TRUE);
  }
}
