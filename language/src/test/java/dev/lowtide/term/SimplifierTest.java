package dev.lowtide.term;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random terms keep their values. They share parts, so that the simplifier finds equal ones. */
class SimplifierTest {
  private static final int SEEDS = Integer.getInteger("lowtide.seeds", 150);
  private static final List<Integer> WIDTHS = List.of(1, 1, 2, 8, 16, 32, 32, 32, 64, 64);

  private final List<Bits> terms = new ArrayList<>();
  private Random random = new Random(0);

  @Test
  void simpleTermsHaveTheValuesOfTheirOriginals() {
    int changed = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      random = new Random(seed);
      terms.clear();
      Stream.of(1, 2, 8, 32, 32, 64).map(Bits::variable).forEach(terms::add);
      var simplifier = new Simplifier();
      List<Bits> claims = new ArrayList<>();
      for (int step = 0; step < 40; step++) {
        Bits term = next(WIDTHS.get(random.nextInt(WIDTHS.size())));
        terms.add(term);
        Bits simple = simplifier.of(term);
        changed += new Formula(simple).size() < new Formula(term).size() ? 1 : 0;
        Bits care = pick(1);
        Bits other = pick(term.width());
        claims.add(term.isEqualTo(simple));
        claims.add(care.not().or(term.isEqualTo(simplifier.where(care, term))));
        claims.add(care.not().or(simplifier.forSome(care, atom -> atom.operands().size() == 2)));
        claims.add(
            simplifier.agree(care, term, other)
                ? care.not().or(term.isEqualTo(other))
                : Bits.of(1, 1));
        simplifier
            .difference(term, other)
            .ifPresent(
                distance ->
                    claims.add(term.subtract(other).isEqualTo(Bits.of(term.width(), distance))));
      }
      var all = new Formula(Bits.join(claims.size(), claims::get).not());
      for (int tried = 0; tried < 16; tried++) {
        assertEquals(
            BigInteger.ZERO, all.value(variable -> number(variable.width())), "seed " + seed);
      }
    }
    assertTrue(changed > 10 * SEEDS, "only " + changed + " terms became smaller");
  }

  @Test
  void aProductOfDwordsIsTheWideOne() {
    Bits x = Bits.variable(64);
    Bits y = Bits.variable(64);
    Bits low = x.element(0, 32).resize(false, 64).multiply(y.element(0, 32).resize(false, 64));
    Bits high =
        low.element(1, 32)
            .add(x.element(1, 32).multiply(y.element(0, 32)))
            .add(y.element(1, 32).multiply(x.element(0, 32)));
    assertTrue(new Simplifier().holds(high.above(low.element(0, 32)).isEqualTo(x.multiply(y))));
  }

  private BigInteger number(int width) {
    BigInteger power = BigInteger.ONE.shiftLeft(random.nextInt(width + 1));
    return switch (random.nextInt(7)) {
      case 0 -> power;
      case 1 -> power.negate();
      case 2 -> power.subtract(BigInteger.ONE);
      case 3, 4 -> BigInteger.valueOf(random.nextInt(5) - 2);
      default -> new BigInteger(width, random);
    };
  }

  private Bits pick(int width) {
    if (random.nextInt(width == 1 ? 20 : 5) == 0) {
      return Bits.of(width, number(width));
    }
    Bits term = terms.get(Math.max(random.nextInt(terms.size()), random.nextInt(terms.size())));
    for (int tried = 0; tried < 3 && term.width() != width; tried++) {
      term = terms.get(random.nextInt(terms.size()));
    }
    int spare = term.width() - width;
    return spare <= 0
        ? term.resize(random.nextBoolean(), width)
        : term.field(
            random.nextBoolean() ? spare * random.nextInt(2) : random.nextInt(spare + 1), width);
  }

  private Bits next(int width) {
    boolean signed = random.nextBoolean();
    if (width == 1 && random.nextInt(3) > 0) {
      Bits x = pick(WIDTHS.get(random.nextInt(WIDTHS.size())));
      Bits y = random.nextBoolean() ? pick(x.width()) : x.add(pick(x.width()));
      return random.nextInt(3) == 0 ? y.isEqualTo(x) : y.isLessThan(signed, x);
    }
    Bits x = pick(width);
    Bits y = pick(width);
    Bits amount =
        random.nextBoolean()
            ? x.constant(random.nextInt(width + 1))
            : y.and(y.constant(random.nextInt(32)));
    return switch (random.nextInt(19)) {
      case 0, 1 -> x.add(y);
      case 2 -> x.subtract(y);
      case 3 -> x.multiply(y);
      case 4 -> x.and(y);
      case 5 -> x.or(y);
      case 6 -> x.xor(y);
      case 7 -> x.not();
      case 8 -> x.shiftLeft(amount);
      case 9 -> x.shiftRight(signed, amount);
      case 10, 11 -> pick(1).choose(x, y);
      case 12 -> {
        Bits divisor = random.nextBoolean() ? y : Bits.of(width, number(width));
        yield random.nextBoolean() ? x.divide(signed, divisor) : x.remainder(signed, divisor);
      }
      case 13 ->
          x.resize(signed, 2 * width).multiply(y.resize(signed, 2 * width)).element(1, width);
      case 14 -> width == 1 ? x : pick(width / 2).above(pick(width / 2));
      case 15, 16, 17 -> width == 32 ? onFloats(x, y, signed) : x;
      default -> pick(1).choose(x.constant(-1), x.constant(0));
    };
  }

  private Bits onFloats(Bits x, Bits y, boolean signed) {
    FloatSort sort = FloatSort.SINGLE;
    Round rounding = List.of(Round.values()).get(random.nextInt(Round.values().length));
    Bits first = random.nextBoolean() ? sort.negate(x) : sort.flush(x);
    return switch (random.nextInt(10)) {
      case 0 -> sort.add(rounding, first, signed ? first : y);
      case 4 -> sort.divide(rounding, first, y);
      case 5 -> sort.roundToWhole(rounding, first);
      case 6 -> FloatSort.HALF.convert(rounding, sort, first).resize(false, 32);
      case 7 -> sort.multiply(rounding, first, sort.constant(signed ? 1 : -1));
      case 8 -> sort.add(rounding, first, sort.constant(signed ? 0.0 : -0.0));
      case 1 -> sort.multiply(rounding, first, y);
      case 2 -> sort.fusedMultiplyAdd(rounding, y, first, pick(32));
      case 3 -> sort.fromInteger(rounding, signed, x);
      default -> sort.flush(first);
    };
  }
}
