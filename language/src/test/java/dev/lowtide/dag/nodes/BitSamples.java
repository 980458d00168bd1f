package dev.lowtide.dag.nodes;

import dev.lowtide.backend.amdgpu.FieldExtractNode;
import dev.lowtide.backend.amdgpu.FieldInsertNode;
import dev.lowtide.backend.amdgpu.FindBitNodeGen;
import dev.lowtide.backend.amdgpu.ModularShiftNode;
import dev.lowtide.backend.amdgpu.ModularShiftNodeGen;
import dev.lowtide.backend.amdgpu.Multiply24NodeGen;
import dev.lowtide.backend.r600.lower.ConditionalNode;
import dev.lowtide.backend.r600.lower.SetNodeGen;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.convert.BitcastNode;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.dag.nodes.convert.FloatToHalfNodeGen;
import dev.lowtide.dag.nodes.convert.HalfNodeGen;
import dev.lowtide.dag.nodes.convert.HalfToFloatNodeGen;
import dev.lowtide.dag.nodes.integer.LeadingZerosNodeGen;
import dev.lowtide.dag.nodes.integer.PopulationCountNodeGen;
import dev.lowtide.dag.nodes.integer.TrailingZerosNodeGen;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import dev.lowtide.dag.nodes.vector.InsertElementNode;
import dev.lowtide.dag.nodes.vector.ShuffleNode;
import dev.lowtide.dag.nodes.vector.SplatNode;
import java.util.List;
import java.util.Random;

/**
 * Small graphs for {@link BitAnalysesTest}: each operation, on operands of which something is
 * known.
 */
final class BitSamples {
  /** Builds an operation on two values of one type. */
  interface Operation {
    Value of(Builder b, Value x, Value y);
  }

  /** For integers of an even width, and for vectors of them. */
  static final List<Operation> LANEWISE =
      List.of(
          Builder::add,
          Builder::subtract,
          Builder::multiply,
          Builder::and,
          Builder::or,
          Builder::xor,
          (b, x, y) -> b.multiplyHigh(false, x, y),
          (b, x, y) -> b.multiplyHigh(true, x, y),
          (b, x, y) -> b.divide(false, x, y),
          (b, x, y) -> b.remainder(false, x, y),
          (b, x, y) -> b.remainder(true, x, y),
          (b, x, y) -> b.minMax(Condition.SLT, x, y),
          (b, x, y) -> b.minMax(Condition.SGT, x, y),
          (b, x, y) -> b.minMax(Condition.ULT, x, y),
          (b, x, y) -> b.minMax(Condition.UGT, x, y),
          (b, x, _) -> b.shiftLeft(x, 1),
          (b, x, _) -> b.shiftRight(x, 3),
          (b, x, _) -> b.shiftRightArithmetic(x, 2),
          (b, x, y) -> b.shiftLeft(x, amount(b, y)),
          (b, x, y) -> b.shiftRight(x, amount(b, y)),
          (b, x, y) -> b.shiftRightArithmetic(x, amount(b, y)),
          (b, x, y) -> b.funnelRight(x, y, b.constant(shaped(x, 32), 1)),
          (b, x, y) -> b.funnelLeft(x, y, b.constant(shaped(x, 32), 3)),
          (b, x, y) -> b.funnelLeft(x, x, b.zeroExtend(y, shaped(x, 32))),
          (b, x, _) -> b.zeroExtend(x, shaped(x, 64)),
          (b, x, _) -> b.signExtend(x, shaped(x, 64)),
          (b, x, _) -> b.anyExtend(x, shaped(x, 64)),
          (b, x, _) -> b.truncate(x, shaped(x, 3)),
          (b, x, _) -> b.extendLow(Extension.SIGN, x, 2),
          (b, x, y) -> b.select(b.truncate(y, shaped(x, 1)), x, y),
          (b, x, _) -> b.compare(Condition.SLT, x, 0),
          (b, x, _) -> b.compare(Condition.SGT, x, -1),
          (b, x, _) -> b.compare(Condition.SGT, x, 0),
          (b, x, _) -> b.apply(FreezeNodeGen.create(), x),
          (b, x, _) -> b.apply(LeadingZerosNodeGen.create(), x),
          (b, x, _) -> b.apply(TrailingZerosNodeGen.create(), x),
          (b, x, _) -> b.apply(PopulationCountNodeGen.create(), x));

  static final List<Operation> ON_SCALARS =
      List.of(
          Builder::pair,
          (b, x, _) -> b.make(HalfNodeGen.create(false), x.type().half(), x),
          (b, x, _) -> b.make(HalfNodeGen.create(true), x.type().half(), x),
          (b, x, _) -> b.pair(x, b.signMask(x)),
          (b, x, _) -> b.constant(x.type(), -3),
          (b, x, y) -> b.selectIf(Condition.ULT, x, y, y, x),
          (b, x, y) -> b.vector(List.of(x, y, b.undefined(x.type()))),
          (b, x, _) -> b.make(new SplatNode(), x.type().times(2), x),
          (b, x, _) -> cast(b, x, x.type().half().times(2)));

  /** For vectors of four elements. */
  static final List<Operation> ON_VECTORS =
      List.of(
          Builder::concatenate,
          (b, x, _) -> b.subvector(x, 1, 2),
          (b, x, y) -> b.withSubvector(x, 1, b.subvector(y, 2, 2)),
          (b, x, y) -> b.make(new ShuffleNode(List.of(0, 5, -1, 3)), x.type(), x, y),
          (b, x, y) -> b.make(new ShuffleNode(List.of(7, 2, 2)), x.type().times(3), x, y),
          (b, x, _) -> b.make(new ExtractElementNode(), x.type().element(), x, b.i32(2)),
          (b, x, y) -> b.make(new ExtractElementNode(), x.type().element(), x, index(b, y)),
          (b, x, y) -> b.apply(new InsertElementNode(), x, b.element(y, 0), b.i32(2)),
          (b, x, y) -> b.apply(new InsertElementNode(), x, b.element(y, 0), index(b, y)),
          (b, x, _) -> cast(b, x, ValueType.integer(2 * x.bits()).times(2)),
          (b, x, _) -> cast(b, x, x.type().half().times(8)),
          (b, x, _) -> cast(b, b.subvector(x, 0, 2), ValueType.integer(2 * x.bits())),
          (b, x, _) -> cast(b, b.subvector(x, 0, 3), ValueType.integer(3 * x.bits() / 2).times(2)),
          (b, x, _) -> b.signExtend(b.subvector(x, 0, 2), ValueType.I64.times(2)));

  /** Floats, and the nodes of the targets. */
  static final List<Operation> ON_DWORDS =
      List.of(
          (b, x, _) -> real(b, x),
          (b, x, _) -> b.floatNegate(real(b, x)),
          (b, x, _) -> b.floatAbsolute(real(b, x)),
          (b, x, y) -> b.copySign(real(b, x), real(b, y)),
          (b, x, _) -> b.make(FloatToHalfNodeGen.create(), ValueType.I32, real(b, x)),
          (b, x, _) -> b.make(HalfToFloatNodeGen.create(), ValueType.F32, x),
          (b, x, y) -> b.apply(Multiply24NodeGen.create(false), x, y),
          (b, x, y) -> b.apply(Multiply24NodeGen.create(true), x, y),
          (b, x, y) -> b.apply(new FieldExtractNode(false), x, b.i32(7), y),
          (b, x, y) -> b.apply(new FieldExtractNode(true), x, b.i32(27), y),
          (b, x, y) -> b.apply(new FieldExtractNode(false), x, y, b.i32(9)),
          (b, x, y) -> b.apply(new FieldExtractNode(true), x, y, b.i32(9)),
          (b, x, _) -> b.apply(new FieldExtractNode(true), x, b.i32(0), b.i32(8)),
          (b, x, y) -> b.apply(new FieldInsertNode(), x, y, b.i32(0x0ff0)),
          (b, x, y) -> b.apply(new FieldInsertNode(), b.i32(0x0ff0), x, y),
          (b, x, _) -> b.apply(FindBitNodeGen.create(true), x),
          (b, x, _) -> b.apply(FindBitNodeGen.create(false), x),
          (b, x, y) -> b.apply(ModularShiftNodeGen.create(ModularShiftNode.Direction.LEFT), x, y),
          (b, x, y) -> b.apply(ModularShiftNodeGen.create(ModularShiftNode.Direction.RIGHT), x, y),
          (b, x, y) ->
              b.apply(
                  ModularShiftNodeGen.create(ModularShiftNode.Direction.RIGHT_ARITHMETIC), x, y),
          (b, x, y) -> b.apply(SetNodeGen.create(Condition.SGT), x, y),
          (b, x, y) -> b.apply(SetNodeGen.create(Condition.FOGT), real(b, x), real(b, y)),
          (b, x, y) -> b.apply(new ConditionalNode(Condition.SGE), y, x, y));

  private BitSamples() {}

  private static ValueType shaped(Value like, int bits) {
    return like.type().withElement(ValueType.integer(bits));
  }

  private static Value amount(Builder b, Value y) {
    Value amount = b.zeroExtend(y, shaped(y, 32));
    return y.uniformConstant() != null
        ? b.constant(amount.type(), y.uniformConstant().longValue() % y.bits())
        : b.and(amount, y.bits() - 1);
  }

  private static Value index(Builder b, Value vector) {
    return b.and(b.zeroExtend(b.element(vector, 1), ValueType.I32), 3);
  }

  private static Value cast(Builder b, Value x, ValueType type) {
    return b.make(new BitcastNode(), type, x);
  }

  private static Value real(Builder b, Value x) {
    return cast(b, x, ValueType.F32);
  }

  /** A quarter of the bits are set. */
  static long sparse(Random random) {
    long half = random.nextLong();
    return half & random.nextLong();
  }

  /**
   * A scalar or a vector that depends on an unknown scalar. Each element is known in its own way.
   */
  static Value partlyKnown(Builder b, Value unknown, ValueType type, Random random) {
    if (type.isVector()) {
      return random.nextInt(6) == 0
          ? b.constant(type, random.nextLong())
          : b.vector(
              type.lanes(),
              lane ->
                  switch (random.nextInt(8)) {
                    case 0 -> b.undefined(type.element());
                    case 1 -> b.constant(type.element(), 0);
                    default ->
                        partlyKnown(
                            b, b.funnelLeft(unknown, unknown, b.i32(lane)), type.element(), random);
                  });
    }
    return switch (random.nextInt(7)) {
      case 0 -> unknown;
      case 1 -> b.extendLow(Extension.SIGN, unknown, 1 + random.nextInt(unknown.bits() - 1));
      case 2 -> b.shiftRight(unknown, random.nextInt(unknown.bits()));
      case 3 -> b.shiftLeft(unknown, random.nextInt(unknown.bits()));
      case 4 -> b.constant(type, random.nextLong());
      default -> b.or(b.and(unknown, random.nextLong()), b.constant(type, sparse(random)));
    };
  }
}
