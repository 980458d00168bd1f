package dev.lowtide.api;

import dev.lowtide.base.Gpu;
import dev.lowtide.check.Finding;
import dev.lowtide.check.fuzz.Campaign;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Checks generated kernels. A kernel depends only on the seed of the options and its index. */
public final class Fuzzer {
  /** Hears of a campaign's progress. Its methods are called from several threads. */
  public interface Listener {
    /** A kernel is done. The result is the worst of its targets. */
    default void checked(CheckResult result) {}

    /** A mismatch, or a failure of the compiler, has been written to a file. */
    default void saved(Path file, CheckResult result, boolean isNewKind) {}
  }

  /**
   * What a campaign found.
   *
   * @param verdicts how many kernels have each as their worst
   * @param seconds how long it took
   * @param rules the names of the compiler's rules; none for llc
   * @param firedRules those that were applied
   */
  public record Summary(
      Map<CheckResult.Verdict, Long> verdicts,
      double seconds,
      List<String> rules,
      List<String> firedRules) {}

  private Fuzzer() {}

  /**
   * Checks the kernels with an index from {@code first} to below {@code end}, in steps of {@code
   * stride}, on the options' target or else on both. Failures go below {@code folder}, by kind.
   *
   * @throws BadInputException if the compiler is missing, or the folder cannot be written
   */
  public static Summary run(
      Options options, long first, long end, int stride, Path folder, Listener listener) {
    if (stride < 1) {
      throw new IllegalArgumentException("the stride must be at least 1");
    }
    long start = System.nanoTime();
    Map<CheckResult.Verdict, Long> verdicts = new ConcurrentHashMap<>();
    EnumSet.complementOf(EnumSet.of(CheckResult.Verdict.PROVED))
        .forEach(verdict -> verdicts.put(verdict, 0L));
    var adapter =
        new Campaign.Listener() {
          @Override
          public void checked(long index, Gpu gpu, Finding finding) {
            CheckResult result =
                CheckResult.of("kernel " + index, Target.of(gpu), finding, finding.detail());
            verdicts.merge(result.verdict(), 1L, Long::sum);
            listener.checked(result);
          }

          @Override
          public void saved(Path file, Gpu gpu, Finding finding, boolean isNewKind) {
            listener.saved(
                file, CheckResult.of("k", Target.of(gpu), finding, finding.detail()), isNewKind);
          }
        };
    List<Gpu> gpus = options.targets().stream().map(target -> target.gpu).toList();
    var campaign =
        new Campaign(options.seed, gpus, options.forBuild(), options.reduces, folder, adapter);
    Set<String> fired =
        BadInputException.translating(
            () -> {
              campaign.run(first, end, stride, options.threads);
              return campaign.firedRules();
            });
    List<String> rules =
        options.forBuild().usesLlc()
            ? List.of()
            : RuleInfo.list(options).stream().map(RuleInfo::name).toList();
    return new Summary(
        Map.copyOf(verdicts),
        (System.nanoTime() - start) / 1e9,
        rules,
        rules.stream().filter(fired::contains).toList());
  }
}
