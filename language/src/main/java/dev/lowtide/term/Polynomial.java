package dev.lowtide.term;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A polynomial over the integers, in numbered unknowns.
 *
 * @param products the coefficient, never 0, of each product of unknowns. Those are in rising order
 */
record Polynomial(Map<List<Integer>, BigInteger> products, BigInteger constant) {
  /** Some order of products that is the same in every run. */
  static final Comparator<List<Integer>> ORDER =
      Comparator.<List<Integer>, Integer>comparing(List::getLast).thenComparing(List::hashCode);

  static Polynomial of(BigInteger constant) {
    return new Polynomial(Map.of(), constant);
  }

  static Polynomial unknown(int number) {
    return new Polynomial(Map.of(List.of(number), ONE), ZERO);
  }

  boolean isConstant() {
    return products.isEmpty();
  }

  Polynomial withoutConstant() {
    return new Polynomial(products, ZERO);
  }

  Polynomial plus(BigInteger number) {
    return new Polynomial(products, constant.add(number));
  }

  Polynomial plus(Polynomial other) {
    Map<List<Integer>, BigInteger> sum = new HashMap<>(products);
    other.products.forEach((product, coefficient) -> add(sum, product, coefficient));
    return new Polynomial(sum, constant.add(other.constant));
  }

  Polynomial minus(Polynomial other) {
    return plus(other.negate());
  }

  Polynomial negate() {
    return map(BigInteger::negate);
  }

  Polynomial times(Polynomial other) {
    Map<List<Integer>, BigInteger> sum = new HashMap<>();
    other.products.forEach((right, factor) -> add(sum, right, constant.multiply(factor)));
    products.forEach(
        (left, coefficient) -> {
          add(sum, left, coefficient.multiply(other.constant));
          other.products.forEach(
              (right, factor) -> {
                List<Integer> both = new ArrayList<>(left);
                both.addAll(right);
                both.sort(null);
                add(sum, both, coefficient.multiply(factor));
              });
        });
    return new Polynomial(sum, constant.multiply(other.constant));
  }

  /** Shifts each coefficient, to the right for a negative amount. */
  Polynomial shift(int amount) {
    return map(coefficient -> coefficient.shiftLeft(amount));
  }

  /**
   * The same modulo two to the power of {@code bits}, with the coefficients nearest to zero and the
   * least constant that is not negative.
   */
  Polynomial modulo(int bits) {
    Polynomial small =
        map(number -> Operator.signed(Bits.cut(number.negate(), bits), bits).negate());
    return new Polynomial(small.products, Bits.cut(constant, bits));
  }

  /** The exponent of the greatest power of two that divides all but the constant. */
  int commonZeros() {
    return products.values().stream().mapToInt(BigInteger::getLowestSetBit).min().orElseThrow();
  }

  /** The numbers of trailing zeros that its even coefficients have, the greatest first. */
  List<Integer> zeroCounts() {
    return products.values().stream()
        .map(BigInteger::getLowestSetBit)
        .filter(zeros -> zeros > 0)
        .distinct()
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  /** Of a polynomial and its negation, both {@link #modulo} so many bits, at most one does. */
  boolean leadsWithMinus(int bits) {
    return products.entrySet().stream()
        .filter(entry -> entry.getValue().getLowestSetBit() < bits - 1)
        .max(Map.Entry.comparingByKey(ORDER))
        .filter(entry -> entry.getValue().signum() < 0)
        .isPresent();
  }

  private Polynomial map(UnaryOperator<BigInteger> change) {
    Map<List<Integer>, BigInteger> changed = new HashMap<>();
    products.forEach((product, coefficient) -> add(changed, product, change.apply(coefficient)));
    return new Polynomial(changed, change.apply(constant));
  }

  private static void add(
      Map<List<Integer>, BigInteger> sum, List<Integer> product, BigInteger coefficient) {
    if (sum.merge(product, coefficient, BigInteger::add).signum() == 0) {
      sum.remove(product);
    }
  }
}
