package dev.lowtide.dag.nodes.convert;

import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.integer.IntegerBuilder;
import dev.lowtide.dag.nodes.vector.BuildVectorNode;

/** Makes conversions. It folds the glue of type legalization where one piece undoes another. */
public interface ConversionBuilder extends IntegerBuilder {
  /** Extends or truncates to {@code type}, whichever it takes. */
  default Value resize(Extension extension, Value x, ValueType type) {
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

  default Value zeroExtend(Value x, ValueType type) {
    return resize(Extension.ZERO, x, type);
  }

  default Value signExtend(Value x, ValueType type) {
    return resize(Extension.SIGN, x, type);
  }

  default Value anyExtend(Value x, ValueType type) {
    return resize(Extension.ANY, x, type);
  }

  default Value truncate(Value x, ValueType type) {
    return resize(Extension.ANY, x, type);
  }

  /** Extends the low {@code bits} bits of {@code x} over the rest of it. */
  default Value extendLow(Extension extension, Value x, int bits) {
    if (bits == x.bits() || extension == Extension.ANY) {
      return x;
    }
    return extension == Extension.ZERO
        ? and(x, constant(x.type(), Scalars.ones(bits)))
        : apply(SignExtendLowNodeGen.create(bits), x);
  }

  /** An integer in its container. */
  default Value promote(Extension extension, Value x) {
    ValueType container = x.type().container();
    boolean direct = x.isConstant() || x.type() == ValueType.I1;
    return direct
        ? resize(extension, x, container)
        : extendLow(extension, anyExtend(x, container), x.bits());
  }

  default Value pair(Value low, Value high) {
    return make(PairNodeGen.create(), ValueType.integer(2 * low.bits()), low, high);
  }

  default Value low(Value x) {
    return HalfNode.of(this, x, false);
  }

  default Value high(Value x) {
    return HalfNode.of(this, x, true);
  }

  default Value bitcast(Value x, ValueType type) {
    Value source = x.type() != type && x.node() instanceof BitcastNode cast ? cast.operand(0) : x;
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
  default Value bitsOf(Value x) {
    return bitcast(x, x.type().asInteger());
  }

  /** Converts between float types. */
  default Value floatResize(Value x, ValueType type) {
    if (x.type() == type) {
      return x;
    }
    return make(
        type.bits() > x.bits() ? FloatExtendNodeGen.create() : FloatNarrowNodeGen.create(),
        type,
        x);
  }

  default Value integerToFloat(boolean signed, Value x, ValueType type) {
    return make(IntegerToFloatNodeGen.create(signed), type, x);
  }

  default Value floatToInteger(boolean signed, Value x, ValueType type) {
    return make(FloatToIntegerNodeGen.create(signed), type, x);
  }
}
