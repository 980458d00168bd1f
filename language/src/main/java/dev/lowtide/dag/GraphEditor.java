package dev.lowtide.dag;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The only code that changes a graph. It keeps equal nodes shared, and removes unused ones. */
public final class GraphEditor {
  /** Hears of nodes that may now match a rule. */
  public interface Listener {
    void added(DagNode node);

    /** The node has a new operand, or has lost a user. */
    void changed(DagNode node);
  }

  /**
   * Wide integers and long vectors multiply the nodes. This bounds the time and memory that they
   * can take.
   */
  private static final int MOST_NODES = 2_000_000;

  private final Graph graph;

  /** Equal nodes in blocks that cannot see each other share a key. */
  private final Map<NodeKey, List<DagNode>> shared = new HashMap<>();

  private @Nullable Listener listener;

  public GraphEditor(Graph graph) {
    this.graph = graph;
  }

  public Graph graph() {
    return graph;
  }

  public void setListener(Listener listener) {
    this.listener = listener;
  }

  /** Adds a blank node to a block, or returns an equal node that the block can see. */
  public DagNode add(
      DagNode blank, Block block, Origin origin, List<ValueType> types, List<Value> operands) {
    NodeKey key = blank.isShareable() ? NodeKey.of(blank, types, List.copyOf(operands)) : null;
    DagNode existing = key == null ? null : find(key, block);
    if (existing != null) {
      return existing;
    }
    if (graph.idLimit() >= MOST_NODES) {
      throw new InputException(
          origin.location(),
          "lowering the kernel takes more than the limit of " + MOST_NODES + " DAG nodes");
    }
    blank.initialize(block, graph.newId(), origin, types);
    blank.connect(operands);
    block.add(blank);
    if (key != null) {
      share(blank, key);
    }
    if (listener != null) {
      listener.added(blank);
    }
    return blank;
  }

  /** Gives a phi that was added without operands its inputs, once a loop's body has made them. */
  public void connect(MergeNode phi, List<Value> inputs) {
    phi.connect(inputs);
  }

  /** Makes all users of a node use {@code replacements}, one for each result, and removes it. */
  public void replace(DagNode node, List<Value> replacements, String rule) {
    Deque<DagNode> unshared = new ArrayDeque<>();
    List<DagNode> replaced = new ArrayList<>(List.of(node));
    redirect(node, replacements, rule, unshared);
    // A user with new operands may now equal another node, and so on up the graph.
    while (!unshared.isEmpty()) {
      DagNode user = unshared.poll();
      NodeKey key = NodeKey.of(user, user.types(), user.operands());
      DagNode twin = find(key, user.block());
      if (twin == null) {
        share(user, key);
      } else {
        redirect(user, twin.results(), rule, unshared);
        replaced.add(user);
      }
    }
    if (node instanceof TerminatorNode) {
      remove(node);
    }
    replaced.forEach(this::removeIfDead);
  }

  private void redirect(
      DagNode node, List<Value> replacements, String rule, Deque<DagNode> unshared) {
    unshare(node);
    for (Value old : node.results()) {
      Value replacement = replacements.get(old.index());
      if (replacement == old) {
        continue;
      }
      for (Use use : old.uses()) {
        DagNode user = use.user();
        if (unshare(user)) {
          unshared.add(user);
        }
        use.unlink();
        use.replace(new Use(replacement), rule);
        changed(user);
      }
    }
  }

  /** Removes a node if nothing uses it, and then the operands that only it used. */
  public void removeIfDead(DagNode node) {
    if (!node.isRemoved() && node.isDead()) {
      remove(node);
    }
  }

  /** Removes a node that was just added and is not used, which leaves all else as it was. */
  public void discardIfDead(DagNode node) {
    if (!node.isRemoved() && node.isDead()) {
      detach(node);
      for (Value operand : node.operands()) {
        if (operand.node().isDead()) {
          changed(operand.node());
        }
      }
    }
  }

  private void remove(DagNode node) {
    Deque<DagNode> dead = new ArrayDeque<>(List.of(node));
    while (!dead.isEmpty()) {
      DagNode next = dead.pop();
      if (!next.isRemoved()) {
        detach(next);
        for (Value operand : next.operands()) {
          if (operand.node().isDead()) {
            dead.push(operand.node());
          } else if (operand.hasOneUse()) {
            changed(requireNonNull(operand.firstUse).user());
          } else if (!operand.isUsed()) {
            changed(operand.node());
          }
        }
      }
    }
  }

  private void detach(DagNode node) {
    unshare(node);
    node.block().remove(node);
    for (int index = 0; index < node.operandCount(); index++) {
      node.use(index).unlink();
    }
  }

  /** Removes all that no terminator needs, which use counts miss when phis form a cycle. */
  public void removeUnreachable() {
    BitSet needed = new BitSet(graph.idLimit());
    Deque<DagNode> pending = new ArrayDeque<>();
    graph.blocks().forEach(block -> pending.push(block.terminator()));
    while (!pending.isEmpty()) {
      DagNode node = pending.pop();
      if (!needed.get(node.id())) {
        needed.set(node.id());
        for (int index = 0; index < node.operandCount(); index++) {
          pending.push(node.operand(index).node());
        }
      }
    }
    for (Block block : graph.blocks()) {
      for (DagNode node : block.nodes()) {
        if (!needed.get(node.id())) {
          detach(node);
        }
      }
    }
  }

  private void changed(DagNode node) {
    if (listener != null) {
      listener.changed(node);
    }
  }

  private @Nullable DagNode find(NodeKey key, Block from) {
    for (DagNode candidate : shared.getOrDefault(key, List.of()).reversed()) {
      if (candidate.block().isVisibleFrom(from)) {
        return candidate;
      }
    }
    return null;
  }

  private void share(DagNode node, NodeKey key) {
    node.key = key;
    shared.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(node);
  }

  /** Forgets a node's key, and tells whether it had one. */
  private boolean unshare(DagNode node) {
    NodeKey key = node.key;
    if (key == null) {
      return false;
    }
    List<DagNode> equals = requireNonNull(shared.get(key));
    equals.remove(node);
    if (equals.isEmpty()) {
      shared.remove(key);
    }
    node.key = null;
    return true;
  }
}
