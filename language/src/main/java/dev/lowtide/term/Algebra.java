package dev.lowtide.term;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds terms that are equal as arithmetic, which a solver is slow to see bit by bit.
 *
 * <p>Each term's unsigned value is a polynomial over the integers. Its unknowns are other terms,
 * and <em>floors</em>: polynomials divided by a power of two and rounded down. A sum that wraps is
 * {@code a + b - 2^32 floor((a + b) / 2^32)}, and its carry is that same floor. So a long sum or
 * product gets one polynomial, however it was cut into dwords.
 */
final class Algebra {
  /** Bits of another term, from {@code first} upward. */
  record Slice(Bits whole, int first) {}

  private record Floor(Polynomial dividend, int bits) {}

  private record Residue(Polynomial polynomial, int bits) {}

  /** A term with a longer polynomial is an unknown of its own. */
  private static final int MOST_PRODUCTS = 200;

  private static final int HIGHEST_DEGREE = 8;

  private final Map<Bits, Slice> slices;
  private final Map<Bits, Quantity> values = new HashMap<>();
  private final Map<Residue, Bits> firstTerms = new HashMap<>();
  private final Map<Object, Integer> unknowns = new HashMap<>();
  private final Map<Integer, Floor> floors = new HashMap<>();

  /** The tightest bounds so far, of polynomials without a constant. */
  private final Map<Polynomial, Quantity> bounds = new HashMap<>();

  /**
   * @param slices terms that are known to be a part of another, although they do not look so
   */
  Algebra(Map<Bits, Slice> slices) {
    this.slices = slices;
  }

  /** A constant or the first term that is known to equal this one. It may be the term itself. */
  Bits firstEqualTo(Bits term) {
    Polynomial value = valueOf(term).polynomial().modulo(term.width());
    if (value.isConstant()) {
      return Bits.of(term.width(), value.constant());
    }
    Bits first = requireNonNull(firstTerms.get(residue(value, term.width())));
    boolean isOpposite = !valueOf(first).polynomial().modulo(term.width()).equals(value);
    return isOpposite ? first.not() : first;
  }

  /** {@code x - y} in their width, with a sign, if that is known to be a constant. */
  Optional<BigInteger> difference(Bits x, Bits y) {
    Polynomial rest = valueOf(x).polynomial().minus(valueOf(y).polynomial()).modulo(x.width());
    return rest.isConstant()
        ? Optional.of(Operator.signed(rest.constant(), x.width()))
        : Optional.empty();
  }

  void assumeAtMost(Bits term, BigInteger most) {
    values.put(term, tighten(valueOf(term).within(ZERO, most)));
  }

  Simplifier.Range range(Bits term) {
    return new Simplifier.Range(valueOf(term).least(), valueOf(term).most());
  }

  /** Works out a term's value before any of its parts is known as a slice of it. */
  void meet(Bits term) {
    var _ = valueOf(term);
  }

  private Quantity valueOf(Bits term) {
    Quantity value = values.get(term);
    if (value == null) {
      value = term.operator instanceof Operator operator ? stated(operator, term) : null;
      value = value == null || isLong(value.polynomial()) ? opaque(term) : value;
      value = tighten(value.within(ZERO, largest(term.width())));
      value = value.least().equals(value.most()) ? Quantity.of(value.least()) : value;
      values.put(term, value);
      firstTerms.putIfAbsent(residue(value.polynomial(), term.width()), term);
    }
    return value;
  }

  /** A truth shares it with its opposite. */
  private static Residue residue(Polynomial value, int bits) {
    return new Residue((bits == 1 ? value.withoutConstant() : value).modulo(bits), bits);
  }

  private static boolean isLong(Polynomial polynomial) {
    return polynomial.products().size() > MOST_PRODUCTS
        || polynomial.products().keySet().stream().anyMatch(x -> x.size() > HIGHEST_DEGREE);
  }

  private static BigInteger largest(int bits) {
    return ONE.shiftLeft(bits).subtract(ONE);
  }

  private Quantity operand(Bits term, int index) {
    return valueOf(term.operands.get(index));
  }

  private @Nullable Quantity stated(Operator operator, Bits term) {
    int width = term.width();
    return switch (operator) {
      case CONSTANT -> Quantity.of(term.number);
      case EXTRACT -> wrap(floor(operand(term, 0), term.number.intValue()), width);
      case CONCATENATE ->
          operand(term, 0).shiftLeft(term.operands.getLast().width()).plus(operand(term, 1));
      case ADD -> wrap(operand(term, 0).plus(operand(term, 1)), width);
      case SUBTRACT -> wrap(operand(term, 0).minus(operand(term, 1)), width);
      case MULTIPLY -> product(operand(term, 0), operand(term, 1), width);
      case LESS -> less(term);
      case SIGNED_LESS -> less(term).plus(sign(term, 0)).minus(sign(term, 1));
      case EQUAL ->
          equal(operand(term, 0).minus(operand(term, 1)), term.operands.getLast().width());
      case XOR ->
          term.operands.getLast().number.equals(largest(width))
                  && term.operands.getLast().operator == Operator.CONSTANT
              ? operand(term, 1).minus(operand(term, 0))
              : null;
      case CHOOSE -> chosen(term);
      default -> null;
    };
  }

  private @Nullable Quantity product(Quantity x, Quantity y, int width) {
    return x.polynomial().products().size() * y.polynomial().products().size() > MOST_PRODUCTS
        ? null
        : wrap(x.times(y), width);
  }

  private Quantity less(Bits term) {
    return floor(operand(term, 0).minus(operand(term, 1)), term.operands.getLast().width())
        .negate();
  }

  private Quantity sign(Bits term, int index) {
    Bits operand = term.operands.get(index);
    return floor(valueOf(operand), operand.width() - 1);
  }

  /** A choice of constants is linear in its condition, and one with a zero is a product. */
  private @Nullable Quantity chosen(Bits term) {
    List<Bits> constants =
        term.operands.stream().filter(arm -> arm.operator == Operator.CONSTANT).toList();
    boolean masks =
        term.width() > 1
            && !slices.containsKey(term)
            && constants.stream().anyMatch(arm -> arm.number.signum() == 0);
    if (constants.size() < 2 && !masks) {
      return null;
    }
    Quantity yes = operand(term, 1);
    Quantity no = operand(term, 2);
    return no.plus(operand(term, 0).times(yes.minus(no)))
        .within(yes.least().min(no.least()), yes.most().max(no.most()));
  }

  private Quantity opaque(Bits term) {
    Slice slice = slices.get(term);
    if (slice != null && term.operator != Operator.EXTRACT && term.width() > 1) {
      Quantity part = wrap(floor(valueOf(slice.whole()), slice.first()), term.width());
      if (!isLong(part.polynomial())) {
        return part.within(ZERO, most(term));
      }
    }
    return new Quantity(Polynomial.unknown(number(term)), ZERO, most(term));
  }

  private BigInteger most(Bits term) {
    if (term.width() == 1) {
      return ONE;
    }
    return switch (term.operator) {
      case Operator.AND -> operand(term, 0).most().min(operand(term, 1).most());
      case Operator.OR, Operator.XOR ->
          largest(operand(term, 0).most().max(operand(term, 1).most()).bitLength());
      case Operator.SHIFT_RIGHT, Operator.REMAINDER -> operand(term, 0).most();
      case Operator.CHOOSE -> operand(term, 1).most().max(operand(term, 2).most());
      case FloatOperation _ when term.operands.stream().allMatch(this::lacksSign) ->
          largest(term.width() - 1);
      default -> largest(term.width());
    };
  }

  private boolean lacksSign(Bits term) {
    return valueOf(term).most().bitLength() < term.width();
  }

  private int number(Object unknown) {
    return unknowns.computeIfAbsent(unknown, _ -> unknowns.size());
  }

  /** Whether a difference of two values of so many bits is zero. */
  private Quantity equal(Quantity given, int bits) {
    Quantity difference = tighten(given);
    Polynomial rest = difference.polynomial().modulo(bits);
    if (difference.least().signum() > 0 || difference.most().signum() < 0) {
      return Quantity.of(ZERO);
    }
    if (rest.isConstant()) {
      return Quantity.of(rest.constant().signum() == 0 ? ONE : ZERO);
    }
    if (Bits.cut(rest.constant(), rest.commonZeros()).signum() != 0) {
      return Quantity.of(ZERO);
    }
    Polynomial positive = rest.leadsWithMinus(bits) ? rest.negate().modulo(bits) : rest;
    // Where nothing wraps, the comparison is the same in every width.
    boolean isExact = difference.polynomial().products().equals(rest.products());
    Object key =
        isExact
            ? rest.leadsWithMinus(bits) ? difference.polynomial().negate() : difference.polynomial()
            : new Residue(positive, bits);
    return new Quantity(Polynomial.unknown(number(key)), ZERO, ONE);
  }

  private Quantity wrap(Quantity value, int bits) {
    return value.minus(floor(value, bits).shiftLeft(bits));
  }

  private Quantity floor(Quantity given, int bits) {
    Quantity value = tighten(given);
    BigInteger least = value.least().shiftRight(bits);
    BigInteger most = value.most().shiftRight(bits);
    return least.equals(most)
        ? Quantity.of(least)
        : tighten(new Quantity(floor(value.polynomial(), bits), least, most));
  }

  /** Takes all that it can out of the floor, so that equal floors tend to be spelled alike. */
  private Polynomial floor(Polynomial dividend, int bits) {
    if (bits == 0) {
      return dividend;
    }
    Polynomial rest = dividend.modulo(bits);
    Polynomial whole = dividend.minus(rest).shift(-bits);
    Quantity range = bounded(rest);
    BigInteger least = range.least().shiftRight(bits);
    BigInteger most = range.most().shiftRight(bits);
    if (least.equals(most)) {
      return whole.plus(least);
    }
    for (int zeros : rest.zeroCounts()) {
      // What never carries into bit k can be left out: floor((2^k p + q) / 2^n) for 0 <= q < 2^k.
      Polynomial low = rest.modulo(zeros);
      Quantity span = bounded(low);
      BigInteger carry = span.least().shiftRight(zeros);
      if (carry.equals(span.most().shiftRight(zeros))) {
        return whole.plus(floor(rest.minus(low).shift(-zeros).plus(carry), bits - zeros));
      }
    }
    Optional<Map.Entry<List<Integer>, BigInteger>> inner =
        rest.products().entrySet().stream()
            .filter(entry -> entry.getKey().size() == 1 && entry.getValue().abs().equals(ONE))
            .filter(entry -> floors.containsKey(entry.getKey().getFirst()))
            .max(Map.Entry.comparingByKey(Polynomial.ORDER));
    if (inner.map(entry -> entry.getValue().signum() < 0).orElse(rest.leadsWithMinus(bits))) {
      // floor(p / n) = -1 - floor((-1 - p) / n)
      return whole.minus(floor(rest.plus(ONE).negate(), bits).plus(ONE));
    }
    if (inner.isPresent()) {
      // floor((floor(p / m) + q) / n) = floor((p + m q) / (m n))
      int number = inner.get().getKey().getFirst();
      Floor nested = requireNonNull(floors.get(number));
      Polynomial others = rest.minus(Polynomial.unknown(number)).shift(nested.bits());
      return whole.plus(floor(nested.dividend().plus(others), nested.bits() + bits));
    }
    var floor = new Floor(rest, bits);
    floors.put(number(floor), floor);
    return whole.plus(
        tighten(new Quantity(Polynomial.unknown(number(floor)), least, most)).polynomial());
  }

  /** Adds what is known of a polynomial to its bounds, and remembers them. */
  private Quantity tighten(Quantity value) {
    Polynomial polynomial = value.polynomial();
    Quantity tight = value;
    if (bounds.containsKey(polynomial.withoutConstant()) || !isUnknown(polynomial)) {
      Quantity known = bounded(polynomial);
      tight = value.within(known.least(), known.most());
    }
    bounds.put(polynomial.withoutConstant(), tight.minus(Quantity.of(polynomial.constant())));
    return tight;
  }

  private static boolean isUnknown(Polynomial polynomial) {
    return polynomial.products().size() == 1
        && polynomial.products().containsValue(ONE)
        && polynomial.products().keySet().iterator().next().size() == 1;
  }

  private Quantity bounded(Polynomial polynomial) {
    BigInteger least = ZERO;
    BigInteger most = ZERO;
    for (var entry : polynomial.products().entrySet()) {
      Quantity product = Quantity.of(entry.getValue());
      for (int unknown : entry.getKey()) {
        product = product.times(requireNonNull(bounds.get(Polynomial.unknown(unknown))));
      }
      least = least.add(product.least());
      most = most.add(product.most());
    }
    var sum = new Quantity(polynomial.withoutConstant(), least, most);
    Quantity same = bounds.getOrDefault(sum.polynomial(), sum);
    Quantity negated = bounds.get(sum.polynomial().negate());
    Quantity other = negated == null ? sum : negated.negate();
    return sum.within(same.least().max(other.least()), same.most().min(other.most()))
        .plus(Quantity.of(polynomial.constant()));
  }
}
