package dev.lowtide.dag.translate;

import static java.util.Objects.requireNonNull;

import dev.lowtide.ir.AddressSpace;
import dev.lowtide.ir.Constant;
import dev.lowtide.ir.GlobalVariable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A module's variables in global memory. They lie in one block, which is the same for all its
 * kernels. A constant is there too if an address in an initializer links it to a variable.
 */
final class SharedVariables {
  private SharedVariables() {}

  /** In the module's order. */
  static List<GlobalVariable> among(List<GlobalVariable> globals) {
    List<GlobalVariable> placeable =
        globals.stream()
            .filter(global -> global.unsupported() == null && global.initializer() != null)
            .filter(global -> global.addressSpace() != AddressSpace.LOCAL)
            .toList();
    Deque<GlobalVariable> pending = new ArrayDeque<>();
    placeable.stream().filter(SharedVariables::isWritable).forEach(pending::add);
    if (pending.isEmpty()) {
      return List.of();
    }
    Map<GlobalVariable, List<GlobalVariable>> links = new HashMap<>();
    for (GlobalVariable owner : placeable) {
      addressesIn(requireNonNull(owner.initializer()))
          .forEach(
              target -> {
                links.computeIfAbsent(owner, _ -> new ArrayList<>()).add(target);
                links.computeIfAbsent(target, _ -> new ArrayList<>()).add(owner);
              });
    }
    Set<GlobalVariable> reached = new HashSet<>(pending);
    while (!pending.isEmpty()) {
      links.getOrDefault(pending.pop(), List.of()).stream()
          .filter(reached::add)
          .forEach(pending::add);
    }
    return placeable.stream().filter(reached::contains).toList();
  }

  private static boolean isWritable(GlobalVariable global) {
    return !global.isConstant() && global.addressSpace() <= AddressSpace.GLOBAL;
  }

  private static Stream<GlobalVariable> addressesIn(Constant value) {
    return switch (value) {
      case GlobalVariable global -> Stream.of(global);
      case Constant.Aggregate aggregate ->
          aggregate.members().stream().flatMap(SharedVariables::addressesIn);
      case Constant.Expression expression ->
          expression.operands().stream().flatMap(SharedVariables::addressesIn);
      default -> Stream.empty();
    };
  }
}
