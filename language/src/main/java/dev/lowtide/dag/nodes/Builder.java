package dev.lowtide.dag.nodes;

import dev.lowtide.dag.Access;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.GraphEditor;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Origin;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.TargetLowering;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.control.EntryNode;
import dev.lowtide.dag.nodes.control.LaunchValueNode;
import dev.lowtide.dag.nodes.control.SelectConditionNode;
import dev.lowtide.dag.nodes.control.SelectNode;
import dev.lowtide.dag.nodes.control.SetConditionNodeGen;
import dev.lowtide.dag.nodes.convert.BitcastNode;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.dag.nodes.convert.FloatExtendNodeGen;
import dev.lowtide.dag.nodes.convert.FloatNarrowNodeGen;
import dev.lowtide.dag.nodes.convert.FloatToIntegerNodeGen;
import dev.lowtide.dag.nodes.convert.HalfNode;
import dev.lowtide.dag.nodes.convert.IntegerToFloatNodeGen;
import dev.lowtide.dag.nodes.convert.PairNodeGen;
import dev.lowtide.dag.nodes.convert.SignExtendLowNodeGen;
import dev.lowtide.dag.nodes.convert.TruncateNode;
import dev.lowtide.dag.nodes.convert.TruncateNodeGen;
import dev.lowtide.dag.nodes.floating.CopySignNodeGen;
import dev.lowtide.dag.nodes.floating.FloatAbsoluteNodeGen;
import dev.lowtide.dag.nodes.floating.FloatAddNodeGen;
import dev.lowtide.dag.nodes.floating.FloatDivideNodeGen;
import dev.lowtide.dag.nodes.floating.FloatMultiplyNodeGen;
import dev.lowtide.dag.nodes.floating.FloatNegateNodeGen;
import dev.lowtide.dag.nodes.floating.FloatSubtractNodeGen;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.floating.FusedMultiplyAddNodeGen;
import dev.lowtide.dag.nodes.floating.Rounding;
import dev.lowtide.dag.nodes.floating.ScaleNodeGen;
import dev.lowtide.dag.nodes.integer.AddNodeGen;
import dev.lowtide.dag.nodes.integer.AndNodeGen;
import dev.lowtide.dag.nodes.integer.FunnelShiftLeftNode;
import dev.lowtide.dag.nodes.integer.FunnelShiftRightNode;
import dev.lowtide.dag.nodes.integer.MinMaxNodeGen;
import dev.lowtide.dag.nodes.integer.MultiplyHighNodeGen;
import dev.lowtide.dag.nodes.integer.MultiplyNodeGen;
import dev.lowtide.dag.nodes.integer.OrNodeGen;
import dev.lowtide.dag.nodes.integer.ShiftLeftNodeGen;
import dev.lowtide.dag.nodes.integer.ShiftRightArithmeticNodeGen;
import dev.lowtide.dag.nodes.integer.ShiftRightNodeGen;
import dev.lowtide.dag.nodes.integer.SignedDivideNodeGen;
import dev.lowtide.dag.nodes.integer.SignedRemainderNodeGen;
import dev.lowtide.dag.nodes.integer.SubtractNodeGen;
import dev.lowtide.dag.nodes.integer.UnsignedDivideNodeGen;
import dev.lowtide.dag.nodes.integer.UnsignedRemainderNodeGen;
import dev.lowtide.dag.nodes.integer.XorNodeGen;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.dag.nodes.memory.PointerAddNodeGen;
import dev.lowtide.dag.nodes.memory.StoreNode;
import dev.lowtide.dag.nodes.memory.TokenFactorNode;
import dev.lowtide.dag.nodes.vector.BuildVectorNode;
import dev.lowtide.dag.nodes.vector.ConcatenateNode;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import dev.lowtide.dag.nodes.vector.ExtractSubvectorNode;
import dev.lowtide.dag.nodes.vector.InsertSubvectorNode;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Makes nodes in one block. It folds only what is trivial, and the glue of type legalization, so
 * that every real rewrite stays a named step.
 */
public final class Builder {
  private final GraphEditor editor;
  private final Block block;
  private final Origin origin;

  public Builder(GraphEditor editor, Block block, Origin origin) {
    this.editor = editor;
    this.block = block;
    this.origin = origin;
  }

  /** A builder for the end of another block. */
  public Builder in(Block other) {
    return new Builder(
        editor, other, new Origin(origin.location(), Integer.MAX_VALUE - 1, origin.generation()));
  }

  /** A builder for another place of the same graph. */
  public Builder at(Block other, Origin place) {
    return new Builder(editor, other, place);
  }

  public Block block() {
    return block;
  }

  public Origin origin() {
    return origin;
  }

  public TargetLowering target() {
    return editor.graph().target();
  }

  public DagNode make(DagNode blank, List<ValueType> types, List<Value> operands) {
    return editor.add(blank, block, origin, types, operands);
  }

  public Value make(DagNode blank, ValueType type, Value... operands) {
    return make(blank, List.of(type), List.of(operands)).result();
  }

  /** Makes an operation whose result has the type of its first operand. */
  public Value apply(DagNode blank, Value... operands) {
    return make(blank, operands[0].type(), operands);
  }

  /** Makes a node without operands, in the first block, where all can share it. */
  public Value leaf(DagNode blank, ValueType type) {
    return editor.add(blank, editor.graph().block(0), origin, List.of(type), List.of()).result();
  }

  /** The low bits of {@code number}; for a vector type, in every element. */
  public Value constant(ValueType type, BigInteger number) {
    Value scalar = leaf(new ConstantNode(number.and(Scalars.ones(type.bits()))), type.element());
    return type.isVector() ? vector(Collections.nCopies(type.lanes(), scalar)) : scalar;
  }

  public Value constant(ValueType type, long number) {
    return constant(type, BigInteger.valueOf(number));
  }

  public Value i32(long number) {
    return constant(ValueType.I32, number);
  }

  public Value bool(boolean truth) {
    return constant(ValueType.I1, truth ? 1 : 0);
  }

  public Value floatConstant(ValueType type, double number) {
    return constant(type, Floats.encode(number, type.bits()));
  }

  public Value undefined(ValueType type) {
    return leaf(new UndefinedNode(), type);
  }

  public Value launchValue(LaunchValue value, ValueType type) {
    return leaf(new LaunchValueNode(value), type);
  }

  /** The chain at the start of the block. */
  public Value entry() {
    return make(new EntryNode(block.index()), ValueType.CHAIN);
  }

  /** A chain that comes after all of the given ones. */
  public Value after(List<Value> chains) {
    List<Value> distinct = chains.stream().distinct().toList();
    return distinct.size() == 1
        ? distinct.getFirst()
        : make(new TokenFactorNode(), List.of(ValueType.CHAIN), distinct).result();
  }

  /** Makes a load, whose results are the value and the chain. */
  public DagNode load(Value chain, Value address, Access access, ValueType type) {
    return make(
        new LoadNode(access, false), List.of(type, ValueType.CHAIN), List.of(chain, address));
  }

  public Value store(Value chain, Value address, Value value, Access access) {
    return make(new StoreNode(access), ValueType.CHAIN, chain, address, value);
  }

  /** An address plus a number of bytes. */
  public Value offset(Value address, Value bytes) {
    if (bytes.is(0)) {
      return address;
    }
    return address.bits() == 32
        ? add(address, bytes)
        : apply(PointerAddNodeGen.create(), address, bytes);
  }

  public Value offset(Value address, long bytes) {
    return offset(address, constant(address.type(), bytes));
  }

  public Value add(Value x, Value y) {
    return apply(AddNodeGen.create(), x, y);
  }

  public Value subtract(Value x, Value y) {
    return apply(SubtractNodeGen.create(), x, y);
  }

  public Value negate(Value x) {
    return subtract(constant(x.type(), 0), x);
  }

  public Value multiply(Value x, Value y) {
    return apply(MultiplyNodeGen.create(), x, y);
  }

  public Value multiplyHigh(boolean signed, Value x, Value y) {
    return apply(MultiplyHighNodeGen.create(signed), x, y);
  }

  public Value divide(boolean signed, Value x, Value y) {
    return apply(signed ? SignedDivideNodeGen.create() : UnsignedDivideNodeGen.create(), x, y);
  }

  public Value remainder(boolean signed, Value x, Value y) {
    return apply(
        signed ? SignedRemainderNodeGen.create() : UnsignedRemainderNodeGen.create(), x, y);
  }

  /** {@code x} if {@code x code y}, else {@code y}: a minimum or maximum of integers. */
  public Value minMax(Condition code, Value x, Value y) {
    return apply(MinMaxNodeGen.create(code.isSigned(), code.holds(1)), x, y);
  }

  public Value and(Value x, Value y) {
    return apply(AndNodeGen.create(), x, y);
  }

  public Value and(Value x, long mask) {
    return and(x, constant(x.type(), mask));
  }

  public Value or(Value x, Value y) {
    return apply(OrNodeGen.create(), x, y);
  }

  public Value xor(Value x, Value y) {
    return apply(XorNodeGen.create(), x, y);
  }

  public Value not(Value x) {
    return xor(x, constant(x.type(), -1));
  }

  public Value shiftLeft(Value x, Value amount) {
    return amount.is(0) ? x : apply(ShiftLeftNodeGen.create(), x, amount);
  }

  public Value shiftLeft(Value x, int amount) {
    return shiftLeft(x, i32(amount));
  }

  /** Shifts zeros in. */
  public Value shiftRight(Value x, Value amount) {
    return amount.is(0) ? x : apply(ShiftRightNodeGen.create(), x, amount);
  }

  public Value shiftRight(Value x, int amount) {
    return shiftRight(x, i32(amount));
  }

  public Value shiftRightArithmetic(Value x, Value amount) {
    return amount.is(0) ? x : apply(ShiftRightArithmeticNodeGen.create(), x, amount);
  }

  public Value shiftRightArithmetic(Value x, int amount) {
    return shiftRightArithmetic(x, i32(amount));
  }

  /** All ones if {@code x} is negative, else zero. */
  public Value signMask(Value x) {
    return shiftRightArithmetic(x, x.bits() - 1);
  }

  /** The low half of {@code high:low} shifted right by the amount, modulo the width. */
  public Value funnelRight(Value high, Value low, Value amount) {
    return apply(new FunnelShiftRightNode(), high, low, amount);
  }

  /** The high half of {@code high:low} shifted left by the amount, modulo the width. */
  public Value funnelLeft(Value high, Value low, Value amount) {
    return apply(new FunnelShiftLeftNode(), high, low, amount);
  }

  public Value compare(Condition code, Value x, Value y) {
    return make(SetConditionNodeGen.create(code), x.type().withElement(ValueType.I1), x, y);
  }

  public Value compare(Condition code, Value x, long y) {
    return compare(code, x, constant(x.type(), y));
  }

  public Value select(Value condition, Value ifTrue, Value ifFalse) {
    return make(new SelectNode(), ifTrue.type(), condition, ifTrue, ifFalse);
  }

  /** {@code x code y ? ifTrue : ifFalse} as one node. */
  public Value selectIf(Condition code, Value x, Value y, Value ifTrue, Value ifFalse) {
    return make(new SelectConditionNode(code), ifTrue.type(), x, y, ifTrue, ifFalse);
  }

  /** Extends or truncates to {@code type}, whichever it takes. */
  public Value resize(Extension extension, Value x, ValueType type) {
    if (x.type() == type) {
      return x;
    }
    if (x.isConstant()) {
      return constant(type, extension == Extension.SIGN ? x.signed() : x.unsigned());
    }
    if (x.node() instanceof BuildVectorNode built && built.isConstant()) {
      return vector(type.lanes(), lane -> resize(extension, built.operand(lane), type.element()));
    }
    boolean keepsNoNewBits = extension == Extension.ANY || type.bits() < x.bits();
    if (keepsNoNewBits && x.isUndefined()) {
      return undefined(type);
    }
    if (keepsNoNewBits && x.node() instanceof TruncateNode truncate) {
      return resize(Extension.ANY, truncate.operand(0), type);
    }
    return make(type.bits() < x.bits() ? TruncateNodeGen.create() : extension.blank(), type, x);
  }

  public Value zeroExtend(Value x, ValueType type) {
    return resize(Extension.ZERO, x, type);
  }

  public Value signExtend(Value x, ValueType type) {
    return resize(Extension.SIGN, x, type);
  }

  public Value anyExtend(Value x, ValueType type) {
    return resize(Extension.ANY, x, type);
  }

  public Value truncate(Value x, ValueType type) {
    return resize(Extension.ANY, x, type);
  }

  /** Extends the low {@code bits} bits of {@code x} over the rest of it. */
  public Value extendLow(Extension extension, Value x, int bits) {
    if (bits == x.bits() || extension == Extension.ANY) {
      return x;
    }
    return extension == Extension.ZERO
        ? and(x, constant(x.type(), Scalars.ones(bits)))
        : apply(SignExtendLowNodeGen.create(bits), x);
  }

  /** An integer in its container. */
  public Value promote(Extension extension, Value x) {
    ValueType container = x.type().container();
    boolean direct = x.isConstant() || x.type() == ValueType.I1;
    return direct
        ? resize(extension, x, container)
        : extendLow(extension, anyExtend(x, container), x.bits());
  }

  public Value pair(Value low, Value high) {
    return make(PairNodeGen.create(), ValueType.integer(2 * low.bits()), low, high);
  }

  public Value low(Value x) {
    return HalfNode.of(this, x, false);
  }

  public Value high(Value x) {
    return HalfNode.of(this, x, true);
  }

  public Value bitcast(Value x, ValueType type) {
    Value source = x.node() instanceof BitcastNode cast ? cast.operand(0) : x;
    if (source.type() == type) {
      return source;
    }
    if (source.isConstant() && !type.isVector()) {
      return constant(type, source.unsigned());
    }
    // Glue that was made from an integer must stay between the two types.
    return x.isUndefined() ? undefined(type) : make(new BitcastNode(), type, x);
  }

  /** A float's bits; an integer itself. */
  public Value bitsOf(Value x) {
    return bitcast(x, x.type().asInteger());
  }

  public Value vector(List<Value> elements) {
    return make(
            new BuildVectorNode(),
            List.of(elements.getFirst().type().times(elements.size())),
            elements)
        .result();
  }

  public Value vector(int lanes, IntFunction<Value> element) {
    return vector(IntStream.range(0, lanes).mapToObj(element).toList());
  }

  public Value element(Value vector, int lane) {
    if (vector.node() instanceof BuildVectorNode built) {
      return built.operand(lane);
    }
    ValueType type = vector.type().element();
    return vector.isUndefined()
        ? undefined(type)
        : make(new ExtractElementNode(), type, vector, i32(lane));
  }

  /** So many elements of a vector, from the {@code first} on. */
  public Value subvector(Value vector, int first, int count) {
    return make(new ExtractSubvectorNode(first), vector.type().times(count), vector);
  }

  /** A vector with its elements from the {@code first} on replaced by those of {@code part}. */
  public Value withSubvector(Value vector, int first, Value part) {
    return apply(new InsertSubvectorNode(first), vector, part);
  }

  public Value concatenate(Value low, Value high) {
    return make(new ConcatenateNode(), low.type().times(2 * low.type().lanes()), low, high);
  }

  public Value floatAdd(Value x, Value y) {
    return apply(FloatAddNodeGen.create(), x, y);
  }

  public Value floatSubtract(Value x, Value y) {
    return apply(FloatSubtractNodeGen.create(), x, y);
  }

  public Value floatMultiply(Value x, Value y) {
    return apply(FloatMultiplyNodeGen.create(), x, y);
  }

  public Value floatMultiply(Value x, double y) {
    return floatMultiply(x, floatConstant(x.type(), y));
  }

  /** Correctly rounded. */
  public Value floatDivide(Value x, Value y) {
    return apply(FloatDivideNodeGen.create(0), x, y);
  }

  public Value fusedMultiplyAdd(Value x, Value y, Value z) {
    return apply(FusedMultiplyAddNodeGen.create(), x, y, z);
  }

  public Value floatNegate(Value x) {
    return apply(FloatNegateNodeGen.create(), x);
  }

  public Value floatAbsolute(Value x) {
    return apply(FloatAbsoluteNodeGen.create(), x);
  }

  public Value copySign(Value magnitude, Value sign) {
    return apply(CopySignNodeGen.create(), magnitude, sign);
  }

  public Value compareFloat(Condition code, Value x, double y) {
    return compare(code, x, floatConstant(x.type(), y));
  }

  public Value round(Rounding rounding, Value x) {
    return apply(rounding.blank(), x);
  }

  /** {@code x * 2^exponent}. */
  public Value scale(Value x, Value exponent) {
    return apply(ScaleNodeGen.create(), x, exponent);
  }

  /** Converts between float types. */
  public Value floatResize(Value x, ValueType type) {
    if (x.type() == type) {
      return x;
    }
    return make(
        type.bits() > x.bits() ? FloatExtendNodeGen.create() : FloatNarrowNodeGen.create(),
        type,
        x);
  }

  public Value integerToFloat(boolean signed, Value x, ValueType type) {
    return make(IntegerToFloatNodeGen.create(signed), type, x);
  }

  public Value floatToInteger(boolean signed, Value x, ValueType type) {
    return make(FloatToIntegerNodeGen.create(signed), type, x);
  }
}
