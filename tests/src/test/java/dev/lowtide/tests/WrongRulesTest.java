package dev.lowtide.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.lowtide.base.Gpu;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.check.fuzz.KernelGenerator;
import dev.lowtide.check.reduce.Specimen;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.pipeline.userrules.UserRules;
import dev.lowtide.run.Build;
import dev.lowtide.run.Settings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WrongRulesTest {
  private static final RunOptions RUN = new RunOptions(1, 10_000_000, false);

  /**
   * The rules are all in force at first, and each leaves once it has been named. A kernel in which
   * none of them fires is not run.
   */
  @Test
  void everySubtlyWrongRuleIsFoundAndNamed() {
    List<Rewrite> hidden =
        new ArrayList<>(UserRules.load(List.of(Project.file("tests/wrong-rules/WrongRules.java"))));
    assertEquals(22, hidden.size());
    Settings settings = with(hidden);
    for (int index = 0; index < 4000 && !hidden.isEmpty(); index++) {
      Specimen specimen = KernelGenerator.generate(1, index, Gpu.SI, settings);
      Set<String> fired = new HashSet<>();
      specimen
          .build()
          .lower(
              "k",
              new RewriteLog(Integer.MAX_VALUE, (_, rule, _, _) -> fired.add(rule.name())),
              _ -> {});
      if (hidden.stream().anyMatch(rule -> fired.contains(rule.name()))) {
        Finding finding = specimen.check(RUN, Checker.Depth.LAST_PHASE, fired);
        if (!finding.rule().isEmpty()) {
          assertTrue(
              hidden.removeIf(rule -> rule.name().equals(finding.rule())),
              "kernel " + index + " blames " + finding.rule());
          settings = with(hidden);
        }
      }
    }
    assertEquals(List.of(), hidden.stream().map(Rewrite::name).toList());
  }

  private static Settings with(List<Rewrite> rules) {
    var compiler = dev.lowtide.pipeline.Compiler.of(Gpu.SI).with(List.copyOf(rules));
    return new Settings(Build.OUR_COMPILER, List.of(), _ -> compiler);
  }
}
