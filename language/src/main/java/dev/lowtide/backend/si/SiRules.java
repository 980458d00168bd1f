package dev.lowtide.backend.si;

import dev.lowtide.backend.amdgpu.LegacyMinMaxNode;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.LaunchValueNode;
import dev.lowtide.dag.nodes.control.SelectNode;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import org.jspecify.annotations.Nullable;

/** The lowerings that only SI has. */
final class SiRules {
  private static final int LOCAL_SIZE_OFFSET = 4;
  private static final int GLOBAL_SIZE_OFFSET = 12;

  private SiRules() {}

  @Rule(
      on = Request.CUSTOM,
      name = "si.launch-size",
      identity = "the dispatch packet has the sizes, and their quotient counts the groups")
  static Value launchSize(LaunchValueNode node, Builder b) {
    int dimension = node.attributes().dimension();
    Value global = packetDword(b, GLOBAL_SIZE_OFFSET + 4 * dimension);
    Value local =
        b.and(
            b.shiftRight(packetDword(b, LOCAL_SIZE_OFFSET + dimension / 2 * 4), dimension % 2 * 16),
            0xffff);
    return switch (node.attributes().in(0)) {
      case GLOBAL_SIZE_X -> global;
      case LOCAL_SIZE_X -> local;
      default -> b.divide(false, global, local);
    };
  }

  @Rule(name = "si.select-min-max", identity = "x < y ? x : y and x >= y ? x : y are instructions")
  static @Nullable Value minMax(SelectNode node, Builder b) {
    return node.condition().node() instanceof SetConditionNode test
        ? LegacyMinMaxNode.matching(
            b, test.code(), test.x(), test.y(), node.ifTrue(), node.ifFalse())
        : null;
  }

  private static Value packetDword(Builder b, int offset) {
    Value address = b.offset(b.launchValue(LaunchValue.DISPATCH_POINTER, ValueType.I64), offset);
    return b.load(b.entry(), address, new Access(Space.CONSTANT, 4, 4, false), ValueType.I32)
        .result();
  }
}
