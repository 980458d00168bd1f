package dev.lowtide.emulator.tier;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.generate.VectorApi;

/** How a routine runs. All tiers give the same results, counts and faults. */
public enum Tier {
  /** Evaluated at first, then as scalar code where it is hot, then with vectors. */
  ADAPTIVE,
  /** The next three keep to one tier from the first instruction, so that tests can compare them. */
  EVALUATOR,
  SCALAR,
  VECTOR,
  /** Evaluated, with every instruction and access reported to the supervisor. */
  OBSERVED;

  private static final String PROPERTY = "lowtide.emulator.tier";

  /** The tier that the system property {@value #PROPERTY} names, or else the adaptive one. */
  public static Tier configured() {
    String name = System.getProperty(PROPERTY, "adaptive");
    Tier tier =
        switch (name) {
          case "adaptive" -> ADAPTIVE;
          case "evaluator" -> EVALUATOR;
          case "scalar" -> SCALAR;
          case "vector" -> VECTOR;
          default ->
              throw new BadObjectException(
                  PROPERTY + " must be adaptive, evaluator, scalar or vector, not " + name);
        };
    if (tier == VECTOR && !VectorApi.isUsable()) {
      throw new BadObjectException(PROPERTY + "=vector needs --add-modules jdk.incubator.vector");
    }
    return tier;
  }

  boolean isForced() {
    return this == SCALAR || this == VECTOR;
  }
}
