package dev.lowtide.check.prove.model;

import dev.lowtide.term.Bits;
import java.util.ArrayList;
import java.util.List;

/** How far loops are followed, and what becomes of a path that is still in one then. */
public final class Unrolling {
  private static final int MOST_TRIPS = 64;
  private static final int FEW_TRIPS = 2;

  private final boolean isWhole;
  private final List<Bits> assumptions = new ArrayList<>();
  private boolean hasGivenUp;

  private Unrolling(boolean isWhole) {
    this.isWhole = isWhole;
  }

  /** Follows every path to its end, or else gives up. */
  public static Unrolling whole() {
    return new Unrolling(true);
  }

  /** Leaves out the launches with longer loops, so it can find a fault but proves nothing. */
  public static Unrolling firstTrips() {
    return new Unrolling(false);
  }

  int trips() {
    return isWhole ? MOST_TRIPS : FEW_TRIPS;
  }

  /** Hears of a path that takes more trips, and is not followed. */
  void leaveOut(String loop, Bits path) {
    if (isWhole) {
      hasGivenUp = true;
      throw new NotProvable(loop + " may take more than " + MOST_TRIPS + " trips");
    }
    assumptions.add(path.not());
  }

  public boolean hasGivenUp() {
    return hasGivenUp;
  }

  /** That no path is taken which was left out. */
  public List<Bits> assumptions() {
    return assumptions;
  }
}
