package dev.lowtide.backend.r600.lower;

import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.ExportNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * An export picks each component from a GPR, or is a zero or a one, or leaves the component out.
 */
public final class ExportRules {
  private static final long FLOAT_ONE = 0x3f800000;

  private ExportRules() {}

  @Rule(
      name = "r600.export-constants",
      identity = "the swizzle of an export has +0.0 and 1.0 of its own")
  static @Nullable Value constants(ExportNode node, Builder b) {
    return reswizzled(
        node,
        b,
        (dword, _) -> dword.is(0) ? ExportNode.ZERO : dword.is(FLOAT_ONE) ? ExportNode.ONE : -1);
  }

  @Rule(name = "r600.export-undefined", identity = "an undefined component need not be exported")
  static @Nullable Value undefined(ExportNode node, Builder b) {
    return reswizzled(node, b, (dword, _) -> dword.isUndefined() ? ExportNode.MASKED : -1);
  }

  @Rule(
      name = "r600.export-duplicates",
      identity = "the swizzle of an export may name a channel twice")
  static @Nullable Value duplicates(ExportNode node, Builder b) {
    return reswizzled(node, b, (dword, kept) -> kept.indexOf(dword));
  }

  /**
   * The export without the operands that a selector can stand for, or null if there is none.
   *
   * @param standIn gives that selector or -1, for an operand and the earlier ones that stay
   */
  private static @Nullable Value reswizzled(
      ExportNode node, Builder b, ToIntBiFunction<Value, List<Value>> standIn) {
    List<Value> kept = new ArrayList<>();
    List<Integer> selectors = new ArrayList<>();
    for (Value dword : node.dwords()) {
      int selector = standIn.applyAsInt(dword, kept);
      selectors.add(selector < 0 ? kept.size() : selector);
      if (selector < 0) {
        kept.add(dword);
      }
    }
    if (kept.size() == selectors.size()) {
      return null;
    }
    List<Integer> swizzle =
        node.swizzle().stream()
            .map(old -> old < ExportNode.ZERO ? selectors.get(old) : old)
            .toList();
    return new ExportNode(node.destination(), swizzle).on(b, node.chain(), kept);
  }
}
