package dev.lowtide.dag.nodes;

import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.vector.BuildVectorNode;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes any node, and constants. The builders of the families of nodes stand on it. */
public interface BasicBuilder {
  /** The block that gets the nodes. */
  Block block();

  DagNode make(DagNode blank, List<ValueType> types, List<Value> operands);

  /** Makes a node without operands, in the first block, where all can share it. */
  Value leaf(DagNode blank, ValueType type);

  default Value make(DagNode blank, ValueType type, Value... operands) {
    return make(blank, List.of(type), List.of(operands)).result();
  }

  /** Makes an operation whose result has the type of its first operand. */
  default Value apply(DagNode blank, Value... operands) {
    return make(blank, operands[0].type(), operands);
  }

  /** The low bits of {@code number}; for a vector type, in every element. */
  default Value constant(ValueType type, BigInteger number) {
    Value scalar = leaf(new ConstantNode(number.and(Scalars.ones(type.bits()))), type.element());
    return type.isVector() ? vector(Collections.nCopies(type.lanes(), scalar)) : scalar;
  }

  default Value constant(ValueType type, long number) {
    return constant(type, BigInteger.valueOf(number));
  }

  default Value i32(long number) {
    return constant(ValueType.I32, number);
  }

  default Value bool(boolean truth) {
    return constant(ValueType.I1, truth ? 1 : 0);
  }

  default Value floatConstant(ValueType type, double number) {
    return constant(type, Floats.encode(number, type.bits()));
  }

  default Value undefined(ValueType type) {
    return leaf(new UndefinedNode(), type);
  }

  default Value vector(List<Value> elements) {
    return make(
            new BuildVectorNode(),
            List.of(elements.getFirst().type().times(elements.size())),
            elements)
        .result();
  }

  default Value vector(int lanes, IntFunction<Value> element) {
    return vector(IntStream.range(0, lanes).mapToObj(element).toList());
  }
}
