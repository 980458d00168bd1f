package dev.lowtide.launcher;

import com.google.gson.JsonObject;
import dev.lowtide.api.CheckResult;
import dev.lowtide.api.Fuzzer;
import dev.lowtide.api.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "fuzz",
    description = "Check generated kernels, and save each failure, reduced.",
    footer = "%nExample:%n  lowtide fuzz --seed 1 --count 1000 -o findings")
final class FuzzCommand implements Job {
  private static final long MAX_COUNT = 1L << 40;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "With its index, it decides each kernel. Default: 0.")
  long seed;

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "How many kernels, in all shards together. Default: 1000.")
  long count = 1000;

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Take only every Nth kernel. I counts from 0 or from 1.")
  String shard = Shard.WHOLE;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "Where failures go. Default: findings.")
  Path folder = Path.of("findings");

  @Option(
      names = {"-v", "--verbose"},
      description =
          "Also show the undefined and inconclusive kernels, and the rules that did not fire.")
  boolean verbose;

  @Option(
      names = "--json",
      description = "Print one JSON object a line: each failure, then the summary.")
  boolean json;

  @Option(
      names = "--no-reduce",
      description = "Save failures as they are, and name no rule or pass. This is far quicker.")
  boolean keepsWhole;

  @Mixin BuildFlags build = new BuildFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    Shard share = Shard.parse(shard);
    if (count < 1 || count > MAX_COUNT) {
      throw new UsageException("--count must be from 1 to 2^40");
    }
    int stride = share.count();
    int first = share.first();
    Options options = build.options(1).withSeed(seed).withReducing(!keepsWhole);
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UsageException(folder, "cannot make the folder");
    }
    Fuzzer.Summary summary =
        Fuzzer.run(
            options,
            first,
            count,
            stride,
            folder,
            listener(Math.ceilDiv(count - first, stride), terminal));
    report(summary, terminal);
    return count(summary, CheckResult.Verdict.MISMATCH) > 0
        ? ExitCode.WRONG_RESULT
        : count(summary, CheckResult.Verdict.COMPILER_FAILED) > 0
            ? ExitCode.UNDECIDED
            : ExitCode.OK;
  }

  private Fuzzer.Listener listener(long total, Terminal terminal) {
    var done = new AtomicLong();
    return new Fuzzer.Listener() {
      @Override
      public void checked(CheckResult result) {
        if (verbose
            && Set.of(CheckResult.Verdict.UNDEFINED, CheckResult.Verdict.INCONCLUSIVE)
                .contains(result.verdict())) {
          terminal.note(result.name() + ": " + result.target().id() + ": " + result.detail());
        }
        terminal.longProgress(done.incrementAndGet(), total, "kernels");
      }

      @Override
      public void saved(Path file, CheckResult result, boolean isNewKind) {
        if (json || isNewKind) {
          new VerdictPrinter(file, json, terminal).print(result);
        } else {
          terminal.print(file + ": another of this kind");
        }
      }
    };
  }

  private static long count(Fuzzer.Summary summary, CheckResult.Verdict verdict) {
    return summary.verdicts().getOrDefault(verdict, 0L);
  }

  private void report(Fuzzer.Summary summary, Terminal terminal) {
    if (verbose) {
      summary.rules().stream()
          .filter(rule -> !summary.firedRules().contains(rule))
          .forEach(rule -> terminal.note("not fired: " + rule));
    }
    long kernels = summary.verdicts().values().stream().mapToLong(Long::longValue).sum();
    var record = new JsonObject();
    var counts = new StringJoiner(", ");
    record.addProperty("kernels", kernels);
    for (CheckResult.Verdict verdict : new TreeSet<>(summary.verdicts().keySet())) {
      String name = verdict.name().toLowerCase(Locale.ROOT);
      record.addProperty(name, count(summary, verdict));
      counts.add(count(summary, verdict) + " " + name.replace('_', '-'));
    }
    record.addProperty("seconds", summary.seconds());
    record.addProperty("rules", summary.rules().size());
    record.addProperty("rules_fired", summary.firedRules().size());
    String coverage =
        summary.rules().isEmpty()
            ? ""
            : "; " + summary.firedRules().size() + " of " + summary.rules().size() + " rules fired";
    terminal.print(
        json
            ? record.toString()
            : String.format(
                Locale.ROOT,
                "%d kernels in %.1f s: %s%s",
                kernels,
                summary.seconds(),
                counts,
                coverage));
  }
}
