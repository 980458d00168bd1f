package dev.lowtide.backend.si;

import dev.lowtide.backend.amdgpu.FieldExtractNode;
import dev.lowtide.backend.amdgpu.LegacyMinMaxNode;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.Condition;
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
import dev.lowtide.dag.nodes.integer.AndNode;
import dev.lowtide.dag.nodes.integer.MultiplyHighNode;
import dev.lowtide.dag.nodes.integer.ShiftRightNode;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.dag.nodes.memory.PointerAddNode;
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

  @Rule(
      on = Request.FINISH,
      name = "si.select-by-bit",
      identity = "(x & 2^k) != 0 ? y : 0 is y & bit k of x, extended with its sign")
  static @Nullable Value selectByBit(SelectNode node, Builder b) {
    if (node.type() != ValueType.I32
        || !(node.condition().node() instanceof SetConditionNode test)
        || !(test.code() == Condition.EQ || test.code() == Condition.NE)
        || !test.y().is(0)
        || !node.condition().hasOneUse()
        || !(test.x().node() instanceof AndNode bit)
        || bit.type() != ValueType.I32
        || !bit.y().isConstant()
        || Long.bitCount(bit.y().longValue()) != 1) {
      return null;
    }
    boolean isSet = test.code() == Condition.NE;
    Value position = b.i32(Long.numberOfTrailingZeros(bit.y().longValue()));
    return (isSet ? node.ifFalse() : node.ifTrue()).is(0)
        ? b.and(
            b.apply(new FieldExtractNode(true), bit.x(), position, b.i32(1)),
            isSet ? node.ifTrue() : node.ifFalse())
        : null;
  }

  @Rule(
      name = "si.group-start",
      identity = "a group's id times its size is below the grid's size, which has 32 bits")
  static @Nullable Value groupStart(MultiplyHighNode node, Builder b) {
    return !node.isSigned()
            && (isGroupAndSize(node.x(), node.y()) || isGroupAndSize(node.y(), node.x()))
        ? b.i32(0)
        : null;
  }

  private static boolean isGroupAndSize(Value id, Value size) {
    if (!(id.node().attributes() instanceof LaunchValue group)
        || group.in(0) != LaunchValue.GROUP_ID_X) {
      return false;
    }
    int dimension = group.dimension();
    boolean isField =
        dimension == 1
            ? size.node() instanceof ShiftRightNode shift && shift.y().is(16)
            : size.node() instanceof AndNode mask && mask.y().is(0xffff);
    return isField
        && size.node().operand(0).node() instanceof LoadNode load
        && load.address().node() instanceof PointerAddNode address
        && address.x().node().attributes() == LaunchValue.DISPATCH_POINTER
        && address.y().is(LOCAL_SIZE_OFFSET + dimension / 2 * 4);
  }

  private static Value packetDword(Builder b, int offset) {
    Value address = b.offset(b.launchValue(LaunchValue.DISPATCH_POINTER, ValueType.I64), offset);
    return b.load(b.entry(), address, new Access(Space.CONSTANT, 4, 4, false), ValueType.I32)
        .result();
  }
}
