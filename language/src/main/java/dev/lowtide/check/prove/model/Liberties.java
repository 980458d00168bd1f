package dev.lowtide.check.prove.model;

import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import dev.lowtide.term.Round;
import dev.lowtide.term.Simplifier;
import dev.lowtide.term.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What the machine code did where IR allows more than one result. Any of those results would do for
 * a proof, so the IR takes the one that the machine code seems to have taken.
 */
public final class Liberties {
  private final Simplifier simplifier;
  private final Set<Bits> products = new HashSet<>();
  private final Set<Bits> fusedSums = new HashSet<>();
  private final Set<Integer> fusedWidths = new HashSet<>();
  private final Map<Bits, Table> directions = new HashMap<>();

  private boolean wereConsulted;

  public Liberties(Simplifier simplifier) {
    this.simplifier = simplifier;
  }

  public Bits noteProduct(Bits product) {
    products.add(simplifier.of(product));
    return product;
  }

  public Bits noteFused(Bits sum) {
    fusedSums.add(simplifier.of(sum));
    fusedWidths.add(sum.width());
    return sum;
  }

  /**
   * Whether the IR has had a choice to make, and so may do better once the machine code has run.
   */
  public boolean wereConsulted() {
    return wereConsulted;
  }

  /** Whether the machine code seems to have this product. */
  public boolean multiplies(Bits product) {
    wereConsulted = true;
    return products.contains(simplifier.of(product));
  }

  /** Whether a sum with a product in it seems to be rounded only once. */
  public boolean fuses(Bits fusedSum, Bits product) {
    return !multiplies(product)
        ? fusedWidths.contains(fusedSum.width())
        : fusedSums.contains(simplifier.of(fusedSum));
  }

  /** Either float next to a double, and the same one whenever this very term has this value. */
  public Bits estimate(Bits exact) {
    Bits simple = simplifier.of(exact);
    return directions
        .computeIfAbsent(simple, _ -> new Table(1))
        .at(simple)
        .choose(
            FloatSort.SINGLE.convert(Round.UP, FloatSort.DOUBLE, simple),
            FloatSort.SINGLE.convert(Round.DOWN, FloatSort.DOUBLE, simple));
  }
}
