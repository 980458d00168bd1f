package dev.lowtide.dag;

/** A condition code: the set of a comparison's outcomes for which it holds. */
public enum Condition {
  EQ(Domain.UNSIGNED, "="),
  NE(Domain.UNSIGNED, "<>"),
  ULT(Domain.UNSIGNED, "<"),
  ULE(Domain.UNSIGNED, "<="),
  UGT(Domain.UNSIGNED, ">"),
  UGE(Domain.UNSIGNED, ">="),
  SLT(Domain.SIGNED, "<"),
  SLE(Domain.SIGNED, "<="),
  SGT(Domain.SIGNED, ">"),
  SGE(Domain.SIGNED, ">="),
  FOEQ(Domain.FLOAT, "="),
  FONE(Domain.FLOAT, "<>"),
  FOLT(Domain.FLOAT, "<"),
  FOLE(Domain.FLOAT, "<="),
  FOGT(Domain.FLOAT, ">"),
  FOGE(Domain.FLOAT, ">="),
  FORD(Domain.FLOAT, "<=>"),
  FUNO(Domain.FLOAT, "?"),
  FUEQ(Domain.FLOAT, "?="),
  FUNE(Domain.FLOAT, "?<>"),
  FULT(Domain.FLOAT, "?<"),
  FULE(Domain.FLOAT, "?<="),
  FUGT(Domain.FLOAT, "?>"),
  FUGE(Domain.FLOAT, "?>=");

  private enum Domain {
    UNSIGNED,
    SIGNED,
    FLOAT
  }

  private final Domain domain;
  private final boolean less;
  private final boolean equal;
  private final boolean greater;
  private final boolean unordered;

  Condition(Domain domain, String outcomes) {
    this.domain = domain;
    less = outcomes.contains("<");
    equal = outcomes.contains("=");
    greater = outcomes.contains(">");
    unordered = outcomes.contains("?");
  }

  private static Condition of(
      Domain domain, boolean less, boolean equal, boolean greater, boolean unordered) {
    for (Condition code : values()) {
      if (code.domain == domain
          && code.less == less
          && code.equal == equal
          && code.greater == greater
          && code.unordered == unordered) {
        return code;
      }
    }
    throw new IllegalArgumentException("no condition has these outcomes");
  }

  public boolean isSigned() {
    return domain == Domain.SIGNED;
  }

  public boolean isFloat() {
    return domain == Domain.FLOAT;
  }

  public boolean isEquality() {
    return this == EQ || this == NE;
  }

  /** Whether it holds when the left operand is below (negative), at (0) or above the right. */
  public boolean holds(int comparison) {
    return comparison < 0 ? less : comparison == 0 ? equal : greater;
  }

  /** Whether it holds when an operand is NaN. */
  public boolean holdsUnordered() {
    return unordered;
  }

  /** The code that holds exactly when this one does not. An ordered code's inverse is unordered. */
  public Condition inverse() {
    return of(domain, !less, !equal, !greater, isFloat() && !unordered);
  }

  /** The code that gives the same answer with the operands exchanged. */
  public Condition swapped() {
    return of(domain, greater, equal, less, unordered);
  }

  /** The same outcomes on unsigned integers. */
  public Condition unsigned() {
    return of(Domain.UNSIGNED, less, equal, greater, false);
  }
}
