package dev.lowtide.nodes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.GraphEditor;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Origin;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.target.amdgpu.FieldExtractNode;
import dev.lowtide.target.amdgpu.FieldInsertNode;
import dev.lowtide.target.amdgpu.Multiply24NodeGen;
import dev.lowtide.target.si.SiTarget;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What each node says of its known, sign and demanded bits holds for what it computes: for every
 * value of its operands at 4 bits, and for many at 32.
 */
class BitAnalysesTest {
  private static final List<BiFunction<Builder, List<Value>, Value>> AT_ANY_WIDTH =
      List.of(
          (b, in) -> b.add(in.get(0), in.get(1)),
          (b, in) -> b.subtract(in.get(0), in.get(1)),
          (b, in) -> b.multiply(in.get(0), in.get(1)),
          (b, in) -> b.multiplyHigh(false, in.get(0), in.get(1)),
          (b, in) -> b.multiplyHigh(true, in.get(0), in.get(1)),
          (b, in) -> b.divide(false, in.get(0), in.get(1)),
          (b, in) -> b.remainder(false, in.get(0), in.get(1)),
          (b, in) -> b.remainder(true, in.get(0), in.get(1)),
          (b, in) -> b.and(in.get(0), in.get(1)),
          (b, in) -> b.or(in.get(0), in.get(1)),
          (b, in) -> b.xor(in.get(0), in.get(1)),
          (b, in) -> b.minMax(Condition.SLT, in.get(0), in.get(1)),
          (b, in) -> b.minMax(Condition.UGT, in.get(0), in.get(1)),
          (b, in) -> b.shiftLeft(in.get(0), 1),
          (b, in) -> b.shiftRight(in.get(0), 3),
          (b, in) -> b.shiftRightArithmetic(in.get(0), 2),
          (b, in) -> b.funnelRight(in.get(0), in.get(1), b.i32(1)),
          (b, in) -> b.funnelLeft(in.get(0), in.get(1), b.i32(3)),
          (b, in) -> b.zeroExtend(in.get(0), ValueType.I64),
          (b, in) -> b.signExtend(in.get(0), ValueType.I64),
          (b, in) -> b.anyExtend(in.get(0), ValueType.I64),
          (b, in) -> b.truncate(in.get(0), ValueType.integer(3)),
          (b, in) -> b.extendLow(Extension.SIGN, in.get(0), 2),
          (b, in) -> b.pair(in.get(0), in.get(1)),
          (b, in) -> b.low(in.get(0)),
          (b, in) -> b.high(in.get(0)),
          (b, in) -> b.select(b.undefined(ValueType.I1), in.get(0), in.get(1)),
          (b, in) -> b.apply(LeadingZerosNodeGen.create(), in.get(0)),
          (b, in) -> b.apply(PopulationCountNodeGen.create(), in.get(0)));

  private static final List<BiFunction<Builder, List<Value>, Value>> ON_DWORDS =
      List.of(
          (b, in) -> b.apply(Multiply24NodeGen.create(false), in.get(0), in.get(1)),
          (b, in) -> b.apply(Multiply24NodeGen.create(true), in.get(0), in.get(1)),
          (b, in) -> b.apply(new FieldExtractNode(false), in.get(0), b.i32(7), in.get(1)),
          (b, in) -> b.apply(new FieldExtractNode(true), in.get(0), b.i32(27), in.get(1)),
          (b, in) -> b.apply(new FieldInsertNode(), in.get(0), in.get(1), b.i32(0x0ff0)));

  @Test
  void holdForEveryValueOfFourBits() {
    check(AT_ANY_WIDTH, ValueType.integer(4), (_, trial) -> List.of(trial % 16L, trial / 16L));
  }

  @Test
  void holdForManyDwords() {
    check(
        Stream.concat(AT_ANY_WIDTH.stream(), ON_DWORDS.stream()).toList(),
        ValueType.I32,
        (random, _) -> List.of(random.nextLong(), random.nextLong()));
  }

  private static void check(
      List<BiFunction<Builder, List<Value>, Value>> operations,
      ValueType type,
      BiFunction<Random, Integer, List<Long>> values) {
    Random random = new Random(1);
    SourceLocation here = SourceLocation.startOf("test");
    for (var operation : operations) {
      for (int shape = 0; shape < 40; shape++) {
        Graph graph = new Graph("k", here, new SiTarget(), 1, 0);
        Builder b = new Builder(new GraphEditor(graph), graph.block(0), new Origin(here, 0, 0));
        List<Value> unknowns =
            Stream.of(LaunchValue.GROUP_ID_X, LaunchValue.GROUP_ID_Y)
                .map(id -> b.launchValue(id, type))
                .toList();
        PureNode node =
            (PureNode)
                operation
                    .apply(
                        b,
                        unknowns.stream().map(unknown -> partlyKnown(b, unknown, random)).toList())
                    .node();
        for (int trial = 0; trial < 256; trial++) {
          List<Long> chosen = values.apply(random, trial);
          checkOnce(
              node,
              Map.of(
                  unknowns.get(0),
                  chosen.get(0) & type.mask(),
                  unknowns.get(1),
                  chosen.get(1) & type.mask()),
              random);
        }
      }
    }
  }

  /** A quarter of the bits are set. */
  private static long sparse(Random random) {
    long half = random.nextLong();
    return half & random.nextLong();
  }

  private static Value partlyKnown(Builder b, Value unknown, Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> b.add(b.constant(unknown.type(), 0), unknown);
      case 1 -> b.extendLow(Extension.SIGN, unknown, 1 + random.nextInt(unknown.bits() - 1));
      case 2 -> b.shiftRight(unknown, random.nextInt(unknown.bits()));
      case 3 ->
          unknown.node().attributes() == LaunchValue.GROUP_ID_Y
              ? b.constant(unknown.type(), random.nextLong())
              : unknown;
      default ->
          b.or(b.and(unknown, random.nextLong()), b.constant(unknown.type(), sparse(random)));
    };
  }

  private static void checkOnce(PureNode node, Map<Value, Long> unknowns, Random random) {
    Object[] inputs = node.operands().stream().map(operand -> valueOf(operand, unknowns)).toArray();
    if (node instanceof DivisionNode && inputs[1].equals(0L)) {
      return;
    }
    long result = (Long) node.evaluate(inputs);
    Supplier<String> where = () -> node + " on " + Arrays.toString(inputs);
    KnownBits known = node.result().knownBits();
    assertEquals(0, (result & known.zeros()) | (~result & known.ones()), where);
    assertTrue(
        BigInteger.valueOf(Scalars.signExtend(result, node.bits())).bitLength()
            <= node.bits() - node.result().signBits(),
        where);

    long demanded = sparse(random) & KnownBits.low(1 + random.nextInt(node.bits()));
    Value simpler = node.bypass(demanded);
    assertEquals(0, simpler == null ? 0 : (valueOf(simpler, unknowns) ^ result) & demanded, where);
    Object[] changed = inputs.clone();
    for (int index = 0; index < changed.length; index++) {
      long free =
          node.operand(index).isConstant()
              ? 0
              : ~node.demandedBits(index, demanded) & node.operand(index).type().mask();
      changed[index] = (Long) changed[index] ^ (free & random.nextLong());
    }
    // What an any-extension adds is junk, which may change with the operand.
    long defined = node instanceof AnyExtendNode ? node.operand(0).type().mask() : -1L;
    assertEquals(0, ((Long) node.evaluate(changed) ^ result) & demanded & defined, where);
  }

  private static long valueOf(Value value, Map<Value, Long> unknowns) {
    return unknowns.containsKey(value)
        ? unknowns.get(value)
        : (Long)
            ((PureNode) value.node())
                .evaluate(
                    value.node().operands().stream()
                        .map(operand -> valueOf(operand, unknowns))
                        .toArray());
  }
}
