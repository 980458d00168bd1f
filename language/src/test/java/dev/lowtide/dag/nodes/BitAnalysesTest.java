package dev.lowtide.dag.nodes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.backend.r600.R600Target;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.GraphEditor;
import dev.lowtide.dag.KernelLayout;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.Origin;
import dev.lowtide.dag.Probe;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.evaluate.DagExecutor;
import dev.lowtide.dag.nodes.convert.AnyExtendNode;
import dev.lowtide.dag.nodes.integer.DivisionNode;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.pipeline.Phase;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What each node says of its bits and elements holds for what it computes: for every value of two
 * unknowns at 4 bits, and for many at 32.
 */
class BitAnalysesTest {
  private static final SourceLocation HERE = SourceLocation.startOf("test");
  private static final ValueType I4 = ValueType.integer(4);
  private static final int SHAPES = 12;
  private static final Set<String> ANALYSES = Set.of("knownBits", "signBits");

  /** Has the nodes that need memory, a launch, control flow or a second result. */
  private static final String KERNEL =
      """
      define amdgpu_kernel void @k(ptr addrspace(1) %p) {
      entry:
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %size = call i32 @llvm.r600.read.local.size.x()
        %at = getelementptr [2 x i64], ptr addrspace(1) %p, i32 %id
        %next = getelementptr i8, ptr addrspace(1) %at, i32 1
        %a = load i8, ptr addrspace(1) %at
        %b = load i8, ptr addrspace(1) %next
        %x = zext i8 %a to i32
        %y = sext i8 %b to i32
        %odd = trunc i32 %x to i1
        br i1 %odd, label %arm, label %join
      arm:
        store volatile i32 %size, ptr addrspace(1) %at
        br label %join
      join:
        %small = phi i32 [ %x, %entry ], [ %id, %arm ]
        %signed = phi i32 [ %y, %entry ], [ -7, %arm ]
        %u = zext i32 %small to i64
        %v = sext i32 %signed to i64
        %left = shl i64 %u, 28
        %right = shl i64 %v, 4
        %marked = or i64 %right, 5
        %sum = add i64 %left, %marked
        %difference = sub i64 %left, %marked
        %result = xor i64 %sum, %difference
        store i64 %result, ptr addrspace(1) %at
        ret void
      }
      declare i32 @llvm.amdgcn.workitem.id.x()
      declare i32 @llvm.r600.read.local.size.x()
      """;

  private final Random random = new Random(1);
  private final KernelLayout layout = lower(Gpu.R600).layout();
  private final Set<Class<?>> checked = new HashSet<>();

  @Test
  void holdForEveryNodeThatHasThem() throws Exception {
    ValueType nibbles = I4.times(4);
    check(BitSamples.LANEWISE, I4, 256);
    check(BitSamples.ON_SCALARS, I4, 256);
    check(BitSamples.LANEWISE, nibbles, 32);
    check(BitSamples.ON_VECTORS, nibbles, 256);
    check(BitSamples.LANEWISE, ValueType.I32, 64);
    check(BitSamples.ON_SCALARS, ValueType.I32, 64);
    check(BitSamples.ON_DWORDS, ValueType.I32, 256);
    check(BitSamples.ON_VECTORS, ValueType.V4I32, 32);
    for (Gpu gpu : Gpu.values()) {
      checkInKernel(gpu);
    }
    assertEquals(
        List.of(),
        operations(BitAnalysesTest::hasAnalysis).stream()
            .filter(node -> !checked.contains(node))
            .toList(),
        "nodes without a sample");
  }

  private void check(List<BitSamples.Operation> operations, ValueType type, int trials) {
    for (BitSamples.Operation operation : operations) {
      for (int shape = 0; shape < SHAPES; shape++) {
        Graph graph = new Graph("k", HERE, new R600Target(), 1, 0);
        graph.setLayout(layout);
        Builder b = new Builder(new GraphEditor(graph), graph.block(0), new Origin(HERE, 0, 0));
        Value x = b.launchValue(LaunchValue.GROUP_ID_X, type.element());
        Value y = b.launchValue(LaunchValue.GROUP_ID_Y, type.element());
        Value result =
            operation.of(
                b,
                BitSamples.partlyKnown(b, x, type, random),
                BitSamples.partlyKnown(b, y, type, random));
        for (int trial = 0; trial < trials && result.node() instanceof PureNode node; trial++) {
          boolean isExhaustive = type.bits() == 4 && trials == 256;
          checkOnce(
              node,
              Map.of(
                  x, (isExhaustive ? trial : random.nextLong()) & type.mask(),
                  y, (isExhaustive ? trial / 16 : random.nextLong()) & type.mask()));
        }
      }
    }
  }

  private void checkOnce(PureNode node, Map<Value, Long> unknowns) {
    Object[] inputs = node.operands().stream().map(operand -> valueOf(operand, unknowns)).toArray();
    Supplier<String> where = () -> node + " on " + Arrays.deepToString(inputs);
    long[] results = lanes(node.evaluate(inputs));
    long defined = 0;
    for (int lane = 0; lane < results.length; lane++) {
      if (!(node instanceof DivisionNode && lanes(inputs[1])[lane] == 0)) {
        checkKnown(node.result(), lane, results[lane], where);
        defined |= node.result().isUndefined(lane, 0) ? 0 : 1L << lane;
      }
      assertTrue(
          !node.result().isUndefined(lane, 0)
              || ignoresUnknowns(node.result(), lane, results[lane], unknowns),
          where);
    }
    // What an any-extension adds is junk, which may change with the operand.
    long bits =
        BitSamples.sparse(random)
            & KnownBits.low(1 + random.nextInt(node.bits()))
            & (node instanceof AnyExtendNode ? node.operand(0).type().mask() : -1L);
    long elements = node.type().isVector() ? random.nextLong() & defined : defined;

    Value simpler = node.type().isVector() ? null : node.bypass(bits);
    if (simpler != null) {
      assertAgree(results, lanes(valueOf(simpler, unknowns)), bits, elements, where);
    }
    simpler = node.type().isVector() ? node.bypassElements(elements) : null;
    if (simpler != null
        && node.operands().stream()
            .noneMatch(operand -> node instanceof LanewiseNode && hasUndefined(operand))) {
      assertAgree(results, lanes(valueOf(simpler, unknowns)), -1L, elements, where);
    }
    Object[] changed = new Object[inputs.length];
    Arrays.setAll(changed, index -> scrambled(node, index, inputs[index], bits, elements));
    assertAgree(results, lanes(node.evaluate(changed)), bits, elements, where);
  }

  private static boolean hasUndefined(Value value) {
    return IntStream.range(0, value.type().lanes()).anyMatch(lane -> value.isUndefined(lane, 0));
  }

  private static boolean ignoresUnknowns(
      Value value, int lane, long result, Map<Value, Long> unknowns) {
    Map<Value, Long> others = new HashMap<>(unknowns);
    others.replaceAll((unknown, bits) -> ~bits & unknown.type().mask());
    return lanes(valueOf(value, others))[lane] == result;
  }

  /** An operand with other bits wherever the node says that it does not need them. */
  private Object scrambled(PureNode node, int index, Object input, long bits, long elements) {
    Value operand = node.operand(index);
    if (operand.uniformConstant() != null) {
      return input;
    }
    long neededBits = node.demandedBits(index, bits);
    long neededElements =
        operand.type().isVector()
            ? node.demandedElements(index, node.type().isVector() ? elements : bits)
            : 1;
    long[] lanes = lanes(input);
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] ^=
          random.nextLong()
              & operand.type().mask()
              & ((neededElements >> lane & 1) != 0 ? ~neededBits : -1L);
    }
    return operand.type().isVector() ? LongStream.of(lanes).boxed().toArray() : (Object) lanes[0];
  }

  private void checkKnown(Value value, int lane, long bits, Supplier<String> where) {
    checked.add(value.node().operation());
    KnownBits known = value.knownBits(lane, 0);
    assertEquals(0, (bits & known.zeros()) | (~bits & known.ones()), where);
    int significant = BigInteger.valueOf(Scalars.signExtend(bits, value.bits())).bitLength();
    assertTrue(significant <= value.bits() - value.signBits(lane, 0), where);
  }

  private static void assertAgree(
      long[] expected, long[] actual, long bits, long elements, Supplier<String> where) {
    for (int lane = 0; lane < expected.length; lane++) {
      assertEquals(
          0, (elements >> lane & 1) == 0 ? 0 : (expected[lane] ^ actual[lane]) & bits, where);
    }
  }

  private static long[] lanes(Object data) {
    return data instanceof Object[] vector
        ? Stream.of(vector).mapToLong(Long.class::cast).toArray()
        : new long[] {(Long) data};
  }

  private static Object valueOf(Value value, Map<Value, Long> unknowns) {
    return unknowns.containsKey(value)
        ? unknowns.get(value)
        : ((PureNode) value.node())
            .evaluate(
                value.node().operands().stream()
                    .map(operand -> valueOf(operand, unknowns))
                    .toArray());
  }

  static Graph lower(Gpu gpu) {
    IrModule module = Parser.parse("test", KERNEL);
    return Compiler.of(gpu)
        .lower(module, module.function("k").orElseThrow(), Phase.LAST, RewriteLog.unlimited());
  }

  /**
   * Runs the legal DAG with every byte as each of its two inputs, and watches every scalar in it.
   */
  private void checkInKernel(Gpu gpu) {
    Graph graph = lower(gpu);
    Size3 size = new Size3(256, 1, 1);
    for (Block block : graph.blocks()) {
      List<Value> values =
          block.nodes().stream()
              .filter(node -> node.type() != ValueType.CHAIN && node.type().isNarrow())
              .map(DagNode::result)
              .toList();
      var watch =
          new Probe.Watch(
              block,
              values,
              (_, bits) -> {
                for (int index = 0; index < values.size(); index++) {
                  Value value = values.get(index);
                  checkKnown(value, 0, bits.get(index).longValue(), value.node()::toString);
                }
              });
      byte[] memory = new byte[256 * 16];
      for (int item = 0; item < 256; item++) {
        memory[16 * item] = (byte) item;
        memory[16 * item + 1] = (byte) (item * 37);
      }
      new DagExecutor(Snapshot.of(graph, 1, List.of(watch)))
          .run(
              new Grid(1, size, size, Size3.ZERO),
              List.of(new Argument.Buffer(memory)),
              new RunOptions(1, 1_000_000, false));
    }
  }

  /** The classes of some of the operations. */
  static List<Class<?>> operations(Predicate<Class<?>> isWanted) throws Exception {
    Path root = Path.of(DagNode.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<Class<?>> operations = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root.resolve("dev/lowtide"))) {
      for (Path file :
          files.filter(path -> path.toString().matches(".*Node(Gen)?\\.class")).toList()) {
        String name =
            root.relativize(file)
                .toString()
                .replaceFirst("\\.class$", "")
                .replaceAll("[/\\\\]", ".");
        Class<?> type = Class.forName(name, false, DagNode.class.getClassLoader());
        if (DagNode.class.isAssignableFrom(type)
            && !java.lang.reflect.Modifier.isAbstract(type.getModifiers())
            && isWanted.test(type)) {
          operations.add(name.endsWith("Gen") ? type.getSuperclass() : type);
        }
      }
    }
    assertFalse(operations.isEmpty());
    return operations;
  }

  private static boolean hasAnalysis(Class<?> type) {
    return type != DagNode.class
        && (Stream.of(type.getDeclaredMethods())
                .anyMatch(method -> ANALYSES.contains(method.getName()))
            || hasAnalysis(type.getSuperclass()));
  }
}
