package dev.lowtide.ir.prepare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.Region;
import dev.lowtide.ir.BasicBlock;
import dev.lowtide.ir.Instruction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.IrPrinter;
import dev.lowtide.ir.Operation;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.ir.parser.Verifier;
import java.util.List;
import java.util.StringJoiner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shape of prepared kernels, and the refusals. */
class PreparationTest {
  private static final String HEAD =
      "define amdgpu_kernel void @k(ptr addrspace(1) %p, i1 %a, i1 %b, i32 %n) {\nentry:\n";

  /** Prepares the first kernel, and checks the result's form. */
  static PreparedFunction prepare(IrModule module) {
    PreparedFunction prepared = Preparation.prepare(module, module.kernels().getFirst(), Gpu.SI);
    assertTrue(StructureChecker.accepts(prepared));
    Verifier.verify(prepared.function());
    return prepared;
  }

  private static PreparedFunction prepare(String text) {
    return prepare(Parser.parse("t.ll", text));
  }

  /**
   * A kernel whose blocks each store something, from a list such as {@code entry a x y; x y; y}.
   */
  private static String flow(String blocks) {
    var text = new StringBuilder(HEAD.replace("entry:\n", ""));
    for (String block : blocks.split("; ", -1)) {
      Object[] words = block.split(" ", -1);
      String end =
          words.length == 1
              ? "ret void"
              : words.length == 2 ? "br label %%%s" : "br i1 %%%s, label %%%s, label %%%s";
      text.append(
          ("%s:\nstore volatile i32 0, ptr addrspace(1) %%p\n" + end + "\n").formatted(words));
    }
    return text + "}";
  }

  private static String shape(List<Region<BasicBlock>> regions) {
    var text = new StringBuilder();
    for (Region<BasicBlock> region : regions) {
      text.append(
          switch (region) {
            case Region.Code(BasicBlock block) -> "P".repeat(block.phis().size()) + ".";
            case Region.If(List<Region<BasicBlock>> then, List<Region<BasicBlock>> otherwise) ->
                "if(" + shape(then) + "|" + shape(otherwise) + ")";
            case Region.Loop(List<Region<BasicBlock>> body) -> "loop(" + shape(body) + ")";
          });
    }
    return text.toString();
  }

  private static int depth(List<Region<BasicBlock>> regions) {
    int deepest = 0;
    for (Region<BasicBlock> region : regions) {
      if (region
          instanceof Region.If(List<Region<BasicBlock>> then, List<Region<BasicBlock>> otherwise)) {
        deepest = Math.max(deepest, 1 + Math.max(depth(then), depth(otherwise)));
      }
    }
    return deepest;
  }

  /** A dot is a block, and a P a phi. These kernels have no values, so each phi is a flag. */
  @ParameterizedTest
  @CsvSource({
    "'e x; x y; y', .",
    "'e a x y; x y; y', .if(.|.).",
    "'e a x y; x z; y z; z', .if(.|.).",
    "'e a x y; x; y', .if(.|.).",
    "'e h; h a h z; z', .loop(.).",
    "'e a h z; h b z h; z', .if(.loop(.).|.).",
    "'e h; h a x z; x h; z', .loop(.if(.|.).).",
    "'e h; h i; i a i l; l b h z; z', .loop(.loop(.).).",
    "'e h; h a x z; x b h z; z', .loop(.if(.|.)P.).",
    "'e a x y; x b w y; w z; y z; z', .if(.if(.|.).|.)P.if(.|.).",
    "'e h; h a x y; x b h w; y z; w z; z', .loop(.if(.|.)PP.)P.if(.|.).",
    "'e h; h h', .loop(.)."
  })
  void structuredFlowNeedsNoFlags(String blocks, String expected) {
    assertEquals(expected, shape(prepare(flow(blocks)).body()));
  }

  @Test
  void aLongChainOfEarlyExitsStaysShallow() {
    var blocks = new StringJoiner("; ");
    for (int i = 0; i < 5000; i++) {
      blocks.add("b" + i + " a b" + (i + 1) + " b5000");
    }
    assertTrue(depth(prepare(flow(blocks + "; b5000")).body()) <= 33);
  }

  /** Work-items that leave an inner loop early must wait for the rest before the barrier. */
  @ParameterizedTest
  @CsvSource({"'e h; h a h w; w b h z; z'", "'e a x w; x a x w; w b x z; z'"})
  void aLoopThatSkipsTheBarrierBecomesAnInnerOne(String blocks) {
    String text =
        flow(blocks).replace("w:\n", "w:\ncall void @llvm.amdgcn.s.barrier()\n")
            + "\ndeclare void @llvm.amdgcn.s.barrier()";
    String shape = shape(prepare(text).body()).replace("P", "");
    assertTrue(shape.matches("\\.loop\\(.*loop\\(\\.\\).*\\.\\..*"), shape);
  }

  @Test
  void promotesFieldsAndPointersButNotVolatileOrIndexedMemory() {
    String text =
        HEAD
            + """
            %pair = alloca { float, i32 }, addrspace(5)
            %pointer = alloca ptr addrspace(5), addrspace(5)
            %shared = alloca i32, addrspace(5)
            %table = alloca [4 x i32], addrspace(5)
            store ptr addrspace(5) %pair, ptr addrspace(5) %pointer
            %again = load ptr addrspace(5), ptr addrspace(5) %pointer
            store { float, i32 } { float 1.0, i32 2 }, ptr addrspace(5) %again
            %bits = load i32, ptr addrspace(5) %pair
            store volatile i32 %bits, ptr addrspace(5) %shared
            %at = getelementptr i32, ptr addrspace(5) %table, i32 %n
            store i32 %bits, ptr addrspace(5) %at
            ret void
            }""";
    assertEquals(
        List.of("shared", "table"),
        prepare(text).function().entry().instructions().stream()
            .filter(instruction -> instruction.operation() instanceof Operation.Alloca)
            .map(Instruction::name)
            .toList());
  }

  @Test
  void leavesItsInputAloneAndRepeatsItself() {
    IrModule module = Parser.parse("t.ll", RandomKernel.write(7, 60, true));
    String before = IrPrinter.print(module);
    assertEquals(
        IrPrinter.print(prepare(module).function()), IrPrinter.print(prepare(module).function()));
    assertEquals(before, IrPrinter.print(module));
  }

  @Property(seed = "2", tries = 300)
  void anyFlowWithBarriersGetsItsStructure(@ForAll long seed) {
    assertFalse(
        prepare(RandomKernel.write(seed, 1 + Math.floorMod(seed, 40), true)).body().isEmpty());
  }

  private static String refusal(String text) {
    return assertThrows(InputException.class, () -> prepare(text)).getMessage();
  }

  @Test
  void refusesCallsThatCannotBeInlined() {
    String kernel = HEAD + "call void @f()\nret void\n}\n";
    String calls = "define void @%s() {\ncall void @%s()\nret void\n}\n";
    assertEquals(
        "t.ll:3:1: error: call to @f, which is not defined", refusal(kernel + "declare void @f()"));
    assertEquals(
        "t.ll:11:1: error: recursion is not supported: @f calls @g calls @f",
        refusal(kernel + calls.formatted("f", "g") + calls.formatted("g", "f")));
  }

  @Test
  void refusesExponentialGrowthBeforeItHappens() {
    var text =
        new StringBuilder(
            HEAD + "call void @f0()\nret void\n}\ndefine void @f80() {\nret void\n}\n");
    for (int i = 0; i < 80; i++) {
      text.append(
          "define void @f%d() {\ncall void @f%d()\ncall void @f%2$d()\nret void\n}\n"
              .formatted(i, i + 1));
    }
    assertTrue(refusal(text.toString()).contains("once its calls are inlined"));
  }
}
