package dev.lowtide.launcher;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.lowtide.api.RuleInfo;
import dev.lowtide.api.Target;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rules",
    description = "List every rule with its identity.",
    footer = "%nExample:%n  lowtide rules --target r600")
final class RulesCommand implements Job {
  @Option(names = "--json", description = "Print one JSON object a line.")
  boolean json;

  @Mixin BuildFlags build = new BuildFlags();

  @Override
  public ExitCode run(Terminal terminal) {
    for (RuleInfo rule : RuleInfo.list(build.options(1))) {
      List<String> targets = rule.targets().stream().map(Target::id).toList();
      if (json) {
        var record = new JsonObject();
        record.addProperty("name", rule.name());
        record.addProperty("kind", rule.kind());
        record.addProperty("identity", rule.identity());
        var ids = new JsonArray();
        targets.forEach(ids::add);
        record.add("targets", ids);
        terminal.print(record);
      } else {
        terminal.print(
            "%-30s %-12s %-8s %s"
                .formatted(rule.name(), rule.kind(), String.join(",", targets), rule.identity()));
      }
    }
    return ExitCode.OK;
  }
}
