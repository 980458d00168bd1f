package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import dev.lowtide.reference.Comparison;
import dev.lowtide.reference.ReferenceInterpreter;
import dev.lowtide.reference.ReferenceResult;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the reference interpreter's arithmetic to LLVM's constant folder, on edge values. */
class ConstantFoldingTest {
  private static final int TRIES = 40;
  private static final Grid ONE_ITEM =
      new Grid(1, new Size3(1, 1, 1), new Size3(1, 1, 1), Size3.ZERO);

  /** T is the type, A, B and C are values of it, and the result's type comes first. */
  private static final String INTEGERS =
      """
      T: add T A, B | T: sub T A, B | T: mul T A, B | T: udiv T A, B | T: sdiv T A, B | T: urem T A, B
      T: srem T A, B | T: shl T A, B | T: lshr T A, B | T: ashr T A, B | T: and T A, B | T: or T A, B
      T: xor T A, B | i1: icmp slt T A, B | i1: icmp uge T A, B | i1: icmp sge T A, B | i1: icmp ne T A, B
      i3: trunc T A to i3 | i200: sext T A to i200 | i200: zext T A to i200
      half: sitofp T A to half | float: sitofp T A to float | float: uitofp T A to float | double: uitofp T A to double
      T: @ctpop(T A) | T: @bitreverse(T A) | T: @ctlz(T A, i1 0) | T: @cttz(T A, i1 0) | T: @abs(T A, i1 0)
      T: @smin(T A, T B) | T: @umax(T A, T B) | T: @fshl(T A, T B, T C) | T: @fshr(T A, T B, T C)
      T: @sadd.sat(T A, T B) | T: @uadd.sat(T A, T B) | T: @ssub.sat(T A, T B) | T: @usub.sat(T A, T B)
      T: @smul.fix.sat(T A, T B, i32 3) | T: @vector.reduce.mul(<3 x T> <T A, T B, T C>)
      T: @vector.reduce.smax(<3 x T> <T A, T B, T C>) | i2: @scmp(T A, T B) | i8: @ucmp(T A, T B)
      {T, i1}: @sadd.with.overflow(T A, T B) | {T, i1}: @usub.with.overflow(T A, T B)
      {T, i1}: @smul.with.overflow(T A, T B) | {T, i1}: @umul.with.overflow(T A, T B)
      """;

  private static final String FLOATS =
      """
      T: fadd T A, B | T: fsub T A, B | T: fmul T A, B | T: fdiv T A, B | T: frem T A, B | T: fneg T A
      i1: fcmp ole T A, B | i1: fcmp ugt T A, B | i1: fcmp one T A, B | i1: fcmp ueq T A, B
      i32: fptosi T A to i32 | i64: fptoui T A to i64 | i128: fptosi T A to i128
      i8: @fptosi.sat(T A) | i64: @fptoui.sat(T A) | i100: @fptosi.sat(T A)
      T: @fma(T A, T B, T C) | T: @fabs(T A) | T: @copysign(T A, T B) | T: @floor(T A) | T: @ceil(T A)
      T: @trunc(T A) | T: @rint(T A) | T: @round(T A) | T: @minnum(T A, T B) | T: @maximum(T A, T B)
      T: @ldexp(T A, i32 -10) | T: @ldexp(T A, i32 -1030) | T: @ldexp(T A, i32 130) | {T, i32}: @frexp(T A)
      i1: @is.fpclass(T A, i32 341) | i1: @is.fpclass(T A, i32 204) | i1: @is.fpclass(T A, i32 527)
      """;

  private static final String HARDWARE_FLOATS =
      """
      T: @amdgcn.fract(T A) | T: @amdgcn.frexp.mant(T A) | i32: @amdgcn.frexp.exp(T A)
      i1: @amdgcn.class(T A, i32 341) | T: @maxnum(T A, T B) | T: @minimumnum(T A, T B) | T: @maximumnum(T A, T B)
      """;

  private static final List<String> SIMPLIFY = List.of("opt-19", "-passes=instsimplify");

  /** LLVM 19 folds a median whose last operand is a NaN wrongly. */
  private static final List<String> COMBINE =
      List.of("opt-22", "-passes=instcombine", "-mtriple=amdgcn--");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {5, 32, 64, 77, 128})
  void integers(int bits) throws IOException {
    Random random = new Random(bits);
    compare(SIMPLIFY, INTEGERS, "i" + bits, () -> integer(random, bits).toString());
  }

  @ParameterizedTest
  @CsvSource({
    "half, 16, 10, double: fpext T A to double",
    "float, 32, 23, half: fptrunc T A to half",
    "double, 64, 52, half: fptrunc T A to half"
  })
  void floats(String type, int bits, int fractionBits, String conversion) throws IOException {
    Random random = new Random(bits);
    Supplier<String> values = () -> real(random, type, bits, fractionBits);
    compare(SIMPLIFY, FLOATS + conversion, type, values);
    String legacy = bits == 32 ? "T: @amdgcn.fmul.legacy(T A, T B)" : "";
    compare(COMBINE, HARDWARE_FLOATS + legacy, type, values);
  }

  /** LLVM 22 lets an infinity decide where a NaN should, so the two are tried apart. */
  @ParameterizedTest
  @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY})
  void medians(float special) throws IOException {
    Random random = new Random(0);
    float[] values = {special, -special, 0, -0f, 1, -1, 2.5f, Float.MAX_VALUE, -Float.MIN_NORMAL};
    compare(
        COMBINE,
        "T: @amdgcn.fmed3(T A, T B, T C)|".repeat(4) + "T: @amdgcn.fmed3(T A, T A, T B)",
        "float",
        () ->
            "bitcast (i32 "
                + Float.floatToRawIntBits(values[random.nextInt(values.length)])
                + " to float)");
  }

  private static String real(Random random, String type, int bits, int fractionBits) {
    long ones = (1L << (bits - 1 - fractionBits)) - 1;
    long[] exponents = {
      0,
      1,
      ones,
      ones - 1,
      ones / 2,
      ones / 2 - 1,
      ones / 2 + random.nextInt(-14, 16),
      random.nextLong(ones)
    };
    long value =
        random.nextLong(2) << (bits - 1)
            | exponents[random.nextInt(exponents.length)] << fractionBits
            | integer(random, fractionBits).longValue();
    return "bitcast (i" + bits + " " + value + " to " + type + ")";
  }

  private static BigInteger integer(Random random, int bits) {
    BigInteger near = BigInteger.valueOf(random.nextInt(-2, 3));
    BigInteger value =
        switch (random.nextInt(5)) {
          case 0 -> near;
          case 1 -> near.add(BigInteger.ONE.shiftLeft(bits - 1));
          case 2 -> near.add(BigInteger.ONE.shiftLeft(random.nextInt(bits)));
          case 3 -> BigInteger.valueOf(random.nextInt(bits));
          default -> new BigInteger(bits, random);
        };
    return value.mod(BigInteger.ONE.shiftLeft(bits));
  }

  private void compare(List<String> opt, String templates, String type, Supplier<String> values)
      throws IOException {
    StringBuilder text = new StringBuilder();
    List<String> lines = new ArrayList<>();
    for (String template : templates.strip().split("\\s*[|\n]\\s*", -1)) {
      for (int i = 0; i < TRIES; i++) {
        String line =
            template
                .replace("T", type)
                .replace("A", values.get())
                .replace("B", values.get())
                .replace("C", values.get());
        String result = line.substring(0, line.indexOf(':'));
        String operation =
            line.substring(line.indexOf(':') + 1).replace("@", "call " + result + " @llvm.");
        text.append(
            "define amdgpu_kernel void @k%d(ptr %%p) {\n%%r = %s\nstore %s %%r, ptr %%p\nret void }\n"
                .formatted(lines.size(), operation, result));
        lines.add(line);
      }
    }
    Path file = Files.writeString(folder.resolve("a.ll"), text);
    IrModule original = Parser.parse("a.ll", text.toString());
    String[] command =
        Stream.concat(opt.stream(), Stream.of("-S", file.toString())).toArray(String[]::new);
    IrModule folded = Parser.parse("b.ll", OutsideTools.output(command));
    List<IrFunction> before = original.kernels();
    List<IrFunction> after = folded.kernels();
    int compared = 0;
    for (int i = 0; i < lines.size(); i++) {
      List<Instruction> rest = after.get(i).entry().instructions();
      // LLVM folds undefined behaviour to poison.
      if (rest.size() == 2 && !(rest.getFirst().operand(0) instanceof Constant.Poison)) {
        ReferenceResult ours = observe(original, before.get(i));
        assertEquals(
            new Comparison.Match(),
            ours.compare(observe(folded, after.get(i)).arguments()),
            lines.get(i));
        // Poison would match anything, so it must also be possible to be wrong.
        byte[] wrong = ((Argument.Buffer) ours.arguments().getFirst()).bytes().clone();
        wrong[0] ^= 1;
        assertTrue(
            ours.certainty(0, 0) != ReferenceResult.Certainty.UNDEFINED
                || ours.compare(List.of(new Argument.Buffer(wrong))) instanceof Comparison.Mismatch,
            lines.get(i));
        compared++;
      }
    }
    assertTrue(compared > lines.size() * 3 / 4, compared + " of " + lines.size() + " were folded");
  }

  private static ReferenceResult observe(IrModule module, IrFunction kernel) {
    return new ReferenceInterpreter(module, kernel, Gpu.SI)
        .observe(
            ONE_ITEM, List.of(new Argument.Buffer(new byte[32])), new RunOptions(1, 100, false));
  }
}
