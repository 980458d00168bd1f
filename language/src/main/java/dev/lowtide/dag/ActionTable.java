package dev.lowtide.dag;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A target's {@link Action} for each operation and type, for each size of memory access, and for
 * each condition code. What is not listed expands, except that arithmetic on i1 is promoted.
 */
public final class ActionTable {
  private record AccessRule(Action action, int alignment) {}

  private final Map<Class<? extends DagNode>, Map<ValueType, Action>> operations = new HashMap<>();
  private final Map<Space, Map<Integer, AccessRule>> loads = new EnumMap<>(Space.class);
  private final Map<Space, Map<Integer, AccessRule>> stores = new EnumMap<>(Space.class);
  private final Map<ValueType, Map<Condition, Action>> conditions = new HashMap<>();

  /** Sets the action of every one of the operations on every one of the types. */
  @SafeVarargs
  public final void set(Action action, List<ValueType> types, Class<? extends DagNode>... listed) {
    for (Class<? extends DagNode> operation : listed) {
      for (ValueType type : types) {
        operations.computeIfAbsent(operation, _ -> new HashMap<>()).put(type, action);
      }
    }
  }

  /**
   * Sets the action of loads of so many bytes at that alignment or more. Below 4 bytes they extend.
   */
  public void setLoad(Action action, Space space, int bytes, int alignment) {
    loads
        .computeIfAbsent(space, _ -> new HashMap<>())
        .put(bytes, new AccessRule(action, alignment));
  }

  /**
   * Sets the action of stores of so many bytes at that alignment or more. Below 4 bytes they
   * truncate.
   */
  public void setStore(Action action, Space space, int bytes, int alignment) {
    stores
        .computeIfAbsent(space, _ -> new HashMap<>())
        .put(bytes, new AccessRule(action, alignment));
  }

  /** Sets the action of comparisons under these codes. Other codes are legal. */
  public void setConditions(Action action, ValueType compared, Condition... codes) {
    for (Condition code : codes) {
      conditions.computeIfAbsent(compared, _ -> new EnumMap<>(Condition.class)).put(code, action);
    }
  }

  public Action action(Class<? extends DagNode> operation, ValueType type) {
    Action otherwise = type == ValueType.I1 ? Action.PROMOTE : Action.EXPAND;
    return operations.getOrDefault(operation, Map.of()).getOrDefault(type, otherwise);
  }

  public boolean isLegal(Class<? extends DagNode> operation, ValueType type) {
    return action(operation, type) == Action.LEGAL;
  }

  public Action load(Space space, int bytes, int alignment) {
    return access(loads.getOrDefault(space, Map.of()).get(bytes), alignment);
  }

  public Action store(Space space, int bytes, int alignment) {
    return access(stores.getOrDefault(space, Map.of()).get(bytes), alignment);
  }

  private static Action access(@Nullable AccessRule rule, int alignment) {
    return rule != null && alignment >= rule.alignment() ? rule.action() : Action.EXPAND;
  }

  /** The code if it is legal, or else its swapped form if that is, or else null. */
  public @Nullable Condition legalForm(Condition code, ValueType compared) {
    if (condition(code, compared) == Action.LEGAL) {
      return code;
    }
    return condition(code.swapped(), compared) == Action.LEGAL ? code.swapped() : null;
  }

  public Action condition(Condition code, ValueType compared) {
    return conditions.getOrDefault(compared, Map.of()).getOrDefault(code, Action.LEGAL);
  }
}
