package dev.lowtide.dag.nodes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.backend.amdgpu.DotProductNode;
import dev.lowtide.backend.amdgpu.Estimate;
import dev.lowtide.backend.amdgpu.LegacyMinMaxNodeGen;
import dev.lowtide.backend.amdgpu.PackHalvesNodeGen;
import dev.lowtide.backend.amdgpu.UnfusedMultiplyAddNodeGen;
import dev.lowtide.backend.r600.R600Target;
import dev.lowtide.backend.r600.lower.ConditionalNode;
import dev.lowtide.base.ConstantTables;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.GraphEditor;
import dev.lowtide.dag.KernelLayout;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Origin;
import dev.lowtide.dag.Probe;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.evaluate.DagExecutor;
import dev.lowtide.dag.nodes.control.InputNode;
import dev.lowtide.dag.nodes.convert.FloatToHalfNodeGen;
import dev.lowtide.dag.nodes.convert.SaturatingConvertNodeGen;
import dev.lowtide.dag.nodes.floating.FloatClassNodeGen;
import dev.lowtide.dag.nodes.floating.FloatExtremumNodeGen;
import dev.lowtide.dag.nodes.floating.FloatMinMaxNode;
import dev.lowtide.dag.nodes.floating.FloatMinMaxNodeGen;
import dev.lowtide.dag.nodes.floating.FloatPartNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.floating.MultiplyAddNode;
import dev.lowtide.dag.nodes.floating.MultiplyAddNodeGen;
import dev.lowtide.dag.nodes.floating.Rounding;
import dev.lowtide.dag.nodes.floating.SquareRootNodeGen;
import dev.lowtide.dag.nodes.integer.AbsoluteNodeGen;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.dag.nodes.integer.Arithmetic;
import dev.lowtide.dag.nodes.integer.FixedMultiplyNodeGen;
import dev.lowtide.dag.nodes.integer.OverflowNodeGen;
import dev.lowtide.dag.nodes.integer.ReverseNodeGen;
import dev.lowtide.dag.nodes.integer.SaturateNodeGen;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A node's term allows what the node computes, and leaves open only the bits that are junk. */
class NodeTermsTest {
  private static final SourceLocation HERE = SourceLocation.startOf("test");
  private static final R600Target TARGET = new R600Target();
  private static final int TRIALS = 100;

  /** With so many kinds of junk, each bit that is junk takes both values. */
  private static final int SEEDS = 32;

  private final Random random = new Random(1);
  private final Set<Class<?>> checked = new HashSet<>();
  private boolean flushes;

  @Test
  void holdForEveryNodeThatHasOne() throws Exception {
    for (int bits : List.of(4, 8, 24, 32, 64, 128)) {
      ValueType type = ValueType.integer(bits);
      check(bits > Long.SIZE ? List.of() : BitSamples.LANEWISE, type);
      check(arithmetic(), type);
      check(bits > Long.SIZE ? List.of() : BitSamples.ON_SCALARS, type);
    }
    check(arithmetic(), ValueType.I1);
    check(BitSamples.LANEWISE, ValueType.I8.times(4));
    check(BitSamples.ON_VECTORS, ValueType.I8.times(4));
    check(BitSamples.ON_DWORDS, ValueType.I32);
    check(List.of((b, x, _) -> b.apply(ReverseNodeGen.create(8), x)), ValueType.I64);
    check(List.of((b, x, _) -> b.undefined(x.type())), ValueType.V2I32);
    for (boolean flush : List.of(false, true)) {
      flushes = flush;
      for (ValueType type : List.of(ValueType.F16, ValueType.F32, ValueType.F64)) {
        check(floats(), type);
      }
      check(onSingles(), ValueType.F32);
    }
    for (Gpu gpu : Gpu.values()) {
      checkInKernel(gpu);
    }
    // A shader's input is any value at all, which nothing can contradict.
    checked.add(InputNode.class);
    List<Class<?>> withTerms = BitAnalysesTest.operations(NodeTermsTest::statesTerm);
    assertTrue(withTerms.contains(AddNode.class));
    assertEquals(List.of(), withTerms.stream().filter(type -> !checked.contains(type)).toList());
  }

  private static boolean statesTerm(Class<?> type) {
    return !Set.of(DagNode.class, LanewiseNode.class, UnaryNode.class, BinaryNode.class)
            .contains(type)
        && (Stream.of(type.getDeclaredMethods())
                .anyMatch(method -> method.getName().matches("term|(lane|unary|binary)Term"))
            || statesTerm(type.getSuperclass()));
  }

  /** What has no known bits, and so is not among {@link BitSamples}, and all that can be wide. */
  private static List<BitSamples.Operation> arithmetic() {
    List<BitSamples.Operation> all = new ArrayList<>();
    all.add((b, x, _) -> b.apply(AbsoluteNodeGen.create(), x));
    all.add((b, x, _) -> b.apply(ReverseNodeGen.create(1), x));
    all.add((b, x, y) -> b.shiftLeft(x, amount(b, y)));
    all.add((b, x, y) -> b.shiftRight(x, amount(b, y)));
    all.add((b, x, y) -> b.shiftRightArithmetic(x, amount(b, y)));
    all.add((b, x, y) -> b.funnelLeft(x, y, amount(b, y)));
    all.add((b, x, y) -> b.funnelRight(x, y, amount(b, y)));
    for (boolean signed : List.of(false, true)) {
      all.add((b, x, y) -> b.divide(signed, x, y));
      all.add((b, x, y) -> b.remainder(signed, x, y));
      all.add((b, x, y) -> b.multiplyHigh(signed, x, y));
      all.add((b, x, y) -> b.apply(FixedMultiplyNodeGen.create(signed, true, x.bits() / 2), x, y));
      all.add((b, x, y) -> b.apply(FixedMultiplyNodeGen.create(signed, false, 1), x, y));
      for (Arithmetic kind : Arithmetic.values()) {
        all.add((b, x, y) -> b.apply(SaturateNodeGen.create(kind, signed), x, y));
        all.add((b, x, y) -> b.make(OverflowNodeGen.create(kind, signed), ValueType.I1, x, y));
      }
    }
    Stream.of(Condition.values())
        .filter(code -> !code.isFloat())
        .forEach(code -> all.add((b, x, y) -> b.compare(code, x, y)));
    return all;
  }

  private static List<BitSamples.Operation> floats() {
    List<BitSamples.Operation> all =
        new ArrayList<>(
            List.of(
                Builder::floatAdd,
                Builder::floatSubtract,
                Builder::floatMultiply,
                Builder::floatDivide));
    all.add((b, x, y) -> b.fusedMultiplyAdd(x, y, x));
    all.add((b, x, y) -> b.apply(MultiplyAddNodeGen.create(), x, y, x));
    all.add((b, x, _) -> b.apply(SquareRootNodeGen.create(0), x));
    all.add((b, x, y) -> b.scale(x, amount(b, y)));
    all.add((b, x, _) -> FloatPartNode.fraction(b, x));
    all.add((b, x, _) -> FloatPartNode.exponent(b, x));
    all.add((b, x, y) -> b.selectIf(Condition.FULT, x, y, y, x));
    for (int mask : List.of(0x155, 0x0cc, 0x0f0, 0x300, 0x002)) {
      all.add((b, x, _) -> b.make(FloatClassNodeGen.create(mask), ValueType.I1, x));
    }
    for (ValueType other : List.of(ValueType.F16, ValueType.F32, ValueType.F64)) {
      all.add((b, x, _) -> b.floatResize(x, other));
    }
    for (boolean flag : List.of(false, true)) {
      all.add((b, x, y) -> b.apply(FloatMinMaxNodeGen.create(flag), x, y));
      all.add((b, x, y) -> b.apply(FloatExtremumNodeGen.create(flag, true), x, y));
      all.add((b, x, y) -> b.apply(FloatExtremumNodeGen.create(flag, false), x, y));
      for (ValueType integer : List.of(ValueType.I1, ValueType.I8, ValueType.I32, ValueType.I64)) {
        all.add((b, x, _) -> b.floatToInteger(flag, x, integer));
        all.add((b, x, _) -> b.make(SaturatingConvertNodeGen.create(flag), integer, x));
        all.add(
            (b, x, _) ->
                b.integerToFloat(flag, b.launchValue(LaunchValue.GROUP_ID_Z, integer), x.type()));
      }
    }
    Stream.of(Rounding.values()).forEach(way -> all.add((b, x, _) -> b.round(way, x)));
    Stream.of(Condition.values())
        .filter(Condition::isFloat)
        .forEach(code -> all.add((b, x, y) -> b.compare(code, x, y)));
    return all;
  }

  private static List<BitSamples.Operation> onSingles() {
    return List.of(
        (b, x, _) -> Estimate.RECIPROCAL.of(b, x),
        (b, x, _) -> Estimate.SQUARE_ROOT.of(b, x),
        (b, x, y) -> b.apply(LegacyMinMaxNodeGen.create(false), x, y),
        (b, x, y) -> b.apply(LegacyMinMaxNodeGen.create(true), x, y),
        (b, x, y) -> b.apply(UnfusedMultiplyAddNodeGen.create(), x, y, x),
        (b, x, y) -> b.apply(new DotProductNode(), x, y, x, y, x, y, x, y),
        (b, x, y) -> b.apply(new ConditionalNode(Condition.FOGE), x, y, x),
        (b, x, y) -> b.make(PackHalvesNodeGen.create(), ValueType.I32, x, y),
        (b, x, _) -> b.make(FloatToHalfNodeGen.create(), ValueType.I32, x));
  }

  private static Value amount(Builder b, Value y) {
    return b.launchValue(LaunchValue.GROUP_ID_Z, y.type().withElement(ValueType.I32));
  }

  private void check(List<BitSamples.Operation> operations, ValueType type) {
    for (BitSamples.Operation operation : operations) {
      List<DagNode> twins =
          IntStream.range(0, SEEDS).mapToObj(seed -> build(operation, type, seed)).toList();
      for (int trial = 0;
          trial < (type.isFloat() ? TRIALS / 4 : TRIALS) && twins.getFirst() instanceof PureNode;
          trial++) {
        checkOnce(twins);
      }
    }
  }

  private DagNode build(BitSamples.Operation operation, ValueType type, int seed) {
    Graph graph = new Graph("k", HERE, TARGET, 1, seed);
    var none = new ConstantTables(new byte[0], Map.of());
    graph.setLayout(new KernelLayout(List.of(), 0, 0, 0, none, none, flushes, flushes, 1, null));
    Builder b = new Builder(new GraphEditor(graph), graph.block(0), new Origin(HERE, 0, 0));
    Value x = b.launchValue(LaunchValue.GROUP_ID_X, type);
    return operation.of(b, x, b.launchValue(LaunchValue.GROUP_ID_Y, type)).node();
  }

  /** Every operand gets any value, even one that the sample has as a constant. */
  private void checkOnce(List<DagNode> twins) {
    DagNode node = twins.getFirst();
    List<BigInteger> inputs = node.operands().stream().map(x -> pick(x.type())).toList();
    BigInteger ones = Scalars.ones(node.type().totalBits());
    BigInteger low = valueOfTerm(node.result(), inputs, BigInteger.ZERO);
    if (low == null) {
      return;
    }
    String where = node + " on " + inputs;
    BigInteger open = low.xor(valueOfTerm(node.result(), inputs, ones));
    BigInteger first = execute(node, inputs);
    BigInteger varying = BigInteger.ZERO;
    for (DagNode twin : open.signum() == 0 ? twins.subList(0, 2) : twins) {
      BigInteger result = execute(twin, inputs);
      assertEquals(result, valueOfTerm(node.result(), inputs, result), where);
      varying = varying.or(result.xor(first));
    }
    if (!isLooserThanItRuns(node, inputs, first)) {
      assertEquals(varying, open, where);
    }
  }

  /** A node runs with one NaN, one of two equal zeros and one way to round a multiply-add. */
  private static boolean isLooserThanItRuns(
      DagNode node, List<BigInteger> inputs, BigInteger result) {
    boolean mayBeZero =
        (node instanceof FloatMinMaxNode || node instanceof MultiplyAddNode)
            && Math.abs(Floats.decode(result.longValue(), node.bits())) == 0;
    return mayBeZero
        || isNan(node.result(), result)
        || IntStream.range(0, inputs.size())
            .anyMatch(index -> isNan(node.operand(index), inputs.get(index)));
  }

  private static boolean isNan(Value value, BigInteger bits) {
    return value.type().isFloat() && Double.isNaN(Floats.decode(bits.longValue(), value.bits()));
  }

  private static BigInteger execute(DagNode node, List<BigInteger> inputs) {
    Object[] data =
        IntStream.range(0, inputs.size())
            .mapToObj(index -> Scalars.unpack(inputs.get(index), node.operand(index).type()))
            .toArray();
    return Scalars.pack(((PureNode) node).evaluate(data), node.type());
  }

  /** Null if the node has no term. */
  private BigInteger valueOfTerm(Value result, List<BigInteger> inputs, BigInteger open) {
    DagNode node = result.node();
    List<Bits> variables =
        IntStream.range(0, inputs.size())
            .mapToObj(index -> Bits.variable(node.operand(index).type().totalBits()))
            .toList();
    Bits term = node.term(result.index(), variables, Bits.of(result.type().totalBits(), open));
    if (term == null) {
      return null;
    }
    checked.add(node.operation());
    assertEquals(result.type().totalBits(), term.width(), node::toString);
    return new Formula(term).value(variable -> inputs.get(variables.indexOf(variable)));
  }

  /** Mostly an edge, or a number with few digits, which makes ties. */
  private BigInteger pickFloat(int width) {
    int top = 2 * Floats.bias(width) + 1;
    int near = Floats.bias(width) + random.nextInt(12) - 3;
    long exponent =
        List.of(0, 0, 1, top - 1, top, near, near, near, random.nextInt(top))
            .get(random.nextInt(9));
    int places = Floats.fractionBits(width);
    long fraction =
        List.of(0L, 0L, 1L, -1L, random.nextLong(), random.nextLong() << (places - 3))
            .get(random.nextInt(6));
    long sign = random.nextBoolean() ? Floats.signBit(width) : 0;
    return Scalars.unsigned(sign | exponent << places | (fraction & ((1L << places) - 1)));
  }

  private BigInteger pick(ValueType type) {
    if (type.isFloat() && !type.isVector()) {
      return pickFloat(type.bits());
    }
    BigInteger bits = BigInteger.ZERO;
    for (int lane = 0; lane < type.lanes(); lane++) {
      BigInteger element =
          switch (random.nextInt(5)) {
            case 0 -> BigInteger.valueOf(random.nextInt(5) - 2);
            case 1 -> BigInteger.valueOf(random.nextInt(70));
            case 2 -> BigInteger.ONE.shiftLeft(random.nextInt(type.bits()));
            case 3 -> Scalars.ones(type.bits() - 1).add(BigInteger.valueOf(random.nextInt(2)));
            default -> new BigInteger(type.bits(), random);
          };
      bits = bits.shiftLeft(type.bits()).or(element.and(Scalars.ones(type.bits())));
    }
    return bits;
  }

  /** For the nodes that need memory or a launch, or have two results. */
  private void checkInKernel(Gpu gpu) {
    Graph graph = BitAnalysesTest.lower(gpu);
    List<Probe.Watch> watches = new ArrayList<>();
    for (Block block : graph.blocks()) {
      for (DagNode node : block.nodes()) {
        boolean hasChain = node.operands().stream().anyMatch(x -> x.type() == ValueType.CHAIN);
        for (Value result : node.results()) {
          if (result.type() != ValueType.CHAIN && !block.phis().contains(node)) {
            List<Value> watched = new ArrayList<>(hasChain ? List.of() : node.operands());
            watched.add(result);
            watches.add(new Probe.Watch(block, watched, (_, bits) -> checkSeen(result, bits)));
          }
        }
      }
    }
    byte[] memory = new byte[256 * 16];
    random.nextBytes(memory);
    Size3 size = new Size3(256, 1, 1);
    new DagExecutor(Snapshot.of(graph, 1, watches))
        .run(
            new Grid(1, size, size, Size3.ZERO),
            List.of(new Argument.Buffer(memory)),
            new RunOptions(1, 1_000_000, false));
  }

  private void checkSeen(Value result, List<BigInteger> bits) {
    BigInteger allowed = valueOfTerm(result, bits.subList(0, bits.size() - 1), bits.getLast());
    assertEquals(bits.getLast(), allowed, result.node()::toString);
  }
}
