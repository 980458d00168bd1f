package dev.lowtide.reference;

import dev.lowtide.ir.BufferFormat;
import dev.lowtide.ir.Flags;
import dev.lowtide.ir.Operation;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the intrinsics for cube maps, packed pixels and Direct3D 9's reciprocals mean. */
final class GraphicsIntrinsics {
  private GraphicsIntrinsics() {}

  /** Emits the result, or gives null if {@code name} is none of these. */
  static @Nullable Scalar translate(Assembler a, String name, List<Scalar> x) {
    return switch (name) {
      case "amdgcn.rcp.legacy" -> withoutInfinity(a, FloatFunction.RECIPROCAL, x.getFirst());
      case "amdgcn.rsq.legacy" -> withoutInfinity(a, FloatFunction.RECIPROCAL_SQRT, x.getFirst());
      case "amdgcn.cubeid", "amdgcn.cubesc", "amdgcn.cubetc", "amdgcn.cubema" -> cube(a, name, x);
      case "amdgcn.sad.u8", "amdgcn.msad.u8" ->
          a.integer(c -> distance(c, 0, 8, name.contains("msad")).add(c.unsigned(2)), 32, x);
      case "amdgcn.sad.hi.u8" ->
          a.integer(c -> distance(c, 0, 8, false).shiftLeft(16).add(c.unsigned(2)), 32, x);
      case "amdgcn.sad.u16" -> a.integer(c -> distance(c, 0, 16, false).add(c.unsigned(2)), 32, x);
      case "amdgcn.qsad.pk.u16.u8", "amdgcn.mqsad.pk.u16.u8" ->
          a.integer(c -> slidingDistances(c, name.contains("mqsad")), 64, x);
      case "amdgcn.log.clamp" -> {
        Scalar logarithm = a.real(FloatFunction.ROUGH_LOG2, Flags.NONE, x.getFirst());
        Scalar isLeast = a.classify(logarithm, a.constant(32, FloatClass.NEGATIVE_INFINITY.bit()));
        yield a.select(isLeast, a.constant(32, Float.floatToIntBits(-Float.MAX_VALUE)), logarithm);
      }
      case "amdgcn.lerp" -> a.integer(GraphicsIntrinsics::means, 32, x);
      case "amdgcn.cvt.pk.u8" -> {
        Scalar level =
            a.toInteger(a.real(FloatFunction.ROUND_EVEN, Flags.NONE, x.getFirst()), 8, false, true);
        yield a.integer(GraphicsIntrinsics::withByte, 32, List.of(level, x.get(1), x.get(2)));
      }
      default -> null;
    };
  }

  /** The nearest integer of 16 bits. */
  static Scalar toShort(Assembler a, Scalar value, boolean signed) {
    return a.integer(
        c ->
            BigInteger.valueOf(
                Math.clamp(
                    c.operand(0, signed).longValue(),
                    signed ? -0x8000 : 0,
                    signed ? 0x7fff : 0xffff)),
        16,
        List.of(value));
  }

  /** A float from 0 or -1 to 1, as a normalized integer of 16 bits. */
  static Scalar toLevel(Assembler a, Scalar value, boolean signed) {
    a.requireSi();
    var numbers = signed ? BufferFormat.Numbers.SNORM : BufferFormat.Numbers.UNORM;
    return a.integer(
        c -> BigInteger.valueOf(FormattedAccess.narrowed(numbers, c.unsigned(0).longValue(), 16)),
        16,
        List.of(value));
  }

  private static Scalar withoutInfinity(Assembler a, FloatFunction function, Scalar operand) {
    Scalar result = a.real(function, Flags.NONE, operand);
    // These instructions take a denormal for zero, and only zero makes them infinite.
    Scalar isZero =
        a.compare(
            Operation.IntPredicate.EQ,
            a.binary(Operation.IntOpcode.AND, operand, a.constant(32, 0x7f800000)),
            a.constant(32, 0));
    return a.select(
        isZero, a.real(FloatFunction.COPY_SIGN, Flags.NONE, a.constant(32, 0), operand), result);
  }

  /** The faces are +x, -x, +y, -y, +z and -z. Of equal axes, the later one is the major one. */
  private static Scalar cube(Assembler a, String name, List<Scalar> axes) {
    List<Scalar> sizes =
        axes.stream().map(axis -> a.real(FloatFunction.ABSOLUTE, Flags.NONE, axis)).toList();
    Scalar result = onAxis(a, name, axes, 0);
    for (int major = 1; major < axes.size(); major++) {
      Scalar wins = a.constant(1, 1);
      for (Scalar rival : sizes.subList(0, major)) {
        wins =
            a.binary(
                Operation.IntOpcode.AND,
                wins,
                a.compareReals(Operation.FloatPredicate.OGE, Flags.NONE, sizes.get(major), rival));
      }
      result = a.select(wins, onAxis(a, name, axes, major), result);
    }
    return a.real(FloatFunction.CONVERT, Flags.NONE, result);
  }

  private static Scalar onAxis(Assembler a, String name, List<Scalar> axes, int major) {
    Scalar isBack =
        a.compareReals(
            Operation.FloatPredicate.OLT, Flags.NONE, axes.get(major), a.constant(32, 0));
    return a.select(isBack, onFace(a, name, axes, 2 * major + 1), onFace(a, name, axes, 2 * major));
  }

  private static Scalar onFace(Assembler a, String name, List<Scalar> axes, int face) {
    // OpenGL's table of cube map coordinates, with the axes counted from 1.
    int[] s = {-3, 3, 1, 1, 1, -1};
    int[] t = {-2, -2, 3, -3, -2, -2};
    return switch (name) {
      case "amdgcn.cubeid" -> a.constant(32, Float.floatToIntBits(face));
      case "amdgcn.cubema" ->
          a.real(FloatFunction.ADD, Flags.NONE, axes.get(face / 2), axes.get(face / 2));
      default -> {
        int axis = (name.equals("amdgcn.cubesc") ? s : t)[face];
        yield axis > 0
            ? axes.get(axis - 1)
            : a.real(FloatFunction.NEGATE, Flags.NONE, axes.get(-axis - 1));
      }
    };
  }

  /**
   * The sum of the differences of two operands' fields, but for those that a zero in the second
   * masks. The first may have some low bits skipped.
   */
  private static BigInteger distance(Calculation c, int skipped, int width, boolean masks) {
    long sum = 0;
    for (int at = 0; at < 32; at += width) {
      long reference = field(c, 1, at, width);
      sum += masks && reference == 0 ? 0 : Math.abs(field(c, 0, skipped + at, width) - reference);
    }
    return BigInteger.valueOf(sum);
  }

  /** Four sums of 16 bits, each for a window of the first operand that starts one byte later. */
  private static BigInteger slidingDistances(Calculation c, boolean masks) {
    long sums = 0;
    for (int window = 3; window >= 0; window--) {
      long sum = distance(c, 8 * window, 8, masks).longValue() + field(c, 2, 16 * window, 16);
      sums = sums << 16 | (sum & 0xffff);
    }
    return BigInteger.valueOf(sums);
  }

  /** The mean of each pair of bytes, rounded up where the third operand's byte is odd. */
  private static BigInteger means(Calculation c) {
    long result = 0;
    for (int at = 0; at < 32; at += 8) {
      result |= ((field(c, 0, at, 8) + field(c, 1, at, 8) + field(c, 2, at, 1)) / 2) << at;
    }
    return BigInteger.valueOf(result);
  }

  private static BigInteger withByte(Calculation c) {
    int at = 8 * (int) field(c, 1, 0, 2);
    return c.unsigned(2).andNot(Bits.ones(8).shiftLeft(at)).or(c.unsigned(0).shiftLeft(at));
  }

  private static long field(Calculation c, int operand, int first, int width) {
    return c.unsigned(operand).longValue() >> first & Bits.mask(width);
  }
}
