package dev.lowtide.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.lowtide.api.Options;
import dev.lowtide.api.Program;
import dev.lowtide.api.RuleInfo;
import dev.lowtide.api.RuleProof;
import dev.lowtide.api.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rules",
    description = "List every rule with its identity, and say how far it is proved.",
    footer = "%nExample:%n  lowtide rules --target r600")
final class RulesCommand implements Job {
  @Option(names = "--json", description = "Print one JSON object a line.")
  boolean json;

  @Option(
      names = "--prove",
      paramLabel = "PATH",
      description = "Prove the rules that fire in this program or folder, and list only those.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long the solver may take for one question about a step. Default: 10.")
  int timeout = 10;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Also write what --prove finds to this file, as a table.")
  @Nullable Path output;

  @Mixin BuildFlags build = new BuildFlags();

  private final Map<String, RuleProof> proofs = new TreeMap<>();
  private final Map<String, Duration> slowest = new TreeMap<>();

  @Override
  public ExitCode run(Terminal terminal) {
    CheckFlags.atLeast(1, timeout, "--timeout");
    if (paths.isEmpty() && output != null) {
      throw new UsageException("-o writes what --prove finds, so it needs that flag");
    }
    Options options = build.options(1);
    if (paths.isEmpty()) {
      RuleProof.recorded().forEach(proof -> proofs.put(proof.rule(), proof));
    } else {
      survey(options, terminal);
    }
    for (RuleInfo rule : RuleInfo.list(options)) {
      if (paths.isEmpty() || proofs.containsKey(rule.name())) {
        var none = new RuleProof(rule.name(), false, List.of(), List.of(), List.of(), List.of());
        print(rule, proofs.getOrDefault(rule.name(), none), terminal);
      }
    }
    return ExitCode.OK;
  }

  private void survey(Options options, Terminal terminal) {
    if (!build.compiler.isOurs()) {
      throw new UsageException(
          "--prove is about our compiler's rules, so it cannot go with --compiler");
    }
    List<Path> files = Batch.filesIn(paths, Program::findAll, "is a program");
    Optional<OutputFile> table = Optional.ofNullable(output).map(OutputFile::new);
    table.ifPresent(file -> files.forEach(file::sparing));
    RuleProof.survey(
        files.stream().map(file -> Program.load(file, options)).toList(),
        Duration.ofSeconds(timeout),
        (proof, time) -> {
          proofs.put(proof.rule(), proof);
          slowest.put(proof.rule(), time);
        });
    table.ifPresent(
        file ->
            file.write(RuleProof.table(List.copyOf(proofs.values())).getBytes(UTF_8), terminal));
  }

  private void print(RuleInfo rule, RuleProof proof, Terminal terminal) {
    List<String> targets = rule.targets().stream().map(Target::id).toList();
    if (!json) {
      terminal.print(
          "%-30s %-12s %-8s %s [%s]"
              .formatted(
                  rule.name(),
                  rule.kind(),
                  String.join(",", targets),
                  rule.identity(),
                  summary(proof)));
      return;
    }
    var record = new JsonObject();
    record.addProperty("name", rule.name());
    record.addProperty("kind", rule.kind());
    record.addProperty("identity", rule.identity());
    record.add("targets", VerdictPrinter.array(targets));
    record.addProperty("status", proof.status().name().toLowerCase(Locale.ROOT));
    record.add("proved", VerdictPrinter.array(proof.proved()));
    record.add("enumerated", VerdictPrinter.array(proof.enumerated()));
    record.add("not_proved", VerdictPrinter.array(proof.notProved()));
    record.add("gaps", VerdictPrinter.array(proof.gaps()));
    Optional.ofNullable(slowest.get(rule.name()))
        .ifPresent(time -> record.addProperty("seconds", time.toNanos() / 1e9));
    terminal.print(record);
  }

  private static String summary(RuleProof proof) {
    var text = new StringJoiner("; ").setEmptyValue("only tested");
    addTypes(text, "proved at ", proof.proved());
    addTypes(text, "enumerated at ", proof.enumerated());
    addTypes(text, "only tested at ", proof.notProved());
    return text.toString();
  }

  private static void addTypes(StringJoiner text, String label, List<String> types) {
    if (!types.isEmpty()) {
      text.add(label + String.join(" ", types));
    }
  }
}
