package dev.lowtide.launcher;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags with which {@code test} and {@code check} run as a part of somebody's CI. */
final class SuiteFlags {
  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Take only every Nth file. I counts from 0 or from 1.")
  String shard = Shard.WHOLE;

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Also write the results to this file, as JUnit XML.")
  @Nullable Path junit;

  /** This shard's files. */
  List<Path> share(List<Path> files) {
    if (junit != null) {
      files.forEach(new OutputFile(junit)::sparing);
    }
    return Shard.parse(shard).of(files);
  }

  void write(JUnitReport report, Terminal terminal) {
    if (junit != null) {
      new OutputFile(junit).write(report.toXml(), terminal);
    }
  }
}
