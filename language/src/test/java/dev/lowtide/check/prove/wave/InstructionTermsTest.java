package dev.lowtide.check.prove.wave;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.check.prove.model.Liberties;
import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.emulator.LaunchOptions;
import dev.lowtide.emulator.arithmetic.Formula.Ternary;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.engine.RegisterFile;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.r600.isa.AluOpcode;
import dev.lowtide.emulator.si.isa.CompareOpcode;
import dev.lowtide.emulator.si.isa.DoubleOpcode;
import dev.lowtide.emulator.si.isa.FloatOpcode;
import dev.lowtide.emulator.si.isa.IntegerOpcode;
import dev.lowtide.emulator.si.isa.ScalarOpcode;
import dev.lowtide.emulator.si.isa.Type;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import dev.lowtide.emulator.si.isa.VectorOperation;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import dev.lowtide.term.Simplifier;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The simplified term of each ALU instruction gives what the emulator computes. */
class InstructionTermsTest {
  private static final int TRIES = Integer.getInteger("lowtide.tries", 40);
  private static final int OPERAND_DWORDS = 6;

  /** With denormals flushed and kept, and with IEEE mode on and off. */
  private static final List<Integer> MODES = List.of(0, 0x3c0, 0x1f0);

  private static final double[] NUMBERS = {
    0,
    0.3,
    0.5,
    1,
    1.5,
    2.5,
    255.5,
    0x1p23 - 0.5,
    0x1p23,
    0x1p31,
    0x1p32,
    0x1p52 - 0.5,
    65520,
    0x1p-25,
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Double.MIN_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private final Random random = new Random(1);
  private final Set<String> termless = new TreeSet<>();

  @Test
  void vectorInstructionsOfSi() {
    Stream<VectorOpcode> compares =
        IntStream.range(0, 256)
            .filter(code -> (code & 0x10) == 0 && code >> 6 != 1)
            .mapToObj(CompareOpcode::of)
            .flatMap(Optional::stream);
    Stream.concat(
            Stream.<VectorOpcode[]>of(
                    IntegerOpcode.values(), FloatOpcode.values(), DoubleOpcode.values())
                .flatMap(Stream::of),
            compares)
        .forEach(
            opcode -> {
              VectorOperation operation = opcode.operation();
              boolean takesTruth = operation.form() == VectorOperation.Form.READS_MASK;
              Stream.of(operation.value(), operation.flag())
                  .filter(Objects::nonNull)
                  .forEach(
                      formula ->
                          compare(opcode.name(), formula, operation.sources(), takesTruth, MODES));
            });
    assertEquals(
        List.of(),
        termless.stream()
            .filter(
                name ->
                    !name.matches(
                        "V_(COS|SIN|EXP|LOG|DIV|FREXP|LDEXP|TRIG)_.*|V_(RCP|RSQ|SQRT).*F64"))
            .toList());
  }

  @Test
  void scalarInstructionsOfSi() {
    for (ScalarOpcode opcode : ScalarOpcode.values()) {
      Stream.of(opcode.operation.value(), opcode.operation.flag())
          .filter(Objects::nonNull)
          .forEach(
              formula ->
                  compare(opcode.name(), formula, opcode.operation.sources(), true, List.of(0)));
    }
    assertEquals("[S_QUADMASK_B32, S_QUADMASK_B64]", termless.toString());
  }

  @Test
  void instructionsOfR600() {
    for (AluOpcode opcode : AluOpcode.values()) {
      compare(opcode.name(), opcode.formula.function(), List.of(), false, List.of(0));
    }
    assertEquals("[COS, EXP_IEEE, LOG_CLAMPED, LOG_IEEE, SIN]", termless.toString());
  }

  private void compare(
      String name, Ternary formula, List<Type> types, boolean takesTruth, List<Integer> modes) {
    IntFunction<Boolean> isWide = at -> at < types.size() && types.get(at).dwords() == 2;
    IntFunction<Expression> operand =
        at -> isWide.apply(at) ? Expression.pair(2 * at) : Expression.scalar(2 * at);
    Expression e =
        formula.apply(
            operand.apply(0),
            operand.apply(1),
            takesTruth ? Expression.scalar(4).has(1) : operand.apply(2));
    List<Bits> variables =
        Stream.generate(() -> Bits.variable(Integer.SIZE)).limit(OPERAND_DWORDS).toList();
    for (int mode : modes) {
      var simplifier = new Simplifier();
      var registers =
          new LaneState(
              simplifier,
              new Lanes(simplifier),
              new Operators(simplifier, new Liberties(simplifier)),
              register ->
                  Optional.of(
                      register.equals(Mode.BITS)
                          ? Bits.of(Integer.SIZE, mode)
                          : register.number() < OPERAND_DWORDS
                              ? variables.get(register.number())
                              : Bits.of(Integer.SIZE, 0)));
      Formula term;
      try {
        term = new Formula(registers.values(List.of(e)).getFirst());
      } catch (NotProvable _) {
        termless.add(name);
        return;
      }
      var wave = new Wave(0, new RegisterFile(Wave.FIRST_FREE_SCALAR, 0), null, null, null);
      wave.setExec(1);
      for (int tried = 0; tried < TRIES; tried++) {
        for (int at = 0; at < 3; at++) {
          wave.setPair(
              2 * at, at > 0 && random.nextInt(8) == 0 ? wave.pair(0) : pick(isWide.apply(at)));
        }
        LaunchOptions.Bias bias = List.of(LaunchOptions.Bias.values()).get(tried % 3);
        wave.scalars[Mode.BITS.number()] = mode | Mode.of(bias);
        // An estimate's direction is its only variable of one bit that is a table's entry.
        Function<BigInteger, Long> value =
            direction ->
                e.sort()
                    .wrap(
                        term.value(
                                variable ->
                                    variables.contains(variable)
                                        ? BigInteger.valueOf(
                                            wave.scalars[variables.indexOf(variable)])
                                        : variable.operands().isEmpty()
                                            ? BigInteger.ZERO
                                            : direction)
                            .longValue());
        long expected = wave.evaluate(e);
        assertTrue(
            expected == value.apply(BigInteger.ZERO) || expected == value.apply(BigInteger.ONE),
            () ->
                "%s in mode %x of %x, %x, %x is %x, not %x"
                    .formatted(
                        name,
                        mode,
                        wave.pair(0),
                        wave.pair(2),
                        wave.pair(4),
                        expected,
                        value.apply(BigInteger.ZERO)));
      }
    }
  }

  private long pick(boolean isWide) {
    double number =
        (random.nextBoolean() ? NUMBERS[random.nextInt(NUMBERS.length)] : 9 * random.nextDouble());
    long bits =
        isWide ? Double.doubleToRawLongBits(number) : Float.floatToRawIntBits((float) number);
    long sign = random.nextBoolean() ? 0 : isWide ? Long.MIN_VALUE : Integer.MIN_VALUE;
    return switch (random.nextInt(6)) {
      case 0 -> random.nextLong();
      case 1 -> random.nextLong() >> random.nextInt(Long.SIZE);
      case 2 -> random.nextInt(70) - 3;
      case 3 -> (bits ^ sign) + random.nextInt(3) - 1;
      default -> bits ^ sign;
    };
  }
}
