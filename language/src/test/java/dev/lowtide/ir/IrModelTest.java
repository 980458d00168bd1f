package dev.lowtide.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.ir.IrType.IntType;
import dev.lowtide.ir.IrType.PointerType;
import dev.lowtide.ir.IrType.StructType;
import dev.lowtide.ir.IrType.VectorType;
import dev.lowtide.ir.Operation.Branch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrModelTest {
  @Test
  void layoutFollowsTheTarget() {
    IrType struct =
        new StructType(
            List.of(
                IrType.I8, new PointerType(1), new VectorType(IrType.FLOAT, 3), new IntType(24)),
            false);
    DataLayout si = new DataLayout(Gpu.SI);
    assertEquals(
        List.of(0L, 8L, 16L, 32L),
        IntStream.range(0, 4).mapToObj(i -> si.offset(struct, i)).toList());
    assertEquals(48, si.allocationSize(struct));
    assertEquals(4, new DataLayout(Gpu.R600).offset(struct, 1));
    assertEquals(12, si.storeSize(struct.member(2)));
    assertEquals(2, si.storeSize(new VectorType(IrType.I1, 9)));
    assertEquals(8, si.alignment(new IntType(128)));
    assertEquals(5, si.allocationSize(new StructType(List.of(IrType.I8, IrType.I32), true)));
  }

  @ParameterizedTest
  @CsvSource({
    "llvm.memcpy.p1i8.p5i8.i64, llvm.memcpy",
    "llvm.vector.reduce.fadd.v4f32, llvm.vector.reduce.fadd",
    "llvm.amdgcn.mul.i24.i32, llvm.amdgcn.mul.i24",
    "llvm.convert.to.fp16.f32, llvm.convert.to.fp16",
    "llvm.amdgcn.s.barrier, llvm.amdgcn.s.barrier",
    "sqrt.f32, ''"
  })
  void anIntrinsicLosesItsTypeSuffixes(String name, String base) {
    assertEquals(base, IntrinsicNames.baseName(name));
  }

  /** A block dominates those that can no longer be reached once it is taken away. */
  @Property(tries = 200, seed = "1")
  void dominanceAgreesWithItsDefinition(@ForAll long seed) {
    Random random = new Random(seed);
    SourceLocation here = SourceLocation.startOf("random");
    IrFunction function = new IrFunction("f", "", IrType.VOID, List.of(), here);
    List<BasicBlock> blocks = function.blocks();
    IntStream.range(0, 9).forEach(i -> blocks.add(new BasicBlock("b" + i)));
    for (BasicBlock block : blocks) {
      List<BasicBlock> targets = random.ints(2, 1, 9).mapToObj(blocks::get).toList();
      block
          .instructions()
          .add(
              new Instruction(
                  new Branch(), IrType.VOID, List.of(Constant.of(true)), targets, "", here));
    }
    ControlFlow flow = new ControlFlow(function);
    DominatorTree tree = new DominatorTree(flow);
    for (BasicBlock removed : flow.reversePostOrder()) {
      Set<BasicBlock> reached = new HashSet<>();
      Deque<BasicBlock> pending = new ArrayDeque<>(List.of(function.entry()));
      while (!pending.isEmpty()) {
        BasicBlock block = pending.pop();
        if (!block.equals(removed) && reached.add(block)) {
          pending.addAll(block.successors());
        }
      }
      for (BasicBlock block : flow.reversePostOrder()) {
        assertEquals(!reached.contains(block), tree.dominates(removed, block));
      }
    }
  }
}
