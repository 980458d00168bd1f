package dev.lowtide.dag.translate;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.integer.AbsoluteNodeGen;
import dev.lowtide.dag.nodes.integer.Arithmetic;
import dev.lowtide.dag.nodes.integer.FixedMultiplyNodeGen;
import dev.lowtide.dag.nodes.integer.LeadingZerosNodeGen;
import dev.lowtide.dag.nodes.integer.PopulationCountNodeGen;
import dev.lowtide.dag.nodes.integer.ReverseNodeGen;
import dev.lowtide.dag.nodes.integer.SaturateNodeGen;
import dev.lowtide.dag.nodes.integer.TrailingZerosNodeGen;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** LLVM's intrinsics on integers. */
final class IntegerIntrinsics {
  private IntegerIntrinsics() {}

  /** The call's value, or null if it is none of these. */
  static @Nullable Value translate(Builder b, IntrinsicCall call) {
    boolean signed = call.name().startsWith("s");
    return switch (call.name()) {
      case "abs" -> b.apply(AbsoluteNodeGen.create(), call.x());
      case "smin" -> b.minMax(Condition.SLT, call.x(), call.y());
      case "smax" -> b.minMax(Condition.SGT, call.x(), call.y());
      case "umin" -> b.minMax(Condition.ULT, call.x(), call.y());
      case "umax" -> b.minMax(Condition.UGT, call.x(), call.y());
      case "scmp", "ucmp" -> threeWay(b, signed ? Condition.SLT : Condition.ULT, call);
      case "ctlz" -> b.apply(LeadingZerosNodeGen.create(), call.x());
      case "cttz" -> b.apply(TrailingZerosNodeGen.create(), call.x());
      case "clmul" -> carrylessProduct(b, call.x(), call.y());
      case "ctpop" -> b.apply(PopulationCountNodeGen.create(), call.x());
      case "bitreverse" -> b.apply(ReverseNodeGen.create(1), call.x());
      case "bswap" -> b.apply(ReverseNodeGen.create(8), call.x());
      case "fshl" -> b.funnelLeft(call.x(), call.y(), funnelAmount(b, call.z()));
      case "fshr" -> b.funnelRight(call.x(), call.y(), funnelAmount(b, call.z()));
      case "sadd.sat", "uadd.sat" ->
          b.apply(SaturateNodeGen.create(Arithmetic.ADD, signed), call.x(), call.y());
      case "ssub.sat", "usub.sat" ->
          b.apply(SaturateNodeGen.create(Arithmetic.SUBTRACT, signed), call.x(), call.y());
      case "sshl.sat", "ushl.sat" ->
          b.apply(SaturateNodeGen.create(Arithmetic.SHIFT_LEFT, signed), call.x(), call.y());
      case "smul.fix", "umul.fix", "smul.fix.sat", "umul.fix.sat" ->
          b.apply(
              FixedMultiplyNodeGen.create(signed, call.name().endsWith(".sat"), call.immediate(2)),
              call.x(),
              call.y());
      case "vector.reduce.add" -> reduce(b, call.x(), b::add);
      case "vector.reduce.mul" -> reduce(b, call.x(), b::multiply);
      case "vector.reduce.and" -> reduce(b, call.x(), b::and);
      case "vector.reduce.or" -> reduce(b, call.x(), b::or);
      case "vector.reduce.xor" -> reduce(b, call.x(), b::xor);
      case "vector.reduce.smin" -> reduce(b, call.x(), (x, y) -> b.minMax(Condition.SLT, x, y));
      case "vector.reduce.smax" -> reduce(b, call.x(), (x, y) -> b.minMax(Condition.SGT, x, y));
      case "vector.reduce.umin" -> reduce(b, call.x(), (x, y) -> b.minMax(Condition.ULT, x, y));
      case "vector.reduce.umax" -> reduce(b, call.x(), (x, y) -> b.minMax(Condition.UGT, x, y));
      default -> null;
    };
  }

  /** The exclusive or of x shifted by each bit that is set in y. */
  private static Value carrylessProduct(Builder b, Value x, Value y) {
    int top = x.bits() - 1;
    return IntStream.rangeClosed(0, top)
        .mapToObj(bit -> b.and(b.shiftLeft(x, bit), b.signMask(b.shiftLeft(y, top - bit))))
        .reduce(b::xor)
        .orElseThrow();
  }

  static Stream<Value> elements(Builder b, Value vector) {
    return IntStream.range(0, vector.type().lanes()).mapToObj(lane -> b.element(vector, lane));
  }

  /** Combines the elements from the first to the last. */
  static Value reduce(Builder b, Value vector, BinaryOperator<Value> operation) {
    return elements(b, vector).reduce(operation).orElseThrow();
  }

  private static Value threeWay(Builder b, Condition less, IntrinsicCall call) {
    Value above = b.zeroExtend(b.compare(less.swapped(), call.x(), call.y()), call.type());
    return b.select(b.compare(less, call.x(), call.y()), b.constant(call.type(), -1), above);
  }

  /** Cutting an amount to 32 bits keeps it modulo the width only if that is a power of two. */
  private static Value funnelAmount(Builder b, Value amount) {
    boolean cutsSafely = amount.bits() <= 32 || Integer.bitCount(amount.bits()) == 1;
    return InstructionTranslator.count(
        b,
        cutsSafely ? amount : b.remainder(false, amount, b.constant(amount.type(), amount.bits())));
  }
}
