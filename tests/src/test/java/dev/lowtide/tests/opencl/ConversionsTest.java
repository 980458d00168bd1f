package dev.lowtide.tests.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.api.Executor;
import dev.lowtide.api.KernelLaunch;
import dev.lowtide.api.Program;
import dev.lowtide.api.Target;
import dev.lowtide.tests.Configuration;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Conversions and stores of halves, in every rounding mode, give what exact arithmetic does. */
class ConversionsTest {
  private static final List<String> MODES = List.of("", "_rte", "_rtz", "_rtp", "_rtn");

  /** One way to convert {@code x}: statements that leave the result's bits in {@code *out}. */
  private record Conversion(
      NumberType from, NumberType to, boolean saturates, String mode, String code) {
    RoundingMode rounding() {
      return switch (mode) {
        case "_rte" -> RoundingMode.HALF_EVEN;
        case "_rtz" -> RoundingMode.DOWN;
        case "_rtp" -> RoundingMode.CEILING;
        case "_rtn" -> RoundingMode.FLOOR;
        default -> to.isFloat() ? RoundingMode.HALF_EVEN : RoundingMode.DOWN;
      };
    }

    /** OpenCL lets a device take a denormal {@code float}, given or computed, for zero. */
    boolean allows(long x, long y) {
      return gives(x, y)
          || (from == NumberType.FLOAT && from.isDenormal(x) && gives(x & from.sign(), y));
    }

    private boolean gives(long x, long y) {
      if (from.isNaN(x)) {
        return to.isFloat() ? to.isNaN(y) : !saturates || y == 0;
      }
      BigDecimal value = from.decode(x);
      if (!to.isFloat()) {
        BigInteger whole = value.setScale(0, rounding()).toBigInteger();
        BigInteger held = to.saturate(whole);
        boolean isUndefined = from.isFloat() && !saturates && !held.equals(whole);
        return isUndefined || y == ((saturates ? held : whole).longValue() & to.mask());
      }
      long exact =
          from.isFloat() && (x & ~from.sign()) == from.infinity()
              ? to.infinity() | (from.isNegative(x) ? to.sign() : 0)
              : to.round(value, from.isNegative(x), rounding());
      return y == exact
          || (to == NumberType.FLOAT && to.isDenormal(exact) && y == (exact & to.sign()));
    }
  }

  @ParameterizedTest
  @EnumSource(Target.class)
  void areExact(Target target, @TempDir Path folder) throws IOException {
    List<NumberType> types =
        Stream.of(NumberType.values())
            .filter(type -> target == Target.SI || !type.isFloat() || type == NumberType.FLOAT)
            .toList();
    var source = new StringBuilder("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    types.forEach(from -> source.append(kernel(from, conversions(from, types))));
    Path file = Files.writeString(folder.resolve("conversions.cl"), source);
    Program program = new Configuration(target, Executor.EMULATOR, "lowtide").load(file);

    Map<String, String> wrong = new TreeMap<>();
    for (NumberType from : types) {
      List<Conversion> conversions = conversions(from, types);
      List<Long> inputs = inputs(from);
      LongBuffer results = run(program, from, inputs, conversions.size());
      for (long x : inputs) {
        for (Conversion conversion : conversions) {
          long y = results.get();
          if (!conversion.allows(x, y)) {
            wrong.putIfAbsent(from + " x; " + conversion.code(), "%x gives %x\n".formatted(x, y));
          }
        }
      }
    }
    assertEquals(Map.of(), wrong);
  }

  private static List<Conversion> conversions(NumberType from, List<NumberType> types) {
    List<Conversion> all = new ArrayList<>();
    for (String mode : MODES) {
      for (NumberType to : types) {
        for (String sat : to.isFloat() ? List.of("") : List.of("", "_sat")) {
          // Scalars and vectors take turns, which halves the time.
          String call =
              all.size() / 2 % 2 == 0
                  ? "convert_%s%s%s(x)".formatted(to, sat, mode)
                  : "convert_%s3%s%s((%s3)(0, 0, x)).z".formatted(to, sat, mode, from);
          String code = "*out = as_%s(%s);".formatted(to.carrier(), call);
          all.add(new Conversion(from, to, !sat.isEmpty(), mode, code));
        }
      }
      if (from == NumberType.FLOAT || from == NumberType.DOUBLE) {
        for (String store :
            List.of(
                "vstore_half%s(x, 6, h);".formatted(mode),
                "vstore_half3%s((%s3)(x, 0, 0), 2, h);".formatted(mode, from),
                "vstorea_half3%s((%s3)(0, 0, x), 1, h);".formatted(mode, from))) {
          String code = "ushort16 all; half *h = (half *)&all; " + store + " *out = all.s6;";
          all.add(new Conversion(from, NumberType.HALF, false, mode, code));
        }
      }
    }
    return all;
  }

  private static String kernel(NumberType from, List<Conversion> conversions) {
    return """
        kernel void from_%1$s(global ulong *out, global const ulong *in) {
          %1$s x = as_%1$s((%2$s)in[get_global_id(0)]);
          out += %3$s * get_global_id(0);
        %4$s}
        """
        .formatted(
            from,
            from.carrier(),
            conversions.size(),
            conversions.stream()
                .map(c -> "{ " + c.code() + " out++; }\n")
                .collect(Collectors.joining()));
  }

  private static LongBuffer run(Program program, NumberType from, List<Long> inputs, int each) {
    KernelLaunch launch =
        program
            .newLaunch()
            .kernel("from_" + from)
            .global(Integer.toString(inputs.size()))
            .argument("buffer ulong[" + inputs.size() * each + "] repeat 0")
            .argument(
                inputs.stream()
                    .map(Long::toUnsignedString)
                    .collect(Collectors.joining(" ", "buffer ulong[" + inputs.size() + "] ", "")))
            .build();
    byte[] bytes = program.run(launch).buffers().getFirst().bytes();
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
  }

  /** Values at and beside the ends of each type's range, its ties, and some random ones. */
  private static List<Long> inputs(NumberType type) {
    Set<Long> centres = new LinkedHashSet<>(List.of(0L, type.sign(), type.infinity()));
    List<BigDecimal> numbers = new ArrayList<>();
    for (int power :
        new int[] {
          -150, -149, -126, -25, -24, -14, -1, 0, 7, 8, 11, 15, 16, 24, 31, 32, 53, 63, 64, 128
        }) {
      // Times one, one and a half, and the ties of half and float above and below the power.
      for (double factor :
          new double[] {1, 1.5, 1 + 0x1p-11, 1 - 0x1p-12, 1 + 0x1p-24, 1 - 0x1p-25}) {
        numbers.add(new BigDecimal(Math.scalb(factor, power)));
      }
    }
    for (BigDecimal number : numbers) {
      long bits =
          type.isFloat() ? type.round(number, false, RoundingMode.HALF_EVEN) : number.longValue();
      centres.add(bits);
      centres.add(type.isFloat() ? bits | type.sign() : -bits);
    }
    Set<Long> inputs = new LinkedHashSet<>();
    for (long centre : centres) {
      Stream.of(-1, 0, 1).forEach(step -> inputs.add((centre + step) & type.mask()));
    }
    new Random(1).longs(32).forEach(bits -> inputs.add(bits & type.mask()));
    return List.copyOf(inputs);
  }
}
