package dev.lowtide.rewrite;

import dev.lowtide.dag.Action;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Target;
import dev.lowtide.dag.ValueType;
import dev.lowtide.nodes.PureNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much of a graph the target must be able to take as it is. */
public enum Legality {
  NONE,
  TYPES,
  OPERATIONS;

  /** What to ask of a node, in order, to make it this legal. Nothing if it is, or if it is glue. */
  List<Request> requests(DagNode node, Target target) {
    Request forType = this == NONE ? null : typeRequest(node, target);
    if (forType != null) {
      if (node instanceof PureNode pure && pure.isGlue()) {
        return List.of();
      }
      boolean custom = node.action(target.actions()) == Action.CUSTOM;
      return custom
          ? List.of(Request.CUSTOM, forType, Request.EXPAND, Request.LIBRARY_CALL)
          : List.of(forType, Request.EXPAND, Request.LIBRARY_CALL);
    }
    return switch (this == OPERATIONS ? node.action(target.actions()) : Action.LEGAL) {
      case LEGAL -> List.of();
      case PROMOTE ->
          List.of(
              byParts(node) == Request.SCALARIZE ? Request.SCALARIZE : Request.PROMOTE,
              Request.EXPAND);
      case CUSTOM -> List.of(Request.CUSTOM, byParts(node), Request.EXPAND, Request.LIBRARY_CALL);
      case EXPAND -> List.of(byParts(node), Request.EXPAND, Request.LIBRARY_CALL);
      case LIBRARY_CALL -> List.of(Request.LIBRARY_CALL);
    };
  }

  boolean accepts(DagNode node, Target target) {
    return this == NONE
        || (typeRequest(node, target) == null
            && (this == TYPES || node.action(target.actions()) == Action.LEGAL));
  }

  /** An operation on a legal vector or 64-bit integer expands into ones on its parts, if it can. */
  private static Request byParts(DagNode node) {
    List<ValueType> types = typesOf(node);
    return types.stream().anyMatch(ValueType::isVector)
        ? Request.SCALARIZE
        : types.contains(ValueType.I64) ? Request.SPLIT : Request.EXPAND;
  }

  /**
   * The first thing to do about a node's illegal types: vectors, floats, odd widths, then great
   * ones.
   */
  private static @Nullable Request typeRequest(DagNode node, Target target) {
    Request first = null;
    boolean hasVector = false;
    for (ValueType type : typesOf(node)) {
      hasVector |= type.isVector();
      if (type != ValueType.CHAIN && !target.isLegal(type)) {
        Request request =
            type.isFloat()
                ? Request.SOFTEN
                : type.element() == type.container() ? Request.SPLIT : Request.PROMOTE;
        first = first == null || request.compareTo(first) < 0 ? request : first;
      }
    }
    return first != null && hasVector ? Request.SCALARIZE : first;
  }

  static List<ValueType> typesOf(DagNode node) {
    List<ValueType> types = node.types();
    for (int index = 0; index < node.operandCount(); index++) {
      types.add(node.operand(index).type());
    }
    return types;
  }
}
