package dev.lowtide.api;

import java.util.function.Supplier;

/** What {@link Program#prove} found. */
public final class Proof {
  private final CheckReport report;
  private final int steps;
  private final int provedSteps;
  private final Supplier<Reduction> reducer;

  Proof(CheckReport report, int steps, int provedSteps, Supplier<Reduction> reducer) {
    this.report = report;
    this.steps = steps;
    this.provedSteps = provedSteps;
    this.reducer = reducer;
  }

  /** Returns the verdict, which is never a plain match, and the launches that were compared. */
  public CheckReport report() {
    return report;
  }

  /** Returns how many rewrites the function takes. */
  public int steps() {
    return steps;
  }

  /** Returns how many of them were proved. */
  public int provedSteps() {
    return provedSteps;
  }

  /** Shrinks the program and the launch, if the verdict is a mismatch. */
  public Reduction reduce() {
    return reducer.get();
  }
}
