package dev.lowtide.backend.r600.lower;

import dev.lowtide.backend.amdgpu.ModularShiftNode;
import dev.lowtide.backend.amdgpu.ModularShiftNodeGen;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Action;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.LaunchValueNode;
import dev.lowtide.dag.nodes.convert.Extension;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import dev.lowtide.dag.nodes.memory.StoreNode;
import dev.lowtide.dag.nodes.vector.ExtractElementNode;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * R600 writes memory, and reads private memory, by dwords. Its arguments are in a constant buffer.
 */
public final class MemoryRules {
  private MemoryRules() {}

  @Rule(
      on = Request.CUSTOM,
      name = "r600.launch-size",
      identity =
          "the parameter buffer starts with the group counts, the global sizes and the local sizes")
  static Value launchSize(LaunchValueNode node, Builder b) {
    int first =
        List.of(LaunchValue.GROUP_COUNT_X, LaunchValue.GLOBAL_SIZE_X, LaunchValue.LOCAL_SIZE_X)
            .indexOf(node.attributes().in(0));
    return b.leaf(
        new ConstantBufferNode(Space.PARAMETER, 3 * first + node.attributes().dimension()),
        ValueType.I32);
  }

  @Rule(
      name = "r600.kcache",
      identity =
          "a parameter or a constant at a constant address is an operand from the constant cache")
  static @Nullable List<Value> fromCache(LoadNode node, Builder b) {
    Access access = node.access();
    if ((access.space() != Space.PARAMETER && access.space().constantBuffer() < 0)
        || !node.address().isConstant()
        || node.action(b.target().actions()) == Action.EXPAND
        || node.address().longValue() + access.bytes() > 4 * ConstantBufferNode.CACHED_DWORDS) {
      return null;
    }
    int address = (int) node.address().longValue();
    IntFunction<Value> dword =
        index -> b.leaf(new ConstantBufferNode(access.space(), address / 4 + index), ValueType.I32);
    Value value =
        node.type().isVector()
            ? b.vector(node.type().lanes(), dword)
            : field(b, dword.apply(0), node);
    return List.of(value, node.chain());
  }

  @Rule(
      on = Request.CUSTOM,
      name = "r600.constant-fetch",
      identity = "fetch the constant that the address over 16 names, and take the bytes from it")
  static @Nullable List<Value> constantFetch(LoadNode node, Builder b) {
    Access access = node.access();
    if (access.space().constantBuffer() < 0) {
      return null;
    }
    List<Value> cached = fromCache(node, b);
    if (cached != null) {
      return cached;
    }
    DagNode fetch =
        b.make(
            new ConstantFetchNode(access.space()),
            List.of(ValueType.V4I32, ValueType.CHAIN),
            List.of(node.chain(), b.shiftRight(node.address(), 4)));
    if (access.bytes() == ConstantFetchNode.BYTES) {
      return fetch.results();
    }
    Value dword =
        b.make(
            new ExtractElementNode(),
            ValueType.I32,
            fetch.result(),
            access.alignment() >= ConstantFetchNode.BYTES
                ? b.i32(0)
                : b.and(b.shiftRight(node.address(), 2), 3));
    return List.of(field(b, dword, node), fetch.result(1));
  }

  /**
   * Shifts by the place of an address's byte in its dword. The hardware drops the amount's other
   * bits.
   */
  private static Value byPlace(
      Builder b, ModularShiftNode.Direction direction, Value x, MemoryNode node) {
    if (node.access().alignment() >= 4) {
      return x;
    }
    if (node.address().isConstant()) {
      int amount = (int) (node.address().longValue() % 4 * 8);
      return direction == ModularShiftNode.Direction.LEFT
          ? b.shiftLeft(x, amount)
          : b.shiftRight(x, amount);
    }
    return b.apply(ModularShiftNodeGen.create(direction), x, b.shiftLeft(node.address(), 3));
  }

  /** What a load takes from the dword that holds it. */
  private static Value field(Builder b, Value dword, LoadNode node) {

    return b.extendLow(
        Extension.of(node.isSigned()),
        byPlace(b, ModularShiftNode.Direction.RIGHT, dword, node),
        8 * node.access().bytes());
  }

  private static Access dwords(MemoryNode node) {
    return new Access(
        node.access().space(), Math.max(node.access().bytes(), 4), 4, node.access().isVolatile());
  }

  @Rule(
      on = Request.CUSTOM,
      name = "r600.private-load",
      identity = "read the register that the address over 4 names, and take the bytes from it")
  static @Nullable List<Value> privateLoad(LoadNode node, Builder b) {
    if (node.access().space() != Space.PRIVATE) {
      return null;
    }
    DagNode dword =
        b.make(
            new DwordLoadNode(dwords(node)),
            node.types(),
            List.of(node.chain(), b.shiftRight(node.address(), 2)));
    return List.of(field(b, dword.result(), node), dword.result(1));
  }

  @Rule(
      on = Request.CUSTOM,
      name = "r600.dword-store",
      before = "r600.masked-store",
      identity = "whole dwords are stored at the address over 4")
  static @Nullable Value dwordStore(StoreNode node, Builder b) {
    return node.access().bytes() < 4
        ? null
        : b.make(
            new DwordStoreNode(dwords(node)),
            ValueType.CHAIN,
            node.chain(),
            b.shiftRight(node.address(), 2),
            node.value());
  }

  @Rule(
      on = Request.CUSTOM,
      name = "r600.masked-store",
      identity = "a byte or a short is stored into its dword under a mask")
  static Value maskedStore(StoreNode node, Builder b) {
    int bits = 8 * node.access().bytes();
    Value value =
        byPlace(
            b,
            ModularShiftNode.Direction.LEFT,
            b.extendLow(Extension.ZERO, node.value(), bits),
            node);
    Value mask = byPlace(b, ModularShiftNode.Direction.LEFT, b.i32(KnownBits.low(bits)), node);
    return b.make(
        new DwordStoreNode(dwords(node)),
        ValueType.CHAIN,
        node.chain(),
        b.shiftRight(node.address(), 2),
        value,
        mask);
  }
}
