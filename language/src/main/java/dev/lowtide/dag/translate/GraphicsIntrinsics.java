package dev.lowtide.dag.translate;

import dev.lowtide.backend.amdgpu.Estimate;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.SaturatingConvertNodeGen;
import dev.lowtide.dag.nodes.floating.Rounding;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The intrinsics for cube maps, packed pixels and Direct3D 9's reciprocals. They are built from
 * plain nodes, so both targets have them.
 */
final class GraphicsIntrinsics {
  private GraphicsIntrinsics() {}

  /** The call's value, or null if it is none of these. */
  static @Nullable Value translate(Builder b, IntrinsicCall call) {
    return switch (call.name()) {
      case "amdgcn.rcp.legacy" -> zeroIfInfinite(b, Estimate.RECIPROCAL.of(b, call.x()));
      case "amdgcn.rsq.legacy" -> zeroIfInfinite(b, Estimate.RECIPROCAL_ROOT.of(b, call.x()));
      case "amdgcn.cubeid" ->
          byMajorAxis(b, call, face(b, call.x(), 0), face(b, call.y(), 2), face(b, call.z(), 4));
      case "amdgcn.cubesc" ->
          byMajorAxis(
              b,
              call,
              flipped(b, b.floatNegate(call.z()), call.x()),
              call.x(),
              flipped(b, call.x(), call.z()));
      case "amdgcn.cubetc" ->
          byMajorAxis(
              b,
              call,
              b.floatNegate(call.y()),
              flipped(b, call.z(), call.y()),
              b.floatNegate(call.y()));
      case "amdgcn.cubema" ->
          b.floatMultiply(byMajorAxis(b, call, call.x(), call.y(), call.z()), 2);
      case "amdgcn.sad.u8" -> b.add(differences(b, call.x(), call.y(), 8, false), call.z());
      case "amdgcn.msad.u8" -> b.add(differences(b, call.x(), call.y(), 8, true), call.z());
      case "amdgcn.sad.hi.u8" ->
          b.add(b.shiftLeft(differences(b, call.x(), call.y(), 8, false), 16), call.z());
      case "amdgcn.sad.u16" -> b.add(differences(b, call.x(), call.y(), 16, false), call.z());
      case "amdgcn.qsad.pk.u16.u8" -> slidingDifferences(b, call, false);
      case "amdgcn.mqsad.pk.u16.u8" -> slidingDifferences(b, call, true);
      case "amdgcn.log.clamp" -> {
        Value logarithm = Estimate.LOG2.of(b, call.x());
        yield b.select(
            b.compareFloat(Condition.FOEQ, logarithm, Double.NEGATIVE_INFINITY),
            b.floatConstant(call.type(), -Float.MAX_VALUE),
            logarithm);
      }
      case "amdgcn.lerp" -> byteMeans(b, call.x(), call.y(), call.z());
      case "amdgcn.cvt.pk.u16" -> packed(b, call, x -> b.minMax(Condition.ULT, x, b.i32(0xffff)));
      case "amdgcn.cvt.pk.i16" ->
          packed(
              b,
              call,
              x ->
                  b.minMax(
                      Condition.SGT,
                      b.minMax(Condition.SLT, x, b.i32(Short.MAX_VALUE)),
                      b.i32(Short.MIN_VALUE)));
      case "amdgcn.cvt.pk.u8" -> insertLevel(b, call.x(), call.y(), call.z());
      default -> null;
    };
  }

  private static Value zeroIfInfinite(Builder b, Value x) {
    Value isInfinite = b.compareFloat(Condition.FOEQ, b.floatAbsolute(x), Double.POSITIVE_INFINITY);
    return b.select(isInfinite, b.copySign(b.floatConstant(x.type(), 0), x), x);
  }

  private static Value byMajorAxis(Builder b, IntrinsicCall call, Value ifX, Value ifY, Value ifZ) {
    BinaryOperator<Value> reaches =
        (p, q) -> b.compare(Condition.FOGE, b.floatAbsolute(p), b.floatAbsolute(q));
    Value isZ = b.and(reaches.apply(call.z(), call.x()), reaches.apply(call.z(), call.y()));
    return b.select(isZ, ifZ, b.select(reaches.apply(call.y(), call.x()), ifY, ifX));
  }

  private static Value face(Builder b, Value axis, int front) {
    return b.select(
        b.compareFloat(Condition.FOLT, axis, 0),
        b.floatConstant(axis.type(), front + 1),
        b.floatConstant(axis.type(), front));
  }

  /** A coordinate runs the other way on the face at the negative end of an axis. */
  private static Value flipped(Builder b, Value coordinate, Value axis) {
    return b.select(b.compareFloat(Condition.FOLT, axis, 0), b.floatNegate(coordinate), coordinate);
  }

  private static Value slidingDifferences(Builder b, IntrinsicCall call, boolean skipsZeros) {
    ValueType word = ValueType.integer(16);
    Value sums =
        b.vector(
            4,
            lane -> {
              Value window = b.low(b.shiftRight(call.x(), 8 * lane));
              return b.truncate(differences(b, window, call.y(), 8, skipsZeros), word);
            });
    return b.bitcast(b.add(sums, b.bitcast(call.z(), sums.type())), call.type());
  }

  private static Value differences(
      Builder b, Value left, Value right, int width, boolean skipsZeros) {
    Value sum = b.i32(0);
    for (int shift = 0; shift < Integer.SIZE; shift += width) {
      Value x = b.and(b.shiftRight(left, shift), KnownBits.low(width));
      Value y = b.and(b.shiftRight(right, shift), KnownBits.low(width));
      Value difference = b.subtract(b.minMax(Condition.UGT, x, y), b.minMax(Condition.ULT, x, y));
      sum =
          b.add(
              sum,
              skipsZeros ? b.select(b.compare(Condition.EQ, y, 0), y, difference) : difference);
    }
    return sum;
  }

  /** (x + y + r) / 2 = (x & y) + (x ^ y) / 2 + (x ^ y) & r, and no byte of that carries. */
  private static Value byteMeans(Builder b, Value x, Value y, Value rounding) {
    Value unlike = b.xor(x, y);
    Value down = b.add(b.and(x, y), b.and(b.shiftRight(unlike, 1), 0x7f7f7f7f));
    return b.add(down, b.and(b.and(unlike, rounding), 0x01010101));
  }

  private static Value packed(Builder b, IntrinsicCall call, UnaryOperator<Value> clamp) {
    return b.vector(2, lane -> b.truncate(clamp.apply(call.operand(lane)), call.type().element()));
  }

  private static Value insertLevel(Builder b, Value level, Value position, Value pixel) {
    Value narrow =
        b.make(
            SaturatingConvertNodeGen.create(false),
            ValueType.integer(8),
            b.round(Rounding.NEAREST_EVEN, level));
    Value shift = b.shiftLeft(b.and(position, 3), 3);
    return b.or(
        b.and(pixel, b.not(b.shiftLeft(b.i32(0xff), shift))),
        b.shiftLeft(b.zeroExtend(narrow, ValueType.I32), shift));
  }
}
