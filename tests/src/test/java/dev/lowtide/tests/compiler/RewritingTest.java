package dev.lowtide.tests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lowtide.base.Gpu;
import dev.lowtide.dag.rewrite.Rewrite;
import dev.lowtide.dag.rewrite.RewriteLog;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.pipeline.Compiler;
import dev.lowtide.pipeline.Phase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for the rewriting of every kernel, whichever rules it takes. */
class RewritingTest {
  /** The large kernels show nothing new here, and take long. */
  private static List<Corpus.Entry> corpus(Gpu gpu) throws IOException {
    Set<String> large = LargeKernels.all().keySet();
    return Corpus.of(gpu).filter(entry -> !large.contains(entry.name())).toList();
  }

  @ParameterizedTest
  @EnumSource(Gpu.class)
  void eachPhaseEndsAtAFixedPoint(Gpu gpu) throws IOException {
    List<Phase> eachTwice =
        Stream.of(Phase.values()).flatMap(phase -> Stream.of(phase, phase)).toList();
    List<String> late = new ArrayList<>();
    for (Corpus.Entry entry : corpus(gpu)) {
      for (IrFunction kernel : entry.kernels()) {
        var finished = new AtomicInteger();
        RewriteLog.Observer observer =
            (_, rule, _, _) -> {
              if (finished.get() % 2 == 1) {
                late.add(
                    entry.name() + ": " + rule.name() + " after " + eachTwice.get(finished.get()));
              }
            };
        Compiler.of(gpu)
            .lower(
                entry.module(),
                kernel,
                eachTwice,
                new RewriteLog(Integer.MAX_VALUE, observer),
                _ -> finished.incrementAndGet());
        assertEquals(eachTwice.size(), finished.get());
      }
    }
    assertEquals(List.of(), late);
  }

  /**
   * Where this fails, two rules match one node, and one of them must name the other in {@code
   * before}.
   */
  @ParameterizedTest
  @EnumSource(Gpu.class)
  void onlyAStatedOrderOfRulesMatters(Gpu gpu) throws IOException {
    Compiler usual = Compiler.of(gpu);
    Compiler reversed = usual.withUnstatedOrder(Rewrite.BY_NAME.reversed());
    List<String> different = new ArrayList<>();
    for (Corpus.Entry entry : corpus(gpu)) {
      for (IrFunction kernel : entry.kernels()) {
        List<String> first = new ArrayList<>();
        List<String> second = new ArrayList<>();
        if (!Arrays.equals(
            compile(usual, entry, kernel, first), compile(reversed, entry, kernel, second))) {
          different.add(entry.name() + ": " + partings(first, second));
        }
      }
    }
    assertEquals(List.of(), different);
  }

  private static byte[] compile(
      Compiler compiler, Corpus.Entry entry, IrFunction kernel, List<String> rules) {
    var log = new RewriteLog(Integer.MAX_VALUE, (_, rule, _, _) -> rules.add(rule.name()));
    return compiler.compile(compiler.lower(entry.module(), kernel, Phase.LAST, log)).object();
  }

  /** The first few steps at which two compilations took different rules. */
  private static List<String> partings(List<String> first, List<String> second) {
    return IntStream.range(0, Math.min(first.size(), second.size()))
        .filter(step -> !first.get(step).equals(second.get(step)))
        .mapToObj(step -> first.get(step) + " or " + second.get(step))
        .limit(3)
        .toList();
  }
}
