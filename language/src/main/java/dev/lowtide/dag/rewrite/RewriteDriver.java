package dev.lowtide.dag.rewrite;

import dev.lowtide.base.InputException;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.GraphEditor;
import dev.lowtide.dag.GraphVerifier;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Schedule;
import dev.lowtide.dag.TargetLowering;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.PureNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Applies rules until none matches. It visits operands before their users, and a rewrite's new
 * nodes before anything else, so that a rule mostly finds its operands already in their final form.
 * The graph is well typed, and means the same, after every single step.
 */
public final class RewriteDriver implements GraphEditor.Listener {
  /** No lowering is this many rewrites deep; rules that get there undo each other. */
  private static final int GENERATION_LIMIT = 400;

  private static final int RULES_TO_NAME = 24;

  private final GraphEditor editor;
  private final TargetLowering target;
  private final RuleBook book;
  private final RewriteLog log;

  private final Deque<DagNode> worklist = new ArrayDeque<>();
  private final BitSet listed = new BitSet();
  private final List<DagNode> fresh = new ArrayList<>();
  private final Deque<Rewrite> recentRules = new ArrayDeque<>();

  /** All nodes in order, which holds from one sweep to the next if no step is made. */
  private final List<DagNode> scheduled = new ArrayList<>();

  private int scheduledAt = -1;

  public RewriteDriver(GraphEditor editor, RuleBook book, RewriteLog log) {
    this.editor = editor;
    this.target = editor.graph().target();
    this.book = book;
    this.log = log;
  }

  /** Simplifies the graph, and keeps it as legal as it is. */
  public void combine(Legality kept) {
    // A rewrite lists only its neighbours again, but a rule may look further: at the bits that
    // distant
    // users demand, or at another load. So only a sweep that changes nothing shows that none is
    // left.
    int before;
    do {
      before = log.steps();
      sweep((node, rules) -> simplify(node, rules, kept));
    } while (log.steps() > before && !log.isExhausted());
  }

  private boolean simplify(DagNode node, RuleBook.Page rules, Legality kept) {
    return ask(node, rules.on(Request.UNGLUE), kept)
        || ask(node, rules.on(Request.COMBINE), kept)
        || (node.type().hasElementMask() && ask(node, rules.on(Request.COMBINE_ELEMENTS), kept))
        || (kept == Legality.OPERATIONS
            && (ask(node, rules.on(Request.FINISH), kept)
                || ask(node, rules.on(Request.MOVE), kept)));
  }

  /**
   * Makes the graph legal.
   *
   * @throws InputException if some operation has no lowering for its types
   */
  public void legalize(Legality wanted) {
    sweep(
        (node, rules) ->
            ask(node, rules.on(Request.UNGLUE), Legality.NONE) || lower(node, rules, wanted));
    if (!log.isExhausted()) {
      requireLegal(wanted);
    }
  }

  private boolean lower(DagNode node, RuleBook.Page rules, Legality wanted) {
    List<Request> requests = wanted.requests(node, target);
    boolean isDue = wanted == Legality.OPERATIONS || !requests.isEmpty();
    if (isDue && ask(node, rules.on(Request.OVERRIDE), Legality.NONE)) {
      return true;
    }
    for (Request request : requests) {
      if (ask(node, rules.on(request), Legality.NONE)) {
        return true;
      }
    }
    return false;
  }

  /** Visits every node, and again those next to a change. */
  private void sweep(BiPredicate<DagNode, RuleBook.Page> rewrite) {
    editor.setListener(this);
    editor.removeUnreachable();
    if (scheduledAt != log.steps()) {
      scheduledAt = log.steps();
      scheduled.clear();
      editor.graph().blocks().forEach(block -> scheduled.addAll(Schedule.of(block)));
    }
    scheduled.forEach(this::changed);
    while (!worklist.isEmpty() && !log.isExhausted()) {
      DagNode node = worklist.removeFirst();
      listed.clear(node.id());
      editor.removeIfDead(node);
      if (!node.isRemoved()
          && rewrite.test(node, book.pageOf(node))
          && node.origin().generation() > GENERATION_LIMIT) {
        throw endlessLoop();
      }
    }
    editor.removeUnreachable();
  }

  /** A loop that a user's rule is part of is bad input, and any other a bug. */
  private RuntimeException endlessLoop() {
    String reason =
        "these rules rewrite each other's results for ever: "
            + recentRules.stream()
                .map(Rewrite::name)
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
    for (Rewrite rule : recentRules) {
      if (rule.source() != null) {
        log.blame(rule);
        return new InputException(rule.source(), reason);
      }
    }
    return new IllegalStateException(reason);
  }

  private @Nullable List<Value> apply(Rewrite rule, DagNode node, Builder builder) {
    try {
      return rule.body().apply(node, builder);
    } catch (InputException e) {
      if (rule.source() != null) {
        log.blame(rule);
      }
      throw e;
    }
  }

  /** Applies the first rule that matches and builds only what is {@code allowed}. */
  private boolean ask(DagNode node, Rewrite[] rules, Legality allowed) {
    if (rules.length == 0) {
      return false;
    }
    Builder builder = new Builder(editor, node.block(), node.origin().rewritten());
    for (Rewrite rule : rules) {
      List<Value> replacements = apply(rule, node, builder);
      boolean applies =
          replacements != null && !replacements.equals(node.results()) && isAllowed(allowed);
      if (replacements != null && applies) {
        commit(rule, node, replacements);
      }
      settleFreshNodes();
      if (applies) {
        log.settled();
        return true;
      }
    }
    return false;
  }

  private boolean isAllowed(Legality allowed) {
    for (DagNode node : fresh) {
      if (!allowed.accepts(node, target)) {
        return false;
      }
    }
    return true;
  }

  private void commit(Rewrite rule, DagNode node, List<Value> replacements) {
    for (DagNode made : fresh) {
      GraphVerifier.verify(made, rule.name());
    }
    for (Value result : node.results()) {
      Value replacement = replacements.get(result.index());
      if (replacement.type() != result.type()
          || (!(replacement.node() instanceof MergeNode)
              && replacement.node().operands().contains(result))
          || !replacement.node().block().isVisibleFrom(node.block())) {
        throw new IllegalStateException(
            rule.name() + " replaces " + node + " by " + replacement.node());
      }
    }
    log.record(rule, node, replacements);
    recentRules.addFirst(rule);
    if (recentRules.size() > RULES_TO_NAME) {
      recentRules.removeLast();
    }
    editor.replace(node, replacements, rule.name());
  }

  /** Removes what a rule built in vain, and lists the rest first, in the order of building. */
  private void settleFreshNodes() {
    if (fresh.isEmpty()) {
      return;
    }
    for (DagNode node : fresh.reversed()) {
      editor.discardIfDead(node);
      if (!node.isRemoved()) {
        listed.set(node.id());
        worklist.addFirst(node);
      }
    }
    fresh.clear();
  }

  @Override
  public void added(DagNode node) {
    fresh.add(node);
  }

  @Override
  public void changed(DagNode node) {
    if (!listed.get(node.id())) {
      listed.set(node.id());
      worklist.addLast(node);
    }
  }

  /** Blames the first operation that is left, rather than the glue that stays around it. */
  private void requireLegal(Legality wanted) {
    DagNode culprit = null;
    for (Block block : editor.graph().blocks()) {
      for (DagNode node : block.nodes()) {
        if (!wanted.accepts(node, target) && (culprit == null || blame(node) < blame(culprit))) {
          culprit = node;
        }
      }
    }
    if (culprit != null) {
      List<String> types =
          Legality.typesOf(culprit).stream()
              .filter(type -> type != ValueType.CHAIN)
              .map(ValueType::toString)
              .distinct()
              .toList();
      String reason =
          culprit.name()
              + " on "
              + String.join(" and ", types)
              + " is not supported on "
              + target.gpu().id();
      throw new InputException(culprit.origin().location(), reason);
    }
  }

  private static long blame(DagNode node) {
    boolean followsOthers = node instanceof PureNode pure && (pure.isGlue() || pure.removesGlue());
    return node.origin().order() + (followsOthers ? 1L << 32 : 0);
  }
}
