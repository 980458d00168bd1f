package dev.lowtide.check.prove;

import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.control.BranchNode;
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

  /** The trip before that of {@code later}, of the loop that starts with {@code head}. */
  private record Trip(Cone later, Block head) {}

  private final Predicate<DagNode> contains;
  private final @Nullable Trip trip;
  private @Nullable Accesses accesses;
  private boolean followsBranches;
  private final Map<Value, Bits> terms = new HashMap<>();
  private final Map<Block, Bits> cameFirstWay = new HashMap<>();
  private final Map<Block, Bits> reached = new HashMap<>();
  private final Map<Block, Cone> earlierTrips = new HashMap<>();
  private final SequencedMap<DagNode, Bits> inputs = new LinkedHashMap<>();
  private final List<Junk> junk = new ArrayList<>();
  private final List<DagNode> termless = new ArrayList<>();

  Cone(Predicate<DagNode> contains) {
    this(contains, null);
  }

  private Cone(Predicate<DagNode> contains, @Nullable Trip trip) {
    this.contains = contains;
    this.trip = trip;
  }

  /** Has loads read memory through their addresses, where else they give variables. */
  Accesses withMemory() {
    accesses = new Accesses(this::operands);
    return accesses;
  }

  /** Takes an address for a multiple of a power of two, if the cone ends at it. */
  void align(Value address, int alignment) {
    int zeros = Integer.numberOfTrailingZeros(alignment);
    if (zeros > 0
        && zeros < address.bits()
        && !address.isConstant()
        && !contains.test(address.node())) {
      terms.put(address, Bits.variable(address.bits() - zeros).above(Bits.of(zeros, 0)));
    }
  }

  /** Has the phis after an if heed its condition, where else they may come either way. */
  void followBranches() {
    followsBranches = true;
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

  /** The terms of the operands that are no chains. */
  List<Bits> operands(DagNode node) {
    return data(node.operands()).stream().map(x -> read(node, x)).toList();
  }

  static List<Value> data(List<Value> values) {
    return values.stream().filter(value -> value.type() != ValueType.CHAIN).toList();
  }

  Bits of(Value value) {
    DagNode node = value.node();
    if (trip != null && node.block().index() < trip.head().index()) {
      return trip.later().of(value);
    }
    Bits term = terms.get(value);
    if (term == null) {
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
    if (accesses != null && node instanceof Effect) {
      return accesses.of(node).results().get(value.index());
    }
    return node.term(value.index(), hasChain(node) ? List.of() : operands(node), open);
  }

  static boolean hasChain(DagNode node) {
    return node.operands().stream().anyMatch(operand -> operand.type() == ValueType.CHAIN);
  }

  static boolean startsLoop(Block block) {
    return block.predecessors().stream().anyMatch(before -> before.index() >= block.index());
  }

  /** All phis of a block come the same way. A back edge brings values of the trip before. */
  private @Nullable Bits merged(MergeNode phi) {
    Block block = phi.block();
    boolean isLoop = startsLoop(block);
    if (phi.operandCount() > 2) {
      return null;
    }
    if (phi.operandCount() == 1 || phi.operand(1) == phi.result()) {
      return read(phi, phi.operand(0));
    }
    if (isLoop && trip != null) {
      return null;
    }
    Cone second =
        isLoop
            ? earlierTrips.computeIfAbsent(block, _ -> new Cone(contains, new Trip(this, block)))
            : this;
    Bits way =
        followsBranches && !isLoop
            ? passes(block.predecessors().getFirst(), block)
            : cameFirstWay.computeIfAbsent(block, _ -> Bits.variable(1));
    return way.choose(read(phi, phi.operand(0)), second.read(phi, phi.operand(1)));
  }

  /** The truth that the branches lead to a block. */
  Bits reaches(Block block) {
    Bits truth = reached.get(block);
    if (truth == null) {
      truth =
          block.predecessors().stream()
              .filter(before -> before.index() < block.index())
              .map(before -> passes(before, block))
              .reduce(Bits::or)
              .orElse(Bits.of(1, 1));
      reached.put(block, truth);
    }
    return truth;
  }

  private Bits passes(Block from, Block to) {
    return from.terminator() instanceof BranchNode branch
        ? reaches(from).and(branch.goesTo(to, of(branch.condition())))
        : reaches(from);
  }

  static Bits variableFor(Value value) {
    return Bits.variable(value.type().totalBits());
  }
}
