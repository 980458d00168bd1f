package dev.lowtide.ir.prepare;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.lowtide.base.Gpu;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.Grid;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.launch.Size3;
import dev.lowtide.reference.ReferenceInterpreter;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** A prepared kernel does on the reference interpreter what the kernel did before. */
class PreparedMeaningTest {
  private static final int BYTES = 1024;

  private static byte[] run(IrModule module, IrFunction kernel, int items) {
    byte[] buffer = new byte[BYTES];
    new Random(1).nextBytes(buffer);
    var size = new Size3(items, 1, 1);
    new ReferenceInterpreter(module, kernel, Gpu.SI)
        .run(
            new Grid(1, size, size, Size3.ZERO),
            List.of(new Argument.Buffer(buffer)),
            new RunOptions(1, 100_000_000, false));
    return buffer;
  }

  private static void assertSameMeaning(String text, int items) {
    IrModule module = Parser.parse("t.ll", text);
    assertArrayEquals(
        run(module, module.kernels().getFirst(), items),
        run(module, PreparationTest.prepare(module).function(), items),
        text);
  }

  private static void assertSameMeaning(String body, String rest) {
    assertSameMeaning(
        "define amdgpu_kernel void @k(ptr addrspace(1) align 16 %p) {\nentry:\n"
            + body
            + "\nret void\n}\n"
            + rest,
        1);
  }

  @Property(seed = "3", tries = 300)
  void anyControlFlow(@ForAll long seed) {
    assertSameMeaning(RandomKernel.write(seed, 1 + Math.floorMod(seed, 40), false), 32);
  }

  /** These barriers are divergent, so a group has one work-item. */
  @Property(seed = "4", tries = 200)
  void anyControlFlowWithBarriers(@ForAll long seed) {
    assertSameMeaning(RandomKernel.write(seed, 1 + Math.floorMod(seed, 25), true), 1);
  }

  @Property(seed = "5", tries = 10)
  void controlFlowThatIsTooDeepToNest(@ForAll long seed) {
    assertSameMeaning(RandomKernel.write(seed, 300, false), 8);
  }

  @Test
  void aLongChainOfEarlyExits() {
    var body = new StringBuilder("%id = call i32 @llvm.amdgcn.workitem.id.x()\nbr label %b0\n");
    var phi = new StringJoiner(", ", "%r = phi i32 ", "\n");
    for (int i = 0; i < 100; i++) {
      body.append(
          "b%1$d:\n%%v%1$d = mul i32 %%id, %1$d\n%%c%1$d = icmp ugt i32 %%id, %1$d\n".formatted(i));
      body.append(
          "br i1 %%c%1$d, label %%b%2$d, label %%e%1$d\ne%1$d:\nbr label %%end\n"
              .formatted(i, i + 1));
      phi.add("[ %%v%1$d, %%e%1$d ]".formatted(i));
    }
    assertSameMeaning(
        "define amdgpu_kernel void @k(ptr addrspace(1) %p) {\n"
            + body
            + "b100:\nbr label %end\nend:\n"
            + phi.add("[ -1, %b100 ]")
            + """
            %at = getelementptr i32, ptr addrspace(1) %p, i32 %id
            store i32 %r, ptr addrspace(1) %at
            ret void
            }
            declare i32 @llvm.amdgcn.workitem.id.x()""",
        128);
  }

  @Test
  void aReturnIsNotDrawnIntoAnEndlessLoop() {
    assertSameMeaning(
        """
        %x = load i32, ptr addrspace(1) %p
        %a = icmp ne i32 %x, 0
        %b = icmp eq i32 %x, 1
        br i1 %a, label %next, label %endless
        next:
        br i1 %b, label %endless, label %done
        endless:
        br label %endless
        done:
        store i32 7, ptr addrspace(1) %p""",
        "");
  }

  @Property(seed = "6", tries = 300)
  void memoryIntrinsics(@ForAll long seed) {
    var random = new Random(seed);
    String name = List.of("memcpy", "memmove", "memset").get(random.nextInt(3));
    int alignment = 1 << random.nextInt(5);
    int length = random.nextInt(random.nextBoolean() ? 20 : 600) / (name.equals("memcpy") ? 2 : 1);
    int target = random.nextInt(16) * alignment;
    int source = random.nextInt(12) * alignment + (name.equals("memcpy") ? 512 + 16 : 0);
    boolean fills = name.equals("memset");
    String intrinsic = "void @llvm." + name + (fills ? ".p1.i64" : ".p1.p1.i64");
    assertSameMeaning(
        """
        %%byte = load i8, ptr addrspace(1) %%p
        %%length = add i64 %d, 0
        %%target = getelementptr i8, ptr addrspace(1) %%p, i32 %d
        %%source = getelementptr i8, ptr addrspace(1) %%p, i32 %d
        call %s(ptr addrspace(1) %%target, %s, i64 %s, i1 false)"""
            .formatted(
                length,
                target,
                source,
                intrinsic,
                !fills ? "ptr addrspace(1) %source" : random.nextBoolean() ? "i8 %byte" : "i8 -91",
                random.nextBoolean() ? "%length" : length),
        "declare "
            + intrinsic
            + "(ptr addrspace(1), "
            + (fills ? "i8" : "ptr addrspace(1)")
            + ", i64, i1)");
  }

  @Test
  void callsWithStructsByValueAndAggregateResults() {
    assertSameMeaning(
        """
        %s = alloca %S, addrspace(5)
        %r = alloca %S, addrspace(5)
        %first = load %S, ptr addrspace(1) %p
        store %S %first, ptr addrspace(5) %s
        br label %loop
        loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %carried = phi %S [ { i32 1, [2 x i16] [i16 2, i16 3] }, %entry ], [ %chosen, %loop ]
        %old = call %S @change(ptr addrspace(5) sret(%S) %r, ptr addrspace(5) byval(%S) %s, i32 %i)
        %odd = trunc i32 %i to i1
        %chosen = select i1 %odd, %S %old, %S %carried
        %made = load %S, ptr addrspace(5) %r
        %at = getelementptr [2 x %S], ptr addrspace(1) %p, i32 %i
        %inner = extractvalue %S %made, 1
        %mixed = insertvalue %S %carried, [2 x i16] %inner, 1
        %half = insertvalue [2 x %S] poison, %S %made, 0
        %both = insertvalue [2 x %S] %half, %S %mixed, 1
        store [2 x %S] %both, ptr addrspace(1) %at
        %next = add i32 %i, 1
        %more = icmp ult i32 %next, 4
        br i1 %more, label %loop, label %done
        done:
        %pair = cmpxchg ptr addrspace(1) %p, i32 0, i32 1 monotonic monotonic
        %frozen = freeze { i32, i1 } %pair
        %seen = extractvalue { i32, i1 } %frozen, 0
        %entry.1 = load i32, ptr addrspace(4) getelementptr ([2 x i32], ptr addrspace(4) @table, i32 0, i32 1)
        %sum = add i32 %seen, %entry.1
        store i32 %sum, ptr addrspace(1) %p""",
        """
        %S = type { i32, [2 x i16] }
        @table = addrspace(4) constant [2 x i32] [i32 5, i32 6]
        define %S @change(ptr addrspace(5) sret(%S) %result, ptr addrspace(5) byval(%S) %own, i32 %n) {
          %before = load %S, ptr addrspace(5) %own
          %x = load i32, ptr addrspace(5) %own
          %y = add i32 %x, %n
          store i32 %y, ptr addrspace(5) %own
          %after = load %S, ptr addrspace(5) %own
          store %S %after, ptr addrspace(5) %result
          %low = icmp ult i32 %n, 2
          br i1 %low, label %one, label %other
        one:
          ret %S %before
        other:
          ret %S %after
        }""");
  }
}
