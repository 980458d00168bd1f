package dev.lowtide.check.prove;

import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rewrite, and what came of its proof.
 *
 * @param gap why it is not proved; null if it is
 */
record Step(Site site, @Nullable String gap, boolean isEnumerated, Duration time) {
  /**
   * A rule, and the kind of node that it is applied to.
   *
   * @param type the widest among the node's results and operands, an address aside
   */
  record Site(String rule, ValueType type, boolean hasFloats) {
    static Site of(String rule, DagNode node) {
      List<ValueType> types =
          Stream.concat(
                  node.results().stream(),
                  node.operands().stream().skip(node instanceof MemoryNode ? 2 : 0))
              .map(Value::type)
              .toList();
      Comparator<ValueType> byWidth =
          Comparator.comparing(ValueType::totalBits).thenComparing(ValueType::isFloat);
      return new Site(
          rule,
          types.stream().max(byWidth).orElse(ValueType.CHAIN),
          types.stream().anyMatch(ValueType::isFloat));
    }
  }

  String rule() {
    return site.rule();
  }
}
