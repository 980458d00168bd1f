package dev.lowtide.dag.nodes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.dag.Access;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.Graph;
import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.ShaderItem;
import dev.lowtide.dag.Snapshot;
import dev.lowtide.dag.Space;
import dev.lowtide.dag.TermItem;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.pipeline.Phase;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** A graph writes the same whether its nodes run or state their terms, on seeded memory. */
class EffectTermsTest {
  private static final String PROGRAMS =
      """
      define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %x) {
        %stack = alloca [4 x i32], addrspace(5)
        %id = call i32 @llvm.amdgcn.workitem.id.x()
        %from = getelementptr i16, ptr addrspace(1) %p, i32 %id
        %short = load i16, ptr addrspace(1) %from
        %signed = sext i16 %short to i32
        %many = load <4 x i32>, ptr addrspace(1) %p
        store <4 x i32> %many, ptr addrspace(5) %stack
        %index = and i32 %x, 15
        %slot = getelementptr i8, ptr addrspace(5) %stack, i32 %index
        %byte = load i8, ptr addrspace(5) %slot
        %to = getelementptr i8, ptr addrspace(1) %q, i32 %index
        store i8 %byte, ptr addrspace(1) %to
        %far = getelementptr i32, ptr addrspace(1) %q, i32 8
        store i32 %signed, ptr addrspace(1) %far
        %odd = getelementptr i8, ptr addrspace(1) %q, i32 41
        %wide = load i72, ptr addrspace(1) %from, align 1
        store i72 %wide, ptr addrspace(1) %odd, align 1
        ret void
      }
      define amdgpu_vs void @shader() {
        %index = load i32, ptr addrspace(8) getelementptr (i32, ptr addrspace(8) null, i32 5)
        %low = and i32 %index, 63
        %entry = getelementptr <4 x float>, ptr addrspace(9) null, i32 %low
        %colour = load <4 x float>, ptr addrspace(9) %entry
        %mixed = shufflevector <4 x float> %colour, <4 x float> <float 0.0, float 1.0, float 0.0, float 0.0>, <4 x i32> <i32 3, i32 4, i32 5, i32 1>
        call void @llvm.r600.store.swizzle(<4 x float> %mixed, i32 1, i32 2)
        ret void
      }
      declare i32 @llvm.amdgcn.workitem.id.x()
      declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
      """;

  private final Set<Class<?>> checked = new HashSet<>();

  @Test
  void holdForEveryNodeThatHasOne() throws Exception {
    checkEachPhase(Gpu.SI, "k");
    checkEachPhase(Gpu.R600, "k");
    checkEachPhase(Gpu.R600, "shader");
    assertEquals(Set.copyOf(BitAnalysesTest.operations(Effect.class::isAssignableFrom)), checked);
  }

  private void checkEachPhase(Gpu gpu, String function) {
    IrModule module = Parser.parse("test", PROGRAMS);
    Compiler.of(gpu)
        .lower(
            module,
            module.function(function).orElseThrow(),
            Phase.LAST,
            RewriteLog.unlimited(),
            this::check);
  }

  private void check(Graph graph) {
    for (int seed = 0; seed < 16; seed++) {
      Snapshot snapshot = Snapshot.of(graph, seed);
      VirtualFrame frame =
          Truffle.getRuntime().createVirtualFrame(new Object[0], snapshot.frame().descriptor());
      var running = new Item(seed);
      var stating = new Item(seed);
      Map<Value, Bits> terms = new HashMap<>();
      for (DagNode node : snapshot.graph().block(0).nodes()) {
        node.run(frame, running.as(WorkItem.class));
        state(node, stating, terms);
      }
      assertFalse(running.written.isEmpty());
      assertEquals(running.written, stating.written);
    }
  }

  private void state(DagNode node, Item item, Map<Value, Bits> terms) {
    List<Bits> inputs =
        node.operands().stream().filter(x -> x.type() != ValueType.CHAIN).map(terms::get).toList();
    if (node instanceof Effect effect) {
      checked.add(node.operation());
      effect.state(item, inputs).forEach(result -> terms.put(node.result(), result));
    } else if (node.type() != ValueType.CHAIN) {
      node.results()
          .forEach(
              result ->
                  terms.put(
                      result,
                      node.term(result.index(), inputs, Bits.of(result.type().totalBits(), 0))));
    }
  }

  /**
   * Memory in which each dword starts as a seeded multiple of 16, or as any number in global
   * memory.
   */
  private static final class Item implements TermItem {
    private final int seed;
    private final Map<List<?>, Long> written = new HashMap<>();

    Item(int seed) {
      this.seed = seed;
    }

    private long read(Space space, long address, int bytes) {
      long bits = 0;
      for (int index = 0; index < bytes; index++) {
        long at = address + index;
        long dword = new SplittableRandom(seed * 1009L + at / 4 * 31 + space.number()).nextLong();
        boolean isPointer =
            space == Space.PARAMETER ? at < 44 : space == Space.CONSTANT && at % 4096 < 16;
        long initial = (isPointer ? dword & 0xfffff0 : dword) >> (at % 4 * 8) & 0xff;
        bits |= written.getOrDefault(List.of(space, at), initial) << (8 * index);
      }
      return bits;
    }

    private long write(Access access, long address, LongUnaryOperator function) {
      long old = read(access.space(), address, access.bytes());
      for (int index = 0; index < access.bytes(); index++) {
        written.put(
            List.of(access.space(), address + index),
            function.applyAsLong(old) >> (8 * index) & 0xff);
      }
      return old;
    }

    private long given(LaunchValue value) {
      return value.isPointer() ? 4096 : seed;
    }

    /** As much of a work-item as these programs use. */
    <T> T as(Class<T> face) {
      return face.cast(
          Proxy.newProxyInstance(
              face.getClassLoader(),
              new Class<?>[] {face},
              (_, method, x) ->
                  switch (method.getName()) {
                    case "launchValue" -> given((LaunchValue) x[0]);
                    case "load" ->
                        read(((Access) x[1]).space(), (long) x[2], ((Access) x[1]).bytes());
                    case "store" -> write((Access) x[1], (long) x[2], _ -> (long) x[3]);
                    case "update" -> write((Access) x[1], (long) x[2], (LongUnaryOperator) x[3]);
                    case "asShader" -> as(ShaderItem.class);
                    case "constant" -> (Object) (int) read((Space) x[0], 4L * (int) x[1], 4);
                    case "export" ->
                        written.put(List.of(x[0], x[1]), Integer.toUnsignedLong((int) x[2]));
                    default -> throw new UnsupportedOperationException(method.getName());
                  }));
    }

    private static long value(Bits constant) {
      return new Formula(constant).value(_ -> BigInteger.ZERO).longValue();
    }

    @Override
    public Bits launchValue(LaunchValue value, int width) {
      return Bits.of(width, given(value));
    }

    @Override
    public void assume(Bits truth) {
      assertEquals(1, value(truth));
    }

    @Override
    public Bits load(Access access, Bits address) {
      return Bits.join(
          access.bytes(), index -> Bits.of(8, read(access.space(), value(address) + index, 1)));
    }

    @Override
    public void update(Access access, Bits address, Bits happens, UnaryOperator<Bits> function) {
      Bits data = function.apply(load(access, address));
      for (int index = 0; index < access.bytes() && value(happens) == 1; index++) {
        written.put(List.of(access.space(), value(address) + index), value(data.element(index, 8)));
      }
    }

    @Override
    public void export(ShaderPort target, int dword, Bits bits) {
      written.put(List.of(target, dword), value(bits));
    }
  }
}
