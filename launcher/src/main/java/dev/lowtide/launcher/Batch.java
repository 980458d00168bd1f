package dev.lowtide.launcher;

import dev.lowtide.api.Lowtide;
import dev.lowtide.api.Program;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;

/** Works on files in parallel, and reports on them in their order. */
final class Batch {
  /** What is to be printed about a file. It runs on the main thread. */
  interface Report {
    ExitCode print();
  }

  private Batch() {}

  /** A file whose work throws gets an error message, and does not stop the rest. */
  static ExitCode run(
      List<Path> files, int threads, Terminal terminal, Function<Path, Report> work) {
    var done = new AtomicInteger();
    ExitCode code = ExitCode.OK;
    try (ExecutorService pool = newPool(threads)) {
      Deque<CompletableFuture<Report>> reports = new ArrayDeque<>();
      for (Path file : files) {
        reports.add(
            CompletableFuture.supplyAsync(
                () -> {
                  Report report = attempt(file, terminal, () -> work.apply(file));
                  terminal.longProgress(done.incrementAndGet(), files.size(), "files");
                  return report;
                },
                pool));
      }
      try {
        while (!reports.isEmpty()) {
          code = code.and(reports.pop().join().print());
        }
      } finally {
        pool.shutdownNow(); // If printing fails, the files that are left are not worked on.
      }
    }
    terminal.clearProgress();
    return code;
  }

  /** The reports of one file's jobs, which run on so many threads, in their order. */
  static Report ofJobs(Path file, List<Supplier<Report>> jobs, int threads, Terminal terminal) {
    if (threads == 1 || jobs.size() == 1) {
      return all(jobs.stream().map(job -> attempt(file, terminal, job)).toList());
    }
    try (ExecutorService pool = newPool(threads)) {
      List<CompletableFuture<Report>> reports = new ArrayList<>();
      for (Supplier<Report> job : jobs) {
        reports.add(CompletableFuture.supplyAsync(() -> attempt(file, terminal, job), pool));
      }
      return all(reports.stream().map(CompletableFuture::join).toList());
    }
  }

  private static ExecutorService newPool(int threads) {
    return Executors.newFixedThreadPool(threads, Lowtide.threadFactory());
  }

  /** The report of {@code work}, or of what it throws. */
  static Report attempt(Path file, Terminal terminal, Supplier<Report> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      return () -> terminal.report(file, e);
    }
  }

  static Report all(List<Report> reports) {
    return () -> reports.stream().map(Report::print).reduce(ExitCode.OK, ExitCode::and);
  }

  /** The files with launches that {@code paths} name or hold. */
  static List<Path> filesIn(List<Path> paths) {
    return filesIn(paths, Program::find, "has a launch");
  }

  static List<Path> filesIn(List<Path> paths, Function<Path, List<Path>> finder, String wanted) {
    List<Path> files = new ArrayList<>();
    for (Path path : paths) {
      List<Path> found = finder.apply(path);
      if (found.isEmpty()) {
        throw new UsageException(path, "no file in this folder " + wanted);
      }
      files.addAll(found);
    }
    return files;
  }
}
