package dev.lowtide.check.prove;

import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.term.Bits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The terms of some values, from those of the nodes that they are computed from. Where the cone
 * ends, or a node has no term, a value is a variable. That only allows more than can happen, so
 * what is proved of a cone holds for the graph.
 */
final class Cone {
  /**
   * A variable for junk.
   *
   * @param owner the node that gives it, or that reads it from an undefined value
   * @param isUndefined whether each user may see other junk
   */
  record Junk(Bits variable, DagNode owner, boolean isUndefined) {}

  private final Predicate<DagNode> contains;
  private final boolean isEarlierTrip;
  private final Map<Value, Bits> terms = new HashMap<>();
  private final Map<Block, Bits> cameFirstWay = new HashMap<>();
  private final Map<Block, Cone> earlierTrips = new HashMap<>();
  private final SequencedMap<DagNode, Bits> inputs = new LinkedHashMap<>();
  private final List<Junk> junk = new ArrayList<>();
  private final List<DagNode> termless = new ArrayList<>();

  Cone(Predicate<DagNode> contains) {
    this(contains, false);
  }

  private Cone(Predicate<DagNode> contains, boolean isEarlierTrip) {
    this.contains = contains;
    this.isEarlierTrip = isEarlierTrip;
  }

  /** The variables for what nodes get from memory or from the launch. */
  SequencedMap<DagNode, Bits> inputs() {
    return inputs;
  }

  List<Junk> junk() {
    return junk;
  }

  /** The nodes that are variables because they have no term. */
  List<DagNode> termless() {
    return termless;
  }

  /** The term of a value as {@code user} sees it. */
  Bits read(DagNode user, Value value) {
    if (!value.isUndefined()) {
      return of(value);
    }
    Bits any = variableFor(value);
    junk.add(new Junk(any, user, true));
    return any;
  }

  Bits of(Value value) {
    Bits term = terms.get(value);
    if (term == null) {
      DagNode node = value.node();
      term = variableFor(value);
      if (value.isConstant() || contains.test(node)) {
        if (node instanceof PureNode) {
          junk.add(new Junk(term, node, false));
        } else if (!(node instanceof MergeNode) && value.index() == 0) {
          inputs.put(node, term);
        }
        Bits stated = stated(value, term);
        if (stated == null) {
          // What is not known of it is no junk, which a proof would be free to choose.
          junk.removeIf(some -> some.owner().equals(node));
          termless.add(node);
        } else {
          term = stated;
        }
      }
      terms.put(value, term);
    }
    return term;
  }

  /** The term that a value's node states, given its open bits. */
  @Nullable Bits stated(Value value, Bits open) {
    DagNode node = value.node();
    if (node instanceof MergeNode phi) {
      return merged(phi);
    }
    List<Bits> operands =
        hasChain(node) ? List.of() : node.operands().stream().map(x -> read(node, x)).toList();
    return node.term(value.index(), operands, open);
  }

  static boolean hasChain(DagNode node) {
    return node.operands().stream().anyMatch(operand -> operand.type() == ValueType.CHAIN);
  }

  /** All phis of a block come the same way. A back edge brings values of the trip before. */
  private @Nullable Bits merged(MergeNode phi) {
    Block block = phi.block();
    if (phi.operandCount() == 1) {
      return read(phi, phi.operand(0));
    }
    boolean isLoop = block.predecessors().getLast().index() >= block.index();
    if (phi.operandCount() > 2 || (isLoop && isEarlierTrip)) {
      return null;
    }
    Cone second =
        isLoop ? earlierTrips.computeIfAbsent(block, _ -> new Cone(contains, true)) : this;
    return cameFirstWay
        .computeIfAbsent(block, _ -> Bits.variable(1))
        .choose(read(phi, phi.operand(0)), second.read(phi, phi.operand(1)));
  }

  private static Bits variableFor(Value value) {
    return Bits.variable(value.type().totalBits());
  }
}
