package dev.lowtide.tests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.dag.Graph;
import dev.lowtide.dag.GraphVerifier;
import dev.lowtide.dag.evaluate.DagExecutor;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.emulator.GpuObject;
import dev.lowtide.launch.Argument;
import dev.lowtide.launch.KernelExecutor;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.pipeline.Phase;
import dev.lowtide.reference.Comparison;
import dev.lowtide.reference.ReferenceInterpreter;
import dev.lowtide.reference.ReferenceResult;
import dev.lowtide.run.EmulatorExecutor;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Each function in {@code tests/rules} makes the rules that it names fire, and gives what the
 * reference interpreter does: right after each of those rules, at the end, and as machine code.
 */
class RulesTest {
  private static final RunOptions OPTIONS = new RunOptions(1, 10_000_000, false);

  @TestFactory
  Stream<DynamicTest> rulesFireAndKeepTheMeaning() throws IOException {
    Pattern chosen = Pattern.compile(System.getProperty("lowtide.rules", ""));
    return RuleCase.all().stream()
        .filter(test -> chosen.matcher(test.toString()).find())
        .map(test -> DynamicTest.dynamicTest(test.toString(), () -> run(test)));
  }

  private static void run(RuleCase test) {
    Compiler compiler = Compiler.of(test.gpu());
    Map<String, Integer> lastStep = new TreeMap<>();
    Graph legal =
        compiler.lower(
            test.module(),
            test.kernel(),
            Phase.LAST,
            new RewriteLog(
                Integer.MAX_VALUE, (step, rule, _, _) -> lastStep.put(rule.name(), step)));
    test.fires()
        .forEach(
            rule ->
                assertTrue(
                    lastStep.containsKey(rule),
                    test + ": " + rule + " is not among " + lastStep.keySet()));
    test.never()
        .forEach(rule -> assertFalse(lastStep.containsKey(rule), test + ": " + rule + " fired"));

    ReferenceResult expected =
        new ReferenceInterpreter(test.module(), RuleCase.KERNEL, test.gpu())
            .observe(test.grid(), test.arguments(), OPTIONS);
    assertTrue(
        IntStream.range(0, bytes(expected.arguments()).length)
            .anyMatch(
                offset -> expected.certainty(0, offset) != ReferenceResult.Certainty.UNDEFINED),
        test + " gives only poison");
    for (String rule : test.fires()) {
      RewriteLog log = new RewriteLog(lastStep.get(rule), (_, _, _, _) -> {});
      Graph partial = compiler.lower(test.module(), test.kernel(), Phase.LAST, log);
      assertEquals(lastStep.get(rule), log.steps());
      GraphVerifier.verify(partial);
      compare(test, expected, "after " + rule, new DagExecutor(partial, log.steps()));
    }
    compare(test, expected, "the legal DAG", new DagExecutor(legal, 1));
    byte[] object = compiler.compile(test.module(), List.of(test.kernel())).object();
    compare(
        test,
        expected,
        "the machine code",
        new EmulatorExecutor(test.name(), GpuObject.load(object), RuleCase.KERNEL));
  }

  private static byte[] bytes(List<Argument> arguments) {
    return ((Argument.Buffer) arguments.getFirst()).bytes();
  }

  private static void compare(
      RuleCase test, ReferenceResult expected, String stage, KernelExecutor executor) {
    List<Argument> actual = test.arguments();
    executor.run(test.grid(), actual, OPTIONS);
    Comparison comparison = expected.compare(actual);
    assertInstanceOf(
        Comparison.Match.class, comparison, () -> test + ", " + stage + ": " + comparison);
  }
}
