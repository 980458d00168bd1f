package dev.lowtide.tests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.integer.AddNode;
import dev.lowtide.dag.nodes.integer.ShiftNode;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.ir.IrModule;
import dev.lowtide.ir.parser.Parser;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.pipeline.Phase;
import dev.lowtide.pipeline.userrules.UserRules;
import dev.lowtide.tests.Cli;
import dev.lowtide.tests.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The AArch64, ARM and x86 rule sets make the choices of those machines, and keep the meaning. */
class ExampleRulesTest {
  private static final Path MASKS = Project.file("examples/rules/masks.ll");
  private static final Map<String, List<Rewrite>> SETS = new HashMap<>();

  @TempDir Path folder;

  private static Path file(String set) {
    return Project.file("examples/rules/" + set + ".java");
  }

  private static List<Rewrite> rules(String set) {
    return SETS.computeIfAbsent(set, _ -> UserRules.load(List.of(file(set))));
  }

  /** The nodes of a function of the example file, after the first combine. */
  private static List<DagNode> combined(String function, List<Rewrite> rules) throws IOException {
    String source = Files.readString(MASKS);
    IrFunction callee = Parser.parse("masks", source).function(function).orElseThrow();
    IrModule module =
        Parser.parse(
            "masks",
            source
                + RuleCase.caller(callee, "")
                + """
        declare i32 @llvm.amdgcn.workgroup.id.x()
        declare i32 @llvm.amdgcn.workitem.id.x()
        """);
    return Compiler.of(Gpu.SI)
        .with(rules)
        .lower(
            module,
            module.function(RuleCase.KERNEL).orElseThrow(),
            Phase.COMBINE,
            RewriteLog.unlimited())
        .blocks()
        .stream()
        .flatMap(block -> block.nodes().stream())
        .toList();
  }

  /** In the last, the compiler gives way: alone it takes 17, which is inline. */
  @ParameterizedTest
  @CsvSource({
    "Arm, byte_mask, and, ff",
    "X86, byte_mask, and, ff",
    "Arm, short_mask, and, ffff",
    "X86, short_mask, and, ffff",
    "Arm, inverted_byte, and, ffffff5a",
    "AArch64, repeated_field, xor, 0f0f0f0f",
    "AArch64, nearly_inline, and, 11111111"
  })
  void aMaskIsTheOneThatTheMachineLikes(String set, String function, String operation, String mask)
      throws IOException {
    assertEquals(
        List.of(Long.parseLong(mask, 16)),
        combined(function, rules(set)).stream()
            .filter(node -> node.name().equals(operation))
            .map(node -> node.operand(1).longValue())
            .toList());
  }

  @Test
  void withoutAHookTheCompilerChooses() throws IOException {
    assertTrue(
        combined("nearly_inline", List.of()).stream()
            .anyMatch(node -> node.name().equals("and") && node.operand(1).is(17)));
  }

  @Test
  void x86MergesVectorShifts() throws IOException {
    List<DagNode> shifts =
        combined("shift_pair", rules("X86")).stream()
            .filter(node -> node instanceof ShiftNode && node.type().isVector())
            .toList();
    assertEquals(List.of("shift-left"), shifts.stream().map(DagNode::name).toList());
    assertTrue(shifts.getFirst().operand(1).uniformConstant().is(2));
  }

  @Test
  void x86NarrowsAVectorOperation() throws IOException {
    assertEquals(
        List.of(ValueType.V4I32),
        combined("low_half", rules("X86")).stream()
            .filter(node -> node instanceof AddNode && node.type().isVector())
            .map(DagNode::type)
            .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"AArch64", "Arm", "X86"})
  void theDagStillRunsRight(String set) {
    assertEquals(
        Set.of("match"),
        Set.copyOf(
            Cli.run("check", MASKS, "--rules", file(set), "--target", "si", "--json")
                .expect(0)
                .column("verdict")));
  }

  @Test
  void aHookThatChangesADemandedBitIsNamed() throws IOException {
    Path rules =
        mine(
            """
        @ConstantChoice(name = "greedy", on = Op.AND, identity = "")
        static java.util.OptionalLong f(Term t) { return java.util.OptionalLong.of(0x1ff); }""");
    Cli result =
        Cli.run(
                "check",
                MASKS,
                "--kernel",
                "byte_mask",
                "--rules",
                rules,
                "--target",
                "si",
                "--json")
            .expect(1);
    assertEquals(List.of("greedy"), result.column("rule"));
  }

  @Test
  void aRuleThatDoesNotAskForVectorsSeesNone() throws IOException {
    Path rules =
        mine(
            """
        @Combine(name = "scalar", on = {Op.ADD, Op.SHL, Op.CONSTANT}, identity = "")
        static Term f(Term t) { if (t.lanes() > 1) throw new IllegalStateException(); return null; }""");
    for (String function : List.of("low_half", "shift_pair")) {
      assertTrue(
          combined(function, UserRules.load(List.of(rules))).stream()
              .anyMatch(node -> node.type().isVector()));
    }
  }

  private Path mine(String members) throws IOException {
    return Files.writeString(
        folder.resolve("Mine.java"),
        "import dev.lowtide.rules.*;\nclass Mine {\n" + members + "\n}\n");
  }
}
