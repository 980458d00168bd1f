package dev.lowtide.dag;

import static java.util.Objects.requireNonNull;

import dev.lowtide.base.InputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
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

  /** A node gets a new key with each new operand, which for a wider one would take too long. */
  private static final int MOST_SHARED_OPERANDS = 64;

  private final Graph graph;

  private final SharedNodes shared = new SharedNodes();

  /** Whether the graph has changed since its unreachable nodes were removed. */
  private boolean mayHaveUnreachable = true;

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
    NodeKey key =
        blank.isShareable() && operands.size() <= MOST_SHARED_OPERANDS
            ? NodeKey.of(blank, types, operands)
            : null;
    DagNode existing = key == null ? null : shared.find(key, block);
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
      shared.add(blank, key);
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
    mayHaveUnreachable = true;
    Deque<DagNode> unshared = new ArrayDeque<>();
    List<DagNode> replaced = new ArrayList<>(List.of(node));
    redirect(node, replacements, rule, unshared);
    // A user with new operands may now equal another node, and so on up the graph.
    while (!unshared.isEmpty()) {
      DagNode user = unshared.poll();
      NodeKey key = NodeKey.of(user, user.types(), user.operands());
      DagNode twin = shared.find(key, user.block());
      if (twin == null) {
        shared.add(user, key);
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
    shared.remove(node);
    for (Value old : node.results()) {
      Value replacement = replacements.get(old.index());
      if (replacement == old) {
        continue;
      }
      for (Use use : old.uses()) {
        DagNode user = use.user();
        if (shared.remove(user)) {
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
    shared.remove(node);
    node.block().remove(node);
    for (int index = 0; index < node.operandCount(); index++) {
      node.use(index).unlink();
    }
  }

  /** Removes all that no terminator needs, which use counts miss when phis form a cycle. */
  public void removeUnreachable() {
    if (!mayHaveUnreachable) {
      return;
    }
    mayHaveUnreachable = false;
    boolean[] needed = new boolean[graph.idLimit()];
    Deque<DagNode> pending = new ArrayDeque<>();
    graph.blocks().forEach(block -> pending.push(block.terminator()));
    while (!pending.isEmpty()) {
      DagNode node = pending.pop();
      needed[node.id()] = true;
      for (int index = 0; index < node.operandCount(); index++) {
        DagNode operand = node.operand(index).node();
        if (!needed[operand.id()]) {
          needed[operand.id()] = true;
          pending.push(operand);
        }
      }
    }
    for (Block block : graph.blocks()) {
      for (DagNode node : block.copyOfNodes()) {
        if (!needed[node.id()]) {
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
}
