package dev.lowtide.dag.rewrite;

import static java.util.Objects.requireNonNull;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.TargetLowering;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How much of a graph the target must be able to take as it is. */
public enum Legality {
  NONE,
  TYPES,
  OPERATIONS;

  private static final Map<Request, List<Request>> PLAIN_ORDERS = ordersAfter(List.of());
  private static final Map<Request, List<Request>> CUSTOM_ORDERS =
      ordersAfter(List.of(Request.CUSTOM));

  /** What to ask of a node, in order, to make it this legal. Nothing if it is, or if it is glue. */
  List<Request> requests(DagNode node, TargetLowering target) {
    if (this == NONE) {
      return List.of();
    }
    Request forType = typeRequest(node, target);
    if (forType != null) {
      return node instanceof PureNode pure && pure.isGlue()
          ? List.of()
          : orElseExpand(node.action(target.actions()), forType);
    }
    Action action = this == OPERATIONS ? node.action(target.actions()) : Action.LEGAL;
    if (action == Action.LEGAL) {
      return List.of();
    }
    // An operation on a legal vector or 64-bit integer becomes ones on its parts, if it can.
    if (hasType(node, ValueType::isVector)) {
      return orElseExpand(action, Request.SCALARIZE);
    }
    return switch (action) {
      case PROMOTE -> orElseExpand(action, Request.PROMOTE);
      case LIBRARY_CALL -> List.of(Request.LIBRARY_CALL);
      default ->
          orElseExpand(
              action,
              hasType(node, type -> type == ValueType.I64) ? Request.SPLIT : Request.EXPAND);
    };
  }

  /** The target's own lowering if it has one, then {@code request}, then the two last resorts. */
  private static List<Request> orElseExpand(Action action, Request request) {
    return requireNonNull((action == Action.CUSTOM ? CUSTOM_ORDERS : PLAIN_ORDERS).get(request));
  }

  private static Map<Request, List<Request>> ordersAfter(List<Request> first) {
    Map<Request, List<Request>> orders = new EnumMap<>(Request.class);
    for (Request request : Request.values()) {
      Set<Request> order = new LinkedHashSet<>(first);
      order.addAll(
          request == Request.SCALARIZE ? List.of(Request.WIDEN, request) : List.of(request));
      order.addAll(List.of(Request.EXPAND, Request.LIBRARY_CALL));
      orders.put(request, List.copyOf(order));
    }
    return orders;
  }

  boolean accepts(DagNode node, TargetLowering target) {
    return this == NONE
        || (typeRequest(node, target) == null
            && (this == TYPES || node.action(target.actions()) == Action.LEGAL));
  }

  /**
   * The first thing to do about a node's illegal types: vectors, floats, odd widths, then great
   * ones.
   */
  private static @Nullable Request typeRequest(DagNode node, TargetLowering target) {
    Request first = null;
    boolean hasVector = false;
    for (int index = 0; index < typeCount(node); index++) {
      ValueType type = typeOf(node, index);
      hasVector |= type.isVector();
      if (type != ValueType.I32 && type != ValueType.CHAIN && !target.isLegal(type)) {
        Request request =
            type.isFloat()
                ? Request.SOFTEN
                : type.element() == type.container() ? Request.SPLIT : Request.PROMOTE;
        first = first == null || request.compareTo(first) < 0 ? request : first;
      }
    }
    return first != null && hasVector ? Request.SCALARIZE : first;
  }

  private static boolean hasType(DagNode node, Predicate<ValueType> test) {
    for (int index = 0; index < typeCount(node); index++) {
      if (test.test(typeOf(node, index))) {
        return true;
      }
    }
    return false;
  }

  private static int typeCount(DagNode node) {
    return node.resultCount() + node.operandCount();
  }

  /** Counts through the results, and then the operands. */
  private static ValueType typeOf(DagNode node, int index) {
    int results = node.resultCount();
    return (index < results ? node.result(index) : node.operand(index - results)).type();
  }

  static List<ValueType> typesOf(DagNode node) {
    return IntStream.range(0, typeCount(node)).mapToObj(index -> typeOf(node, index)).toList();
  }
}
