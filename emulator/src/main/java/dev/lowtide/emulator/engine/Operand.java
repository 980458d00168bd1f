package dev.lowtide.emulator.engine;

/**
 * A 32-bit input or output of a step. {@code value} is a constant, or the number of a scalar or a
 * row.
 */
public record Operand(Kind kind, int value) {
  /** Where the value is. */
  public enum Kind {
    CONSTANT,
    SCALAR,
    ROW,
    /** The lane's own number. */
    LANE
  }

  public static final Operand ZERO = constant(0);
  public static final Operand TRUE = constant(-1);
  public static final Operand LANE = new Operand(Kind.LANE, 0);

  public static Operand constant(int value) {
    return new Operand(Kind.CONSTANT, value);
  }

  public static Operand scalar(int number) {
    return new Operand(Kind.SCALAR, number);
  }

  public static Operand row(int number) {
    return new Operand(Kind.ROW, number);
  }

  /** The register so many places further on. */
  public Operand plus(int places) {
    return new Operand(kind, value + places);
  }

  /** The value of a constant or a scalar. */
  public int uniform(Wave wave) {
    return kind == Kind.CONSTANT ? value : wave.scalars[value];
  }

  public int read(Wave wave, int lane) {
    return kind == Kind.ROW ? wave.rows[value][lane] : kind == Kind.LANE ? lane : uniform(wave);
  }
}
