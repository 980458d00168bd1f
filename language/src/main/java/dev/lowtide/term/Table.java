package dev.lowtide.term;

import java.math.BigInteger;
import java.util.List;

/**
 * A function of which nothing is known but that equal arguments give equal results. Each table is a
 * new one. Its entries count among a formula's variables, so a model gives their values.
 */
public final class Table implements Operation {
  private final int width;

  /**
   * @param width of each entry
   */
  public Table(int width) {
    this.width = width;
  }

  public boolean hasEntry(Bits term) {
    return equals(term.operator);
  }

  /** The entry for some arguments, whose widths must be the same each time. */
  public Bits at(Bits... arguments) {
    return new Bits(this, width, BigInteger.ZERO, List.of(arguments));
  }
}
