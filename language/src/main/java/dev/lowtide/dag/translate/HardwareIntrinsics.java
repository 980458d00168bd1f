package dev.lowtide.dag.translate;

import dev.lowtide.backend.amdgpu.DivisionStepNode;
import dev.lowtide.backend.amdgpu.Estimate;
import dev.lowtide.backend.amdgpu.FieldExtractNode;
import dev.lowtide.backend.amdgpu.PiSegmentNode;
import dev.lowtide.backend.amdgpu.UnfusedMultiplyAddNodeGen;
import dev.lowtide.base.Gpu;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.dag.nodes.floating.FloatClassNodeGen;
import dev.lowtide.dag.nodes.floating.FloatDivideNodeGen;
import dev.lowtide.dag.nodes.floating.FloatMinMaxNodeGen;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.floating.Rounding;
import dev.lowtide.dag.nodes.integer.LeadingZerosNodeGen;
import dev.lowtide.dag.nodes.integer.PopulationCountNodeGen;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The intrinsics of {@code llvm.amdgcn} and {@code llvm.r600} that name an arithmetic instruction.
 */
final class HardwareIntrinsics {
  private static final int WAVE_LANES = 64;
  private static final int FLOAT_CLASSES = 10;

  private HardwareIntrinsics() {}

  /** The call's value, or null if it is none of these. */
  static @Nullable Value translate(Builder b, IntrinsicCall call) {
    return switch (call.name()) {
      case "amdgcn.rcp" -> Estimate.RECIPROCAL.of(b, call.x());
      case "amdgcn.rsq", "r600.recipsqrt.ieee" -> Estimate.RECIPROCAL_ROOT.of(b, call.x());
      case "amdgcn.sqrt" -> Estimate.SQUARE_ROOT.of(b, call.x());
      case "amdgcn.exp2" -> Estimate.EXP2.of(b, call.x());
      case "amdgcn.log" -> Estimate.LOG2.of(b, call.x());
      case "amdgcn.sin" -> Estimate.SINE.of(b, withinTurn(b, call.x()));
      case "amdgcn.cos" -> Estimate.COSINE.of(b, withinTurn(b, call.x()));
      case "amdgcn.ldexp" -> b.scale(call.x(), call.y());
      case "amdgcn.frexp.mant" -> FloatPartNode.fraction(b, call.x());
      case "amdgcn.frexp.exp" -> b.signExtend(FloatPartNode.exponent(b, call.x()), call.type());
      case "amdgcn.class" -> classify(b, call.x(), call.y());
      case "amdgcn.rsq.clamp", "r600.recipsqrt.clamped" ->
          clampToFinite(b, Estimate.RECIPROCAL_ROOT.of(b, call.x()));
      case "amdgcn.fract" -> fraction(b, call.x());
      case "amdgcn.div.fixup" -> fixUp(b, call.x(), call.y(), call.z());
      case "amdgcn.div.fmas" -> onSi(b, call, new DivisionStepNode(DivisionStepNode.Kind.FINISH));
      case "amdgcn.trig.preop" -> onSi(b, call, new PiSegmentNode());
      case "amdgcn.fmed3" -> median(b, call.x(), call.y(), call.z());
      case "amdgcn.fmad.ftz" -> ofDwords(b, UnfusedMultiplyAddNodeGen.create(), call);
      case "amdgcn.fmul.legacy" ->
          b.select(
              b.or(
                  b.compareFloat(Condition.FOEQ, call.x(), 0),
                  b.compareFloat(Condition.FOEQ, call.y(), 0)),
              b.floatConstant(call.type(), 0),
              b.floatMultiply(call.x(), call.y()));
      case "amdgcn.fdiv.fast" -> b.apply(FloatDivideNodeGen.create(2.5f), call.x(), call.y());
      case "amdgcn.mulhi.u24" -> b.high(multiply24(b, Extension.ZERO, call, ValueType.I64));
      case "amdgcn.mulhi.i24" -> b.high(multiply24(b, Extension.SIGN, call, ValueType.I64));
      case "amdgcn.alignbyte" -> b.funnelRight(call.x(), call.y(), b.shiftLeft(call.z(), 3));
      case "amdgcn.sffbh" -> firstUnlikeSign(b, call.x());
      case "amdgcn.wavefrontsize" -> b.i32(WAVE_LANES);
      case "amdgcn.mbcnt.lo" -> b.add(countBelowLane(b, call, false), call.y());
      case "amdgcn.mbcnt.hi" -> b.add(countBelowLane(b, call, true), call.y());
      case "amdgcn.mul.u24" -> multiply24(b, Extension.ZERO, call, call.type());
      case "amdgcn.mul.i24" -> multiply24(b, Extension.SIGN, call, call.type());
      case "amdgcn.ubfe" -> ofDwords(b, new FieldExtractNode(false), call);
      case "amdgcn.sbfe" -> ofDwords(b, new FieldExtractNode(true), call);
      case "amdgcn.alignbit" -> b.funnelRight(call.x(), call.y(), call.z());
      default -> null;
    };
  }

  private static Value onSi(Builder b, IntrinsicCall call, DagNode blank) {
    ShaderTranslator.requireGpu(call, Gpu.SI);
    return b.apply(
        blank,
        call.instruction().operands().stream()
            .map(call.translation()::value)
            .toArray(Value[]::new));
  }

  /** An instruction with three operands that exists for 32 bits only. */
  private static @Nullable Value ofDwords(Builder b, DagNode blank, IntrinsicCall call) {
    return call.x().bits() == 32 ? b.apply(blank, call.x(), call.y(), call.z()) : null;
  }

  /** The same angle, from -1/2 to 1/2 turn, which is all that R600 takes. */
  static Value withinTurn(Builder b, Value turns) {
    return b.floatSubtract(turns, b.round(Rounding.NEAREST_EVEN, turns));
  }

  private static Value classify(Builder b, Value x, Value mask) {
    if (mask.isConstant()) {
      return b.make(
          FloatClassNodeGen.create((int) (mask.longValue() & KnownBits.low(FLOAT_CLASSES))),
          ValueType.I1,
          x);
    }
    Value own = b.i32(1);
    for (int kind = 1; kind < FLOAT_CLASSES; kind++) {
      own = b.select(classify(b, x, b.i32(1L << kind)), b.i32(1L << kind), own);
    }
    return b.compare(Condition.NE, b.and(mask, own), 0);
  }

  private static Value clampToFinite(Builder b, Value x) {
    Value isInfinite = b.compareFloat(Condition.FOEQ, b.floatAbsolute(x), Double.POSITIVE_INFINITY);
    return b.select(
        isInfinite, b.copySign(b.constant(x.type(), Floats.infinity(x.bits()) - 1), x), x);
  }

  /**
   * The difference rounds up to 1 for a small negative number, and the instruction never gives
   * that.
   */
  private static Value fraction(Builder b, Value x) {
    Value difference = b.floatSubtract(x, b.round(Rounding.DOWN, x));
    return b.select(
        b.compareFloat(Condition.FOEQ, difference, 1),
        b.constant(x.type(), Floats.encode(1, x.bits()) - 1),
        difference);
  }

  /** The quotient of n / d, but for zeros, infinities, NaNs and underflow. */
  private static Value fixUp(Builder b, Value quotient, Value d, Value n) {
    ValueType word = d.type().withElement(ValueType.integer(d.bits()));
    long infinity = Floats.infinity(d.bits());
    int fraction = Long.numberOfTrailingZeros(infinity);
    UnaryOperator<Value> size = x -> b.bitcast(b.floatAbsolute(x), word);
    Value below = size.apply(d);
    Value above = size.apply(n);
    Value gap = b.subtract(b.shiftRight(above, fraction), b.shiftRight(below, fraction));
    long leastGap = -(Floats.encode(1, d.bits()) >> fraction) - fraction;
    Value vanishes =
        b.or(b.compare(Condition.EQ, above, 0), b.compare(Condition.EQ, below, infinity));
    Value explodes =
        b.or(b.compare(Condition.EQ, below, 0), b.compare(Condition.EQ, above, infinity));
    Value result = b.minMax(Condition.ULT, size.apply(quotient), b.constant(word, infinity));
    result =
        b.select(
            b.or(vanishes, b.compare(Condition.SLT, gap, leastGap)), b.constant(word, 0), result);
    result = b.select(explodes, b.constant(word, infinity), result);
    Value sign = b.bitcast(b.xor(b.bitcast(d, word), b.bitcast(n, word)), d.type());
    return b.select(
        b.or(b.and(vanishes, explodes), b.compare(Condition.FUNO, d, n)),
        b.floatConstant(d.type(), Double.NaN),
        b.copySign(b.bitcast(result, d.type()), sign));
  }

  /** With a NaN among them, the instruction gives the least of the others. */
  private static Value median(Builder b, Value x, Value y, Value z) {
    BinaryOperator<Value> least = (p, q) -> b.apply(FloatMinMaxNodeGen.create(false), p, q);
    BinaryOperator<Value> greatest = (p, q) -> b.apply(FloatMinMaxNodeGen.create(true), p, q);
    Value hasNan = b.or(b.compare(Condition.FUNO, x, y), b.compare(Condition.FUNO, z, z));
    return b.select(
        hasNan,
        least.apply(least.apply(x, y), z),
        greatest.apply(least.apply(x, y), least.apply(greatest.apply(x, y), z)));
  }

  private static Value firstUnlikeSign(Builder b, Value x) {
    Value unlike = b.xor(x, b.signMask(x));
    return b.select(
        b.compare(Condition.EQ, unlike, 0),
        b.constant(x.type(), -1),
        b.apply(LeadingZerosNodeGen.create(), unlike));
  }

  /**
   * Counts the bits of half a lane mask that stand for lanes before this one. Waves fill in the
   * order of the ids.
   */
  private static Value countBelowLane(Builder b, IntrinsicCall call, boolean high) {
    Value mask = call.x();
    boolean inShader = call.translation().placement().shader() != null;
    if (inShader && b.target().gpu() != Gpu.SI) {
      throw call.translation().unsupported(call.call().callee() + " in a shader");
    }
    Value index = inShader ? b.launchValue(LaunchValue.LOCAL_ID_X, ValueType.I32) : b.i32(0);
    for (int dimension = 2; dimension >= 0 && !inShader; dimension--) {
      Value size = b.launchValue(LaunchValue.LOCAL_SIZE_X.in(dimension), ValueType.I32);
      index =
          b.add(
              b.multiply(index, size),
              b.launchValue(LaunchValue.LOCAL_ID_X.in(dimension), ValueType.I32));
    }
    Value below = b.not(b.shiftLeft(b.constant(ValueType.I64, -1), b.and(index, WAVE_LANES - 1)));
    return b.apply(
        PopulationCountNodeGen.create(), b.and(mask, high ? b.high(below) : b.low(below)));
  }

  private static Value multiply24(
      Builder b, Extension extension, IntrinsicCall call, ValueType type) {
    UnaryOperator<Value> low24 = x -> b.resize(extension, b.extendLow(extension, x, 24), type);
    return b.multiply(low24.apply(call.x()), low24.apply(call.y()));
  }
}
