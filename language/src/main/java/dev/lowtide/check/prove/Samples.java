package dev.lowtide.check.prove;

import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** Tries a truth on edge values, which shows most that can hold far sooner than a solver does. */
final class Samples {
  private Samples() {}

  static Optional<Map<Bits, BigInteger>> satisfying(Bits truth, int tries) {
    var formula = new Formula(truth);
    List<Bits> variables = formula.variables();
    var random = new Random(0);
    for (int tried = 0; tried < tries; tried++) {
      Map<Bits, BigInteger> values = new HashMap<>();
      variables.forEach(variable -> values.put(variable, pick(variable.width(), random)));
      if (formula.value(variable -> values.getOrDefault(variable, BigInteger.ZERO)).testBit(0)) {
        return Optional.of(values);
      }
    }
    return Optional.empty();
  }

  private static BigInteger pick(int width, Random random) {
    // One load may hold several arguments.
    if (width > Integer.SIZE && width % Integer.SIZE == 0 && random.nextInt(4) > 0) {
      return pick(width - Integer.SIZE, random)
          .shiftLeft(Integer.SIZE)
          .or(pick(Integer.SIZE, random));
    }
    return switch (random.nextInt(6)) {
      case 0 -> BigInteger.ZERO;
      case 1 -> BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE);
      case 2 -> BigInteger.ONE.shiftLeft(width - 1);
      case 3 -> new BigInteger(Math.min(width, 5), random);
      default -> new BigInteger(width, random);
    };
  }
}
