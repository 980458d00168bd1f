package dev.lowtide.dag.nodes.memory;

import dev.lowtide.dag.Access;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.integer.IntegerBuilder;
import java.util.List;

/** Makes addresses, loads and stores, and the chains that order them. */
public interface MemoryBuilder extends IntegerBuilder {
  /** A chain that comes after all of the given ones. */
  default Value after(List<Value> chains) {
    List<Value> distinct = chains.stream().distinct().toList();
    return distinct.size() == 1
        ? distinct.getFirst()
        : make(new TokenFactorNode(), List.of(ValueType.CHAIN), distinct).result();
  }

  /** Makes a load, whose results are the value and the chain. */
  default DagNode load(Value chain, Value address, Access access, ValueType type) {
    return make(
        new LoadNode(access, false), List.of(type, ValueType.CHAIN), List.of(chain, address));
  }

  default Value store(Value chain, Value address, Value value, Access access) {
    return make(new StoreNode(access), ValueType.CHAIN, chain, address, value);
  }

  /** An address plus a number of bytes. */
  default Value offset(Value address, Value bytes) {
    if (bytes.is(0)) {
      return address;
    }
    return address.bits() == 32
        ? add(address, bytes)
        : apply(PointerAddNodeGen.create(), address, bytes);
  }

  default Value offset(Value address, long bytes) {
    return offset(address, constant(address.type(), bytes));
  }
}
