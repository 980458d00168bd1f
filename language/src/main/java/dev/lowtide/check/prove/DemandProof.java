package dev.lowtide.check.prove;

import dev.lowtide.check.prove.Accesses.Span;
import dev.lowtide.check.prove.Solver.Answer;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.MergeNode;
import dev.lowtide.dag.Use;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.term.Bits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Proves that a node's results may change in the bits that are not demanded.
 *
 * <p>The analysis only suggests the masks. Each user is shown to keep its own demanded bits,
 * however its operands change outside theirs, and so on up to the users that keep all their bits.
 */
final class DemandProof {
  static final String WRONG_MASK = "bits that are not demanded are not seen to be without effect";

  private final Set<Value> changing = new LinkedHashSet<>();
  private final Set<DagNode> users = new LinkedHashSet<>();
  private final Function<Bits, Answer> solver;

  /**
   * @param solver says whether a truth can hold
   */
  DemandProof(DagNode node, Function<Bits, Answer> solver) {
    this.solver = solver;
    List<Value> pending = new ArrayList<>(Cone.data(node.results()));
    while (!pending.isEmpty()) {
      Value value = pending.removeLast();
      if (!isWhole(value) && changing.add(value)) {
        for (Use use : value.uses()) {
          users.add(use.user());
          pending.addAll(Cone.data(use.user().results()));
        }
      }
    }
  }

  static boolean isWhole(Value value) {
    return mask(value).bitCount() == value.type().totalBits();
  }

  /** The demanded bits of a term that stands for a value. */
  static Bits demanded(Value value, Bits term) {
    return isWhole(value) ? term : term.and(Bits.of(term.width(), mask(value)));
  }

  private static BigInteger mask(Value value) {
    ValueType type = value.type();
    BigInteger all = BigInteger.ONE.shiftLeft(type.bits()).subtract(BigInteger.ONE);
    BigInteger bits =
        type.bits() > Long.SIZE ? all : all.and(BigInteger.valueOf(value.demandedBits()));
    long elements = type.hasElementMask() ? value.demandedElements() : -1;
    BigInteger mask = BigInteger.ZERO;
    for (int lane = 0; lane < type.lanes() && value.isUsed(); lane++) {
      mask = (elements >> lane & 1) == 0 ? mask : mask.or(bits.shiftLeft(lane * type.bits()));
    }
    return mask;
  }

  /** Why it is not proved, if it is not. */
  Optional<String> gap() {
    return users.stream().flatMap(user -> gapAt(user).stream()).findFirst();
  }

  private Optional<String> gapAt(DagNode user) {
    if (user instanceof MergeNode phi) {
      return Optional.of(WRONG_MASK).filter(_ -> !keepsDemandedBits(phi));
    }
    if (!StepProof.isNarrowEnough(user)) {
      return Optional.of(StepProof.TOO_LARGE);
    }
    var cone =
        new Cone(
            node ->
                node instanceof PureNode
                    && !changing.contains(node.result())
                    && node.operands().stream().allMatch(x -> x.isConstant() || x.isUndefined()));
    List<Bits> before = new ArrayList<>();
    List<Bits> after = new ArrayList<>();
    for (Value operand : Cone.data(user.operands())) {
      Bits plain = cone.read(user, operand);
      Bits other = Cone.variableFor(operand);
      before.add(plain);
      after.add(
          changing.contains(operand)
              ? demanded(operand, plain).or(other.and(Bits.of(other.width(), mask(operand).not())))
              : plain);
    }
    Bits differs = Bits.of(1, 0);
    if (user instanceof Effect) {
      var accesses = new Accesses(cone::operands);
      differs = differs(accesses.on(user, before), accesses.on(user, after));
    } else if (Cone.hasChain(user)) {
      return Optional.of(StepProof.noTerm(user).cause());
    } else {
      for (Value result : user.results()) {
        Bits open = Cone.variableFor(result);
        Bits now = user.term(result.index(), after, open);
        Bits then =
            now == null
                ? null
                : user.term(result.index(), before, user instanceof PureNode ? now : open);
        if (now == null || then == null) {
          return Optional.of(StepProof.noTerm(user).cause());
        }
        differs = differs.or(demanded(result, then).differsFrom(demanded(result, now)));
      }
    }
    return switch (solver.apply(differs)) {
      case Answer.Never _ -> Optional.empty();
      case Answer.Unknown(String cause) -> Optional.of(cause);
      case Answer.Model _ -> Optional.of(WRONG_MASK);
    };
  }

  /** No change may go round a loop, where it could reach the operands of the step itself. */
  private boolean keepsDemandedBits(MergeNode phi) {
    for (int index = 0; index < phi.operandCount(); index++) {
      Value operand = phi.operand(index);
      boolean goesRound = phi.block().predecessors().get(index).index() >= phi.block().index();
      if (changing.contains(operand)
          && (goesRound || mask(phi.result()).andNot(mask(operand)).signum() != 0)) {
        return false;
      }
    }
    return true;
  }

  private static Bits differs(Accesses.Trace before, Accesses.Trace after) {
    return packed(before).differsFrom(packed(after));
  }

  private static Bits packed(Accesses.Trace trace) {
    List<Bits> parts = new ArrayList<>(List.of(Bits.of(1, 0)));
    trace.reads().forEach(read -> parts.add(read.address()));
    for (Span write : trace.writes()) {
      parts.addAll(List.of(write.address(), write.data(), write.happens()));
    }
    return Bits.join(parts.size(), parts::get);
  }
}
