package dev.lowtide.check;

import dev.lowtide.base.Gpu;
import dev.lowtide.base.KernelFault;
import dev.lowtide.check.inputs.LaunchGenerator;
import dev.lowtide.check.inputs.SmallDomain;
import dev.lowtide.ir.IrFunction;
import dev.lowtide.launch.Launch;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Generates launches for a kernel and checks them, until one is wrong or enough has been seen. */
final class LaunchSeries {
  /** How many launches that write something are enough, for one work-item and for a grid. */
  private static final int SINGLE_LAUNCHES = 300;

  private static final int GRID_LAUNCHES = 32;

  /** How many launches may be tried for each that is wanted. */
  private static final int PATIENCE = 6;

  /** A value that makes a loop longer than this is not worth waiting for. */
  private static final long MOST_STEPS = 1_000_000;

  /** The work-items of a launch share so many steps, but each has at least the second number. */
  private static final long LAUNCH_STEPS = 16_000_000;

  private static final long FEWEST_STEPS = 50_000;

  private final Checker checker;
  private final Evidence evidence;
  private final Search search;
  private final LaunchGenerator generator;
  private final Optional<SmallDomain> domain;
  private final long start = System.nanoTime();
  private @Nullable Launch lastDefined;
  private boolean knowsTheCode;
  private boolean isOver;

  LaunchSeries(Checker checker, IrFunction kernel, Gpu gpu, Search search) {
    this.checker = checker;
    this.evidence = checker.evidence();
    this.search = search;
    this.generator = new LaunchGenerator(kernel, gpu, search.seed(), search.pins());
    this.domain = SmallDomain.of(kernel, gpu, search.pins());
  }

  Finding run() {
    return explore().or(this::enumerate).orElseGet(() -> evidence.verdict(generator.scatters()));
  }

  /** Once there are enough launches, it goes on only to reach code that has not run yet. */
  private Optional<Finding> explore() {
    int wanted = !generator.varies() ? 1 : generator.isSingle() ? SINGLE_LAUNCHES : GRID_LAUNCHES;
    boolean isCounted = search.launches().isPresent();
    long allowance = search.launches().orElse(generator.varies() ? PATIENCE * wanted : 1);
    for (long spent = 0; spent < allowance; spent++) {
      boolean hasEnough = !isCounted && evidence.useful() >= wanted;
      if ((hasEnough && evidence.coverage().isComplete()) || (spent > 0 && isOutOfTime(""))) {
        break;
      }
      generator.seekMissedCode(spent >= wanted && !evidence.coverage().isComplete());
      Launch launch = generator.next();
      Attempt attempt = attempt(launch, hasEnough);
      if (isFinal(attempt)) {
        return Optional.of(shown(attempt));
      }
      spent += isCounted ? 0 : extraCost(attempt, wanted);
    }
    return Optional.empty();
  }

  private Attempt attempt(Launch launch, boolean onlyIfNew) {
    long steps =
        Math.clamp(LAUNCH_STEPS / launch.grid().global().product(), FEWEST_STEPS, MOST_STEPS);
    Attempt attempt = checker.attempt(launch, steps, run -> !onlyIfNew || evidence.isNew(run));
    KernelFault fault = attempt.fault();
    boolean isNew = evidence.isNew(attempt.coverage());
    if (fault != null || isNew || !onlyIfNew) {
      evidence.add(attempt);
    }
    generator.learn(fault == null ? null : fault.kind(), attempt.bytes() > 0, isNew);
    if (fault == null) {
      lastDefined = launch;
      if (!knowsTheCode) {
        knowsTheCode = true;
        generator.alsoTry(checker.comparedConstants());
      }
    }
    return attempt;
  }

  /** Large buffers and long loops count as several launches. */
  private static long extraCost(Attempt attempt, int wanted) {
    long bytes =
        attempt.launch().arguments().values().stream().mapToLong(spec -> spec.type().size()).sum();
    KernelFault fault = attempt.fault();
    boolean isLong = fault != null && fault.kind() == KernelFault.Kind.STEP_LIMIT;
    return bytes * wanted / (64 << 20) + (isLong ? wanted / GRID_LAUNCHES : 0);
  }

  private Optional<Finding> enumerate() {
    Launch pattern = lastDefined;
    if (domain.isEmpty() || pattern == null || search.launches().isPresent()) {
      return Optional.empty();
    }
    SmallDomain inputs = domain.get();
    while (inputs.hasNext()) {
      if (isOutOfTime(", before all " + inputs.size() + " inputs were tried")) {
        return Optional.empty();
      }
      Attempt attempt = checker.attempt(inputs.next(pattern), MOST_STEPS, _ -> true);
      if (attempt.fault() == null || !inputs.splitLast()) {
        evidence.add(attempt);
      }
      if (isFinal(attempt)) {
        return Optional.of(shown(attempt));
      }
    }
    evidence.note("all " + inputs.size() + " inputs were tried");
    return Optional.empty();
  }

  private boolean isOutOfTime(String consequence) {
    if (!isOver && System.nanoTime() - start > search.budget().toNanos()) {
      isOver = true;
      evidence.note("the " + search.budget().toSeconds() + " s of --seconds ran out" + consequence);
    }
    return isOver;
  }

  private static boolean isFinal(Attempt attempt) {
    return attempt.finding().isMismatch()
        || attempt.finding().verdict() == Finding.Verdict.COMPILER_FAILED;
  }

  private static Finding shown(Attempt attempt) {
    Finding finding = attempt.finding();
    return finding.isMismatch()
        ? finding.withLine("launch: " + LaunchText.of(attempt.launch()))
        : finding;
  }
}
