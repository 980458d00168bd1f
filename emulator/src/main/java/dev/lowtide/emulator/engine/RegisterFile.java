package dev.lowtide.emulator.engine;

/**
 * How many scalars and rows an ISA gives a wave. After those rows come temporary ones, and after
 * those scalars comes a base for each row.
 */
public record RegisterFile(int scalars, int rows) {
  /** An R600 group may read 15 relative registers. */
  static final int TEMPORARIES = 16;

  public int allRows() {
    return rows + TEMPORARIES;
  }

  /** The scalar that holds the base of a row while that follows a pattern. */
  public int base(int row) {
    return scalars + row;
  }
}
