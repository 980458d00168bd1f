package dev.lowtide.check.prove;

import dev.lowtide.check.prove.Solver.Answer;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.FreezeNode;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.dag.nodes.control.BranchNode;
import dev.lowtide.dag.nodes.memory.LoadNode;
import dev.lowtide.dag.nodes.memory.MemoryNode;
import dev.lowtide.dag.nodes.memory.StoreNode;
import dev.lowtide.dag.nodes.memory.TokenFactorNode;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Enumeration;
import dev.lowtide.term.Formula;
import dev.lowtide.term.Quotients;
import dev.lowtide.term.Simplifier;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Proves one rewrite, just before it is made: whatever its new nodes give, the old node could have
 * given too, or at least in all the bits that have any effect.
 *
 * <p>No analysis is asked what it knows of the operands. They start as variables, and while the
 * claim fails, the nodes that compute them are taken in, level by level. So a known bit that the
 * rule needs is a part of what is proved.
 */
final class StepProof {
  /** What came of it. */
  sealed interface Result {
    /** By the solver, or else by trying every case. */
    record Proved(boolean isEnumerated) implements Result {}

    record Open(String cause) implements Result {}

    /** For these values of a cone's variables, the old node cannot give what the new ones do. */
    record Counterexample(Cone cone, Map<Bits, BigInteger> values) implements Result {}
  }

  static final String TOO_LARGE = "the step is too large";

  /** How many more levels each attempt takes in. The last goes as far as {@link #MOST_NODES} do. */
  private static final List<Integer> LEVELS = List.of(1, 1, 2, 4, Integer.MAX_VALUE);

  private static final int MOST_NODES = 1000;
  private static final int WIDEST = 4096;

  private final DagNode node;
  private final List<Value> replacements;
  private final Set<DagNode> made;
  private final Set<DagNode> nodes = new LinkedHashSet<>();
  private final Solver solver;
  private final Supplier<Duration> limit;
  private @Nullable EffectStep effects;

  /**
   * @param firstNewId from which on nodes were made by this rewrite
   * @param limit how long the next query may take
   */
  StepProof(
      DagNode node,
      List<Value> replacements,
      int firstNewId,
      Solver solver,
      Supplier<Duration> limit) {
    this.node = node;
    this.replacements = replacements;
    this.solver = solver;
    this.limit = limit;
    made =
        closure(
            producers(replacements),
            next -> next.id() >= firstNewId ? producers(next.operands()) : List.of());
    made.removeIf(next -> next.id() < firstNewId);
    nodes.add(node);
    nodes.addAll(made);
  }

  private static List<DagNode> producers(List<Value> values) {
    return values.stream().map(Value::node).toList();
  }

  private static List<DagNode> users(DagNode source) {
    return source.results().stream()
        .flatMap(value -> value.uses().stream())
        .map(use -> use.user())
        .toList();
  }

  /** Some nodes, and all that {@code next} leads to from them. */
  private static Set<DagNode> closure(
      Collection<DagNode> first, Function<DagNode, List<DagNode>> next) {
    Set<DagNode> seen = new LinkedHashSet<>();
    List<DagNode> pending = new ArrayList<>(first);
    while (!pending.isEmpty()) {
      DagNode last = pending.removeLast();
      if (seen.add(last)) {
        pending.addAll(next.apply(last));
      }
    }
    return seen;
  }

  Result run() {
    if (onlyMoves()) {
      return new Result.Proved(false);
    }
    if (nodes.size() > MOST_NODES || !nodes.stream().allMatch(StepProof::isNarrowEnough)) {
      return new Result.Open(TOO_LARGE);
    }
    for (DagNode own : nodes) {
      if (Cone.hasChain(own) && !(own instanceof Effect) && !(own instanceof TokenFactorNode)) {
        return noTerm(own);
      }
    }
    if (node instanceof FreezeNode && mayBeUndefined(replacements)) {
      return new Result.Open("a value that may be undefined takes the place of a freeze");
    }
    if (nodes.stream().anyMatch(own -> own instanceof Effect || Cone.hasChain(own))) {
      effects = EffectStep.of(node, replacements, made).orElse(null);
      if (effects == null) {
        return new Result.Open("the order of memory accesses is not seen to stay");
      }
      nodes.addAll(effects.before());
      nodes.addAll(effects.beside());
      if (effects.before().size() + effects.beside().size() > 1) {
        deepen(1); // How the addresses of neighbours are related shows only in their sums.
      }
    }
    Result result = attempt();
    for (int levels : LEVELS) {
      if (result instanceof Result.Counterexample && deepen(levels)) {
        result = attempt();
      }
    }
    return switch (result) {
      case Result.Open(String cause) when cause.equals(Solver.TIMEOUT) ->
          enumerated().orElse(result);
      case Result.Counterexample _ -> reachable().orElse(result);
      default -> result;
    };
  }

  /** Whether the same operation on the same operands takes the node's place. */
  private boolean onlyMoves() {
    DagNode other = replacements.getFirst().node();
    return node instanceof PureNode
        && other.operation() == node.operation()
        && other.type() == node.type()
        && other.operands().equals(node.operands())
        && Objects.equals(other.attributes(), node.attributes());
  }

  private static boolean mayBeUndefined(List<Value> values) {
    return closure(
            producers(values),
            next ->
                next instanceof FreezeNode || Cone.hasChain(next)
                    ? List.of()
                    : producers(next.operands()))
        .stream()
        .anyMatch(source -> source.result().isUndefined());
  }

  static boolean isNarrowEnough(DagNode node) {
    return node.type().totalBits() <= WIDEST
        && node.operands().stream().allMatch(operand -> operand.type().totalBits() <= WIDEST);
  }

  static Result.Open noTerm(DagNode node) {
    return new Result.Open(node.name() + " has no term");
  }

  /** Takes in more levels of operands, and says whether there were any. */
  private boolean deepen(int levels) {
    int start = nodes.size();
    for (int level = 0, last = -1; level < levels && nodes.size() > last; level++) {
      last = nodes.size();
      List<Value> below = new ArrayList<>(replacements);
      nodes.stream()
          .filter(x -> effects != null || !Cone.hasChain(x))
          .forEach(x -> below.addAll(x.operands()));
      for (Value value : Cone.data(below)) {
        if (nodes.size() < MOST_NODES && isNarrowEnough(value.node())) {
          nodes.add(value.node());
        }
      }
    }
    return nodes.size() > start;
  }

  /** Most steps keep every bit, and then their users need not be looked at. */
  private Result attempt() {
    Result exact = new Claim(false).decide();
    if (!(exact instanceof Result.Counterexample)
        || Cone.data(node.results()).stream().allMatch(DemandProof::isWhole)) {
      return exact;
    }
    Result partial = new Claim(true).decide();
    return partial instanceof Result.Proved
        ? new DemandProof(node, this::search).gap().<Result>map(Result.Open::new).orElse(partial)
        : partial;
  }

  private Optional<Result> enumerated() {
    deepen(Integer.MAX_VALUE);
    var claim = new Claim(false);
    var cases = new Enumeration(claim.fails());
    return switch (cases.search(limit.get())) {
      case NEVER -> Optional.of(new Result.Proved(true));
      case FOUND -> Optional.of(new Result.Counterexample(claim.cone, cases.found()));
      case GAVE_UP -> Optional.empty();
    };
  }

  /** A counterexample in which the branches lead to the node, and on to an effect of it. */
  private Optional<Result> reachable() {
    List<Block> blocks = node.graph().blocks();
    if (blocks.size() == 1 || blocks.size() > MOST_NODES) {
      return Optional.empty();
    }
    for (Block block : blocks) {
      if (block.terminator() instanceof BranchNode branch
          && isNarrowEnough(branch.condition().node())) {
        nodes.add(branch.condition().node());
      }
    }
    deepen(Integer.MAX_VALUE);
    var claim = new Claim(true);
    Cone cone = claim.cone;
    cone.followBranches();
    Bits matters =
        closure(List.of(node), next -> Cone.hasChain(next) ? List.of() : users(next)).stream()
            .filter(Cone::hasChain)
            .map(DagNode::block)
            .distinct()
            .map(cone::reaches)
            .reduce(Bits.of(1, 0), Bits::or);
    return search(cone.reaches(node.block()).and(matters).and(claim.fails()))
            instanceof Answer.Model(var values)
        ? Optional.of(new Result.Counterexample(cone, values))
        : Optional.empty();
  }

  private Answer search(Bits truth) {
    if (new Simplifier().holds(truth.not())) {
      return new Answer.Never();
    }
    var formula = new Formula(truth);
    return Samples.satisfying(truth, formula.multiplies() || formula.hasFloatArithmetic() ? 200 : 8)
        .<Answer>map(Answer.Model::new)
        .or(() -> Quotients.hidden(truth).map(this::solve).filter(Answer.Never.class::isInstance))
        .orElseGet(() -> solve(truth));
  }

  private Answer solve(Bits truth) {
    return solver.solve(truth, List.of(), limit.get());
  }

  /** That the old node could have done what the new ones do, given the nodes taken in so far. */
  private final class Claim {
    private final Cone cone = new Cone(nodes::contains);
    private final @Nullable Accesses accesses = effects == null ? null : cone.withMemory();
    private final boolean isMasked;
    private final List<Value> results = Cone.data(node.results());
    private boolean lacksTerm;

    /**
     * @param isMasked whether only the demanded bits count
     */
    Claim(boolean isMasked) {
      this.isMasked = isMasked;
      if (node instanceof LoadNode || node instanceof StoreNode) {
        MemoryNode access = (MemoryNode) node;
        cone.align(access.address(), access.access().alignment());
      }
    }

    Result decide() {
      Bits fails = fails();
      if (lacksTerm) {
        return noTerm(node);
      }
      Answer answer = search(fails);
      if (answer instanceof Answer.Model) {
        for (DagNode termless : cone.termless()) {
          if (made.contains(termless)) {
            return noTerm(termless);
          }
        }
        answer =
            isMasked || results.stream().allMatch(DemandProof::isWhole)
                ? withChosenJunk().orElse(answer)
                : answer;
      }
      return switch (answer) {
        case Answer.Never _ -> new Result.Proved(false);
        case Answer.Unknown(String cause) -> new Result.Open(cause);
        case Answer.Model(var values) -> new Result.Counterexample(cone, values);
      };
    }

    /** Where the old node gives junk, it could have given just what the new ones do. */
    Bits fails() {
      return failsWith(
          before(old -> node instanceof PureNode ? replacement(old) : Cone.variableFor(old)));
    }

    private Bits replacement(Value old) {
      return cone.of(replacements.get(old.index()));
    }

    private Bits failsWith(Bits then) {
      Bits differs = then.differsFrom(outcome(this::replacement, true));
      return effects == null || accesses == null
          ? differs
          : effects.assumed(accesses).and(differs.or(effects.allowed(accesses).not()));
    }

    private Bits before(Function<Value, Bits> open) {
      return outcome(
          old -> {
            Bits term = cone.stated(old, open.apply(old));
            lacksTerm |= term == null;
            return term == null ? Cone.variableFor(old) : term;
          },
          false);
    }

    /** The results and the written bytes of one side, end to end. */
    private Bits outcome(Function<Value, Bits> term, boolean isNew) {
      List<Bits> parts = new ArrayList<>();
      results.forEach(
          old ->
              parts.add(isMasked ? DemandProof.demanded(old, term.apply(old)) : term.apply(old)));
      if (effects != null && accesses != null) {
        parts.addAll(effects.memory(accesses, isNew));
      }
      return parts.isEmpty() ? Bits.of(1, 0) : Bits.join(parts.size(), parts::get);
    }

    /**
     * Asks again, with the old node free to see any junk in its operands that nothing else depends
     * on. The new nodes must do with whatever junk they get. Empty if there is no such junk.
     */
    private Optional<Answer> withChosenJunk() {
      Map<Bits, Bits> choices = new HashMap<>();
      var then =
          new Formula(
              before(
                  old -> {
                    Bits open = Cone.variableFor(old);
                    choices.put(open, node instanceof PureNode ? replacement(old) : open);
                    return open;
                  }));
      Set<Bits> read = new HashSet<>(then.variables());
      List<Bits> bound = new ArrayList<>();
      for (Cone.Junk junk : cone.junk()) {
        if (read.contains(junk.variable()) && isFreeToChoose(junk)) {
          bound.add(Bits.variable(junk.variable().width()));
          choices.put(junk.variable(), bound.getLast());
        }
      }
      return bound.isEmpty()
          ? Optional.empty()
          : Optional.of(solver.solve(failsWith(then.replacing(choices)), bound, limit.get()));
    }
  }

  /** Each user may see an undefined value in its own way, but all see a frozen one alike. */
  private boolean isFreeToChoose(Cone.Junk junk) {
    return junk.isUndefined()
        ? closure(List.of(junk.owner()), next -> next == node ? List.of() : users(next)).stream()
            .filter(user -> user instanceof FreezeNode && nodes.contains(user))
            .allMatch(this::feedsOnlyStep)
        : feedsOnlyStep(junk.owner());
  }

  /** Whether every way from a node to an effect leads through the old node. */
  private boolean feedsOnlyStep(DagNode source) {
    return closure(
            List.of(source),
            next ->
                next == node || made.contains(next) || Cone.hasChain(next)
                    ? List.of()
                    : users(next))
        .stream()
        .allMatch(next -> next == node || made.contains(next) || !Cone.hasChain(next));
  }
}
