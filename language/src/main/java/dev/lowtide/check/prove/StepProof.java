package dev.lowtide.check.prove;

import static java.util.Objects.requireNonNull;

import dev.lowtide.check.prove.Solver.Answer;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Formula;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Proves one rewrite, just before it is made: whatever its new nodes give, the old node could have
 * given too, in the demanded bits.
 *
 * <p>No analysis is asked what it knows of the operands. They start as variables, and while the
 * claim fails, the nodes that compute them are taken in, level by level. So a known bit that the
 * rule needs is a part of what is proved.
 */
final class StepProof {
  /** What came of it. */
  sealed interface Result {
    record Proved() implements Result {}

    record Open(String cause) implements Result {}

    /** For these values of a cone's variables, the old node cannot give what the new ones do. */
    record Counterexample(Cone cone, Map<Bits, BigInteger> values) implements Result {}
  }

  /** The last goes as far as {@link #MOST_NODES} do. */
  private static final List<Integer> DEPTHS = List.of(0, 1, 2, 4, 8, Integer.MAX_VALUE);

  private static final int MOST_NODES = 1000;
  private static final int WIDEST = 4096;
  private static final String NO_MEMORY = "memory and control flow have no terms";

  private final DagNode node;
  private final List<Value> replacements;
  private final Set<DagNode> nodes = new LinkedHashSet<>();
  private final Solver solver;
  private final Supplier<Duration> limit;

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
    nodes.add(node);
    List<Value> pending = new ArrayList<>(replacements);
    while (!pending.isEmpty()) {
      DagNode next = pending.removeLast().node();
      if (next.id() >= firstNewId && nodes.add(next)) {
        pending.addAll(next.operands());
      }
    }
  }

  Result run() {
    if (node.resultCount() == 0 || node.types().contains(ValueType.CHAIN)) {
      return new Result.Open(NO_MEMORY);
    }
    if (nodes.size() > MOST_NODES || !nodes.stream().allMatch(StepProof::isNarrowEnough)) {
      return new Result.Open("the step is too large");
    }
    Set<DagNode> own = Set.copyOf(nodes);
    Result result = attempt(own);
    for (int level = 1; level < DEPTHS.size() && result instanceof Result.Counterexample; level++) {
      if (deepen(DEPTHS.get(level) - DEPTHS.get(level - 1))) {
        result = attempt(own);
      }
    }
    return result;
  }

  static boolean isNarrowEnough(DagNode node) {
    return node.type().totalBits() <= WIDEST
        && node.operands().stream().allMatch(operand -> operand.type().totalBits() <= WIDEST);
  }

  /** Takes in more levels of operands, and says whether there were any. */
  private boolean deepen(int levels) {
    int start = nodes.size();
    for (int level = 0, last = -1; level < levels && nodes.size() > last; level++) {
      last = nodes.size();
      List<Value> below = new ArrayList<>(replacements);
      nodes.stream().filter(x -> !Cone.hasChain(x)).forEach(x -> below.addAll(x.operands()));
      for (Value value : below) {
        if (nodes.size() < MOST_NODES && isNarrowEnough(value.node())) {
          nodes.add(value.node());
        }
      }
    }
    return nodes.size() > start;
  }

  private Result attempt(Set<DagNode> own) {
    var cone = new Cone(nodes::contains);
    List<Bits> before = new ArrayList<>();
    List<Bits> after = new ArrayList<>();
    for (Value old : node.results()) {
      Bits now = cone.of(replacements.get(old.index()));
      // Where the old node gives junk, it could have given just what the new ones do.
      boolean isJunk = node instanceof PureNode;
      Bits then = cone.stated(old, isJunk ? now : Bits.variable(now.width()));
      if (!isJunk && node.operandCount() == 0) {
        return new Result.Open(NO_MEMORY);
      }
      if (then == null) {
        return noTerm(node);
      }
      before.add(then.and(demanded(old)));
      after.add(now.and(demanded(old)));
    }
    Bits then = Bits.join(before.size(), before::get);
    Bits now = Bits.join(after.size(), after::get);
    Answer answer = search(then.isEqualTo(now).not());
    if (answer instanceof Answer.Model) {
      for (DagNode termless : cone.termless()) {
        if (own.contains(termless)) {
          return noTerm(termless);
        }
      }
      answer = withChosenJunk(cone, now, answer);
    }
    return switch (answer) {
      case Answer.Never _ -> new Result.Proved();
      case Answer.Unknown(String cause) -> new Result.Open(cause);
      case Answer.Model(var values) -> new Result.Counterexample(cone, values);
    };
  }

  static Result.Open noTerm(DagNode node) {
    boolean onFloats = node.operands().stream().anyMatch(operand -> operand.type().isFloat());
    return new Result.Open(
        onFloats || node.type().isFloat()
            ? "arithmetic on floats has no terms"
            : node.name() + " has no term");
  }

  private Answer search(Bits differs) {
    return Samples.satisfying(differs, new Formula(differs).multiplies() ? 200 : 12)
        .<Answer>map(Answer.Model::new)
        .orElseGet(() -> solver.solve(differs, List.of(), limit.get()));
  }

  /**
   * Asks again, with the old node free to see any junk in its operands that nothing else depends
   * on. The new nodes must do with whatever junk they get.
   */
  private Answer withChosenJunk(Cone cone, Bits now, Answer otherwise) {
    List<Bits> before = new ArrayList<>();
    List<Bits> opens = new ArrayList<>();
    for (Value old : node.results()) {
      opens.add(Bits.variable(old.type().totalBits()));
      Bits then = requireNonNull(cone.stated(old, opens.getLast()));
      before.add(then.and(demanded(old)));
    }
    var then = new Formula(Bits.join(before.size(), before::get));
    Set<Bits> read = new HashSet<>(then.variables());
    Map<Bits, Bits> choices = new HashMap<>();
    for (Cone.Junk junk : cone.junk()) {
      if (read.contains(junk.variable()) && (junk.isUndefined() || feedsOnlyStep(junk.owner()))) {
        choices.put(junk.variable(), Bits.variable(junk.variable().width()));
      }
    }
    if (choices.isEmpty()) {
      return otherwise;
    }
    List<Bits> bound = List.copyOf(choices.values());
    choices.put(opens.getFirst(), now.field(0, opens.getFirst().width()));
    return solver.solve(then.replacing(choices).isEqualTo(now).not(), bound, limit.get());
  }

  /** Whether every way from a node to an effect leads through the old node. */
  private boolean feedsOnlyStep(DagNode source) {
    Set<DagNode> seen = new HashSet<>(Set.of(node));
    List<DagNode> pending = new ArrayList<>(List.of(source));
    while (!pending.isEmpty()) {
      DagNode next = pending.removeLast();
      if (seen.add(next)) {
        if (Cone.hasChain(next) || seen.size() > MOST_NODES) {
          return false;
        }
        next.results().forEach(value -> value.uses().forEach(use -> pending.add(use.user())));
      }
    }
    return true;
  }

  private static Bits demanded(Value value) {
    ValueType type = value.type();
    long bits = type.bits() > Long.SIZE ? -1 : value.demandedBits();
    long elements = type.hasElementMask() ? value.demandedElements() : -1;
    return Bits.join(
        type.lanes(),
        lane -> Bits.of(type.bits(), BigInteger.valueOf((elements >> lane & 1) == 0 ? 0 : bits)));
  }
}
