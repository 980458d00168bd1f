package dev.lowtide.api;

import dev.lowtide.dag.Request;
import dev.lowtide.dag.rewrite.Rewrite;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A rewrite of the compiler.
 *
 * @param name as reports give it, such as {@code multiply.zero}
 * @param kind when it is tried, such as {@code combine}, {@code expand} or {@code split}
 * @param identity what it rests on
 * @param targets those whose compiler has it
 */
public record RuleInfo(String name, String kind, String identity, List<Target> targets) {

  /** Returns the rules for the options' target, or else for both, by name. */
  public static List<RuleInfo> list(Options options) {
    Map<String, RuleInfo> rules = new TreeMap<>();
    for (Target target : options.targets()) {
      for (Rewrite rule : options.ours.apply(target.gpu).rules()) {
        String kind =
            rule.request() == Request.OVERRIDE
                ? "lowering"
                : rule.request().name().toLowerCase(Locale.ROOT).replace('_', '-');
        RuleInfo known = rules.get(rule.name());
        List<Target> targets =
            Stream.concat(
                    known == null ? Stream.empty() : known.targets.stream(), Stream.of(target))
                .distinct()
                .toList();
        rules.put(rule.name(), new RuleInfo(rule.name(), kind, rule.identity(), targets));
      }
    }
    return List.copyOf(rules.values());
  }
}
