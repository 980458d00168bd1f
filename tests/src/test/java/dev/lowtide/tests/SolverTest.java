package dev.lowtide.tests;

import static dev.lowtide.term.FloatSort.DOUBLE;
import static dev.lowtide.term.FloatSort.HALF;
import static dev.lowtide.term.FloatSort.SINGLE;
import static dev.lowtide.term.Round.NEAREST_EVEN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.check.prove.Solver;
import dev.lowtide.check.prove.Solver.Answer;
import dev.lowtide.term.Bits;
import dev.lowtide.term.ByteMap;
import dev.lowtide.term.FloatSort;
import dev.lowtide.term.Formula;
import dev.lowtide.term.Round;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Terms mean to cvc5 what they mean to us and to Java. */
class SolverTest {
  private static final Duration PATIENT = Duration.ofMinutes(2);

  @AutoClose private final Solver solver = new Solver(SourceLocation.startOf("test"));
  private final Random random = new Random(1);

  private Answer solve(Bits truth) {
    return solver.solve(truth, List.of(), PATIENT);
  }

  private Map<Bits, BigInteger> model(Bits truth) {
    Answer answer = solve(truth);
    return assertInstanceOf(Answer.Model.class, answer, answer::toString).values();
  }

  private static long value(Bits constant) {
    return new Formula(constant).value(_ -> BigInteger.ZERO).longValue();
  }

  /** Mostly an edge, or a number with few digits, which makes ties. */
  private Bits pick(FloatSort format) {
    int top = 2 * format.bias() + 1;
    int near = format.bias() + random.nextInt(16) - 3;
    int exponent =
        List.of(0, 1, top - 1, top, near, near, near, random.nextInt(top)).get(random.nextInt(8));
    long fraction =
        List.of(0L, 1L, -1L, random.nextLong(), random.nextLong() << (format.fractionBits() - 3))
            .get(random.nextInt(5));
    return Bits.of(1, random.nextInt(2))
        .above(Bits.of(format.exponentBits(), exponent))
        .above(Bits.of(format.fractionBits(), fraction));
  }

  private static List<Bits> arithmetic(FloatSort format, Round mode, List<Bits> operands) {
    Bits x = operands.get(0);
    Bits y = operands.get(1);
    return List.of(
        format.add(mode, x, y),
        format.multiply(mode, x, y),
        format.divide(mode, x, y),
        format.fusedMultiplyAdd(mode, x, y, operands.get(2)),
        format.squareRoot(mode, x),
        format.roundToWhole(mode, x),
        format.fromInteger(mode, true, x),
        format.fromInteger(mode, false, x),
        HALF.convert(mode, format, x),
        FloatSort.BFLOAT.convert(mode, format, x),
        format.scale(mode, x, y.field(0, 6)));
  }

  @Test
  void floatArithmeticIsTheSolversInEveryFormatAndRounding() {
    for (FloatSort format : List.of(HALF, SINGLE, DOUBLE)) {
      for (Round mode : Round.values()) {
        List<Bits> pins = new ArrayList<>();
        List<Bits> results = new ArrayList<>();
        List<Bits> ours = new ArrayList<>();
        for (int trial = 0; trial < 3; trial++) {
          List<Bits> constants = List.of(pick(format), pick(format), pick(format));
          // Our terms do not fold this, and the solver does.
          Bits any = Bits.variable(format.width());
          List<Bits> hidden =
              constants.stream().map(x -> any.isLessThan(false, any).choose(any, x)).toList();
          ours.addAll(arithmetic(format, mode, constants));
          for (Bits term : arithmetic(format, mode, hidden)) {
            results.add(Bits.variable(term.width()));
            pins.add(results.getLast().isEqualTo(term));
          }
        }
        Map<Bits, BigInteger> values = model(pins.stream().reduce(Bits::and).orElseThrow());
        assertEquals(
            results.stream().map(result -> values.get(result).longValue()).toList(),
            ours.stream().map(SolverTest::value).toList(),
            format + " " + mode);
      }
    }
  }

  @Test
  void comparisonsAndConversionsAreJavas() {
    for (int trial = 0; trial < 5000; trial++) {
      Bits x = pick(SINGLE);
      Bits y = pick(SINGLE);
      float a = Float.intBitsToFloat((int) value(x));
      float b = Float.intBitsToFloat((int) value(y));
      String where = a + " and " + b;
      assertEquals(a < b, value(SINGLE.isLess(x, y)) == 1, where);
      assertEquals(a == b, value(SINGLE.isEqual(x, y)) == 1, where);
      assertEquals((int) a, (int) value(SINGLE.toInteger(true, 32, x)), where);
      assertEquals((long) a, value(SINGLE.toInteger(true, 64, x)), where);
      assertEquals(Math.clamp((long) a, 0, 255), value(SINGLE.toInteger(false, 8, x)), where);
      assertEquals(a > -1 && a < 256, value(SINGLE.fitsInteger(false, 8, x)) == 1, where);
      assertEquals(a > -129 && a < 128, value(SINGLE.fitsInteger(true, 8, x)) == 1, where);
      int power = random.nextInt() >> random.nextInt(20, 32);
      Bits scaled = SINGLE.scale(NEAREST_EVEN, x, Bits.of(32, power));
      assertEquals(Math.scalb(a, power), Float.intBitsToFloat((int) value(scaled)), where);
    }
  }

  @Test
  void claimsOnFloatsAreProvedAndRefuted() {
    Bits x = Bits.variable(32);
    Bits y = Bits.variable(32);
    Bits product = SINGLE.multiply(NEAREST_EVEN, x, y);
    assertEquals(
        new Answer.Never(), solve(product.isEqualTo(SINGLE.multiply(NEAREST_EVEN, y, x)).not()));
    Bits changes =
        SINGLE.add(NEAREST_EVEN, x, x.constant(0)).isEqualTo(x).or(SINGLE.isNan(x)).not();
    assertEquals(BigInteger.ONE.shiftLeft(31), model(changes).get(x));
    assertEquals(new Answer.Never(), solve(changes.and(x.sign().not())));
  }

  @Test
  void conversionsBetweenAnyFormatsReachTheSolversCircuits() {
    List<FloatSort> formats = List.of(HALF, FloatSort.BFLOAT, SINGLE, DOUBLE);
    for (FloatSort to : formats) {
      for (FloatSort from : formats) {
        Bits x = Bits.variable(from.width());
        Bits truth = to.convert(Round.DOWN, from, x).isEqualTo(to.constant(-1.5));
        assertTrue(new Formula(truth).value(model(truth)::get).testBit(0), from + " " + to);
      }
      Bits bit = Bits.variable(1);
      Bits truth = to.fromInteger(NEAREST_EVEN, true, bit).isEqualTo(to.constant(-1));
      assertEquals(BigInteger.ONE, model(truth).get(bit));
    }
  }

  @Test
  void aLoadGivesTheLastStoreThatHappened() {
    Bits address = Bits.variable(32);
    Bits other = Bits.variable(32);
    Bits happens = Bits.variable(1);
    ByteMap before = ByteMap.any();
    ByteMap after = before.store(happens, address, Bits.of(16, 0x1234));
    Bits changed = after.load(other, 1).isEqualTo(before.load(other, 1)).not();
    assertEquals(
        new Answer.Never(),
        solve(changed.and(happens.and(other.subtract(address).isBelow(2)).not())));
    Bits truth = changed.and(after.load(other, 2).is(0x7712));
    Map<Bits, BigInteger> values = model(truth);
    assertEquals(values.get(address).intValue() + 1, values.get(other).intValue());
    assertTrue(new Formula(truth).value(values::get).testBit(0));
  }

  @Test
  void aQueryThatNeedsTooMuchMemoryIsUndecidedAndTheNextIsAnswered() {
    Bits x = Bits.variable(8);
    Bits y = Bits.variable(8);
    Bits truth =
        x.resize(true, 1 << 30)
            .add(y.resize(true, 1 << 30))
            .isLessThan(false, y.resize(true, 1 << 30));
    assertEquals(new Answer.Unknown("the solver crashed, or needs more than 2 GiB"), solve(truth));
    assertEquals(BigInteger.TWO, model(x.add(x.constant(3)).is(5)).get(x));
  }
}
