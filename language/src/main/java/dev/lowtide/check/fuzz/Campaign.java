package dev.lowtide.check.fuzz;

import dev.lowtide.base.CompilerThreads;
import dev.lowtide.base.Gpu;
import dev.lowtide.base.InputException;
import dev.lowtide.base.SourceLocation;
import dev.lowtide.base.UserFiles;
import dev.lowtide.check.Checker;
import dev.lowtide.check.Finding;
import dev.lowtide.check.WrongPass;
import dev.lowtide.check.reduce.Reducer;
import dev.lowtide.check.reduce.Reproducer;
import dev.lowtide.check.reduce.Specimen;
import dev.lowtide.launch.RunOptions;
import dev.lowtide.run.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Checks generated kernels in parallel, and writes each failure to a folder for its kind. */
public final class Campaign {
  /** Hears of a campaign's progress, from several threads. */
  public interface Listener {
    /** A kernel is done, with the worst finding of its targets. */
    void checked(long index, Gpu gpu, Finding finding);

    /** A failure has been written. */
    void saved(Path file, Gpu gpu, Finding finding, boolean isNewKind);
  }

  /** A kernel needs a few thousand steps; this leaves room for what the compiler makes of them. */
  private static final RunOptions RUN = new RunOptions(1, 10_000_000, false);

  /** Further failures of one rule, or with one message, are kept as they are. */
  private static final int REDUCED_OF_A_KIND = 3;

  /** llc needs a fraction of a second for a kernel, unless it is in an endless loop. */
  private static final int LLC_SECONDS = 4;

  private final long seed;
  private final List<Gpu> gpus;
  private final Settings settings;
  private final boolean examines;
  private final Path folder;
  private final Listener listener;
  private final Set<String> fired = ConcurrentHashMap.newKeySet();
  private final Map<String, Integer> seen = new ConcurrentHashMap<>();
  private final Set<String> kinds = ConcurrentHashMap.newKeySet();

  /**
   * @param examines whether failures are reduced and blamed, which takes hundreds of compilations
   *     each
   */
  public Campaign(
      long seed,
      List<Gpu> gpus,
      Settings settings,
      boolean examines,
      Path folder,
      Listener listener) {
    this.examines = examines;
    this.seed = seed;
    this.gpus = gpus;
    this.settings = settings.withLlcSeconds(LLC_SECONDS);
    this.folder = folder;
    this.listener = listener;
  }

  public Set<String> firedRules() {
    return fired;
  }

  /** Checks the kernels from {@code first} to below {@code end}, in steps of {@code stride}. */
  public void run(long first, long end, int stride, int threads) {
    var next = new AtomicLong(first);
    Runnable worker =
        () -> {
          try {
            for (long index = next.getAndAdd(stride); index < end; index = next.getAndAdd(stride)) {
              check(index);
            }
          } finally {
            next.set(end);
          }
        };
    try (ExecutorService pool =
        Executors.newFixedThreadPool(threads, CompilerThreads.builder().factory())) {
      Stream.generate(() -> CompletableFuture.runAsync(worker, pool))
          .limit(threads)
          .toList()
          .forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void check(long index) {
    Finding worst = Finding.MATCH;
    Gpu worstGpu = gpus.getFirst();
    for (Gpu gpu : gpus) {
      Specimen specimen = KernelGenerator.generate(seed, index, gpu, settings);
      Finding finding =
          specimen.check(
              RUN, examines ? Checker.Depth.LAST_PHASE : Checker.Depth.VERDICT_ONLY, fired);
      if (finding.isMismatch() || finding.verdict() == Finding.Verdict.COMPILER_FAILED) {
        save(index, specimen, finding);
      }
      if (finding.verdict().compareTo(worst.verdict()) > 0) {
        worst = finding;
        worstGpu = gpu;
      }
    }
    listener.checked(index, worstGpu, worst);
  }

  private void save(long index, Specimen found, Finding finding) {
    Gpu gpu = found.build().gpu();
    String cause = Specimen.cause(finding);
    boolean reduces =
        examines
            && (cause.isEmpty()
                || seen.merge(gpu.id() + cause, 1, Integer::sum)
                    <= (finding.isHang() ? 1 : REDUCED_OF_A_KIND));
    Specimen kept = reduces ? new Reducer(found, finding, RUN).reduce() : found;
    Finding last =
        !kept.equals(found) ? kept.check(RUN, Checker.Depth.LAST_PHASE, new HashSet<>()) : finding;
    WrongPass pass = last.pass();
    String kind =
        gpu.id()
            + "-"
            + (pass == null || pass.isRange() ? "" : folderName(pass.name()) + "-")
            + folderName(cause.isEmpty() && reduces ? kept.operations() : Specimen.cause(last));
    Path file = folder.resolve(kind).resolve("kernel-" + seed + "-" + index + ".ll");
    try {
      Files.createDirectories(folder.resolve(kind));
    } catch (IOException e) {
      throw new InputException(
          SourceLocation.startOf(folder.toString()), "cannot make a folder: " + UserFiles.cause(e));
    }
    UserFiles.write(file, Reproducer.text(kept, last, RUN).getBytes(StandardCharsets.UTF_8));
    listener.saved(file, gpu, last, kinds.add(kind));
  }

  private static String folderName(String cause) {
    String name = cause.replaceAll("[^A-Za-z0-9._]+", "-").replaceAll("^-|-$", "");
    return name.isEmpty() ? Finding.MACHINE_CODE : name.substring(0, Math.min(name.length(), 80));
  }
}
