package dev.lowtide.dag.nodes.control;

import dev.lowtide.dag.Condition;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BasicBuilder;

/** Makes comparisons and choices, and the values with which a block or a launch starts. */
public interface ControlBuilder extends BasicBuilder {
  default Value launchValue(LaunchValue value, ValueType type) {
    return leaf(new LaunchValueNode(value), type);
  }

  /** The chain at the start of the block. */
  default Value entry() {
    return make(new EntryNode(block().index()), ValueType.CHAIN);
  }

  default Value compare(Condition code, Value x, Value y) {
    return make(SetConditionNodeGen.create(code), x.type().withElement(ValueType.I1), x, y);
  }

  default Value compare(Condition code, Value x, long y) {
    return compare(code, x, constant(x.type(), y));
  }

  default Value select(Value condition, Value ifTrue, Value ifFalse) {
    return make(new SelectNode(), ifTrue.type(), condition, ifTrue, ifFalse);
  }

  /** {@code x code y ? ifTrue : ifFalse} as one node. */
  default Value selectIf(Condition code, Value x, Value y, Value ifTrue, Value ifFalse) {
    return make(new SelectConditionNode(code), ifTrue.type(), x, y, ifTrue, ifFalse);
  }

  default Value compareFloat(Condition code, Value x, double y) {
    return compare(code, x, floatConstant(x.type(), y));
  }
}
