package dev.lowtide.launcher;

import com.google.gson.JsonObject;
import dev.lowtide.api.BadInputException;
import dev.lowtide.api.KernelFaultException;
import java.io.Console;
import java.io.PrintStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Standard output for results, and standard error for all else, with a progress bar if it is a
 * terminal.
 */
final class Terminal {
  private static final int BAR_WIDTH = 30;

  private final PrintStream out;
  private final PrintStream err;
  private final boolean showsProgress = Boolean.getBoolean("lowtide.terminal");
  private final long nanosBetweenLines =
      TimeUnit.SECONDS.toNanos(Long.getLong("lowtide.progress.seconds", 30));
  private boolean barIsShown;
  private long lastProgressLine = System.nanoTime();

  Terminal(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  PrintStream out() {
    return out;
  }

  PrintStream err() {
    return err;
  }

  /** Whether a person is watching standard output. */
  boolean isScreen() {
    Console console = out.equals(System.out) ? System.console() : null;
    return console != null && console.isTerminal();
  }

  synchronized void print(String line) {
    clearProgress();
    out.println(line);
    requireReader(out);
  }

  /** A line of a stream that may never end. Under {@code aside} it goes to standard error. */
  synchronized void stream(String line, boolean aside) {
    clearProgress();
    (aside ? err : out).println(line);
    requireReader(aside ? err : out);
  }

  /** The JVM ignores SIGPIPE, so without this {@code lowtide ... | head} would work on unread. */
  private static void requireReader(PrintStream stream) {
    if (stream.checkError()) {
      throw new CancellationException("nobody reads the output");
    }
  }

  void print(JsonObject record) {
    print(record.toString());
  }

  synchronized void write(byte[] bytes) {
    clearProgress();
    out.write(bytes, 0, bytes.length);
  }

  synchronized void note(String line) {
    clearProgress();
    err.println(line);
  }

  /** For work that may take hours: where there is no bar, a line now and then. */
  synchronized void longProgress(long done, long total, String unit) {
    progress(done, total, unit);
    progressLine(done, total, unit);
  }

  /** Only the line, for a part of the work that the bar does not count. */
  synchronized void progressLine(long done, long total, String unit) {
    if (!showsProgress && System.nanoTime() - lastProgressLine >= nanosBetweenLines) {
      lastProgressLine = System.nanoTime();
      note(done + "/" + total + " " + unit);
    }
  }

  synchronized void progress(long done, long total, String unit) {
    if (showsProgress && total > 1) {
      int filled = (int) (BAR_WIDTH * done / total);
      err.print(
          "\r["
              + "#".repeat(filled)
              + ".".repeat(BAR_WIDTH - filled)
              + "] "
              + done
              + "/"
              + total
              + " "
              + unit);
      err.flush();
      barIsShown = true;
    }
  }

  synchronized void clearProgress() {
    if (barIsShown) {
      err.print("\r\033[K");
      err.flush();
      barIsShown = false;
    }
  }

  /** Runs a job on {@code subject}, and reports whatever it throws. */
  ExitCode guarded(Object subject, Supplier<ExitCode> job) {
    try {
      return job.get();
    } catch (RuntimeException | Error e) {
      return report(subject, e);
    }
  }

  synchronized ExitCode report(Object subject, Throwable problem) {
    switch (problem) {
      case BadInputException _, UsageException _ -> {
        note(String.valueOf(problem.getMessage()));
        return ExitCode.BAD_INPUT;
      }
      case CancellationException _ -> {
        return ExitCode
            .BAD_INPUT; // The output is closed, which Main reports, or the JVM is ending.
      }
      case KernelFaultException _ -> {
        note(subject + ": fault: " + problem.getMessage());
        return ExitCode.KERNEL_FAULT;
      }
      case OutOfMemoryError _ -> {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        note(
            subject
                + ":1:1: error: this needs more than the JVM's "
                + megabytes
                + " MiB; raise -Xmx in LOWTIDE_JAVA_OPTIONS");
        return ExitCode.BAD_INPUT;
      }
      default -> {
        note(
            subject
                + ": internal error. This is a bug in Lowtide; please report it with the input.");
        problem.printStackTrace(err);
        return ExitCode.OUR_BUG;
      }
    }
  }
}
