package dev.lowtide.term;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Truths as binary decision diagrams, so that two which are the same function of the same
 * comparisons are one term. A diagram is a term that chooses by its newest <em>atom</em>, and any
 * other truth is an atom.
 */
final class Diagrams {
  /** How many steps one operation may take. A truth that needs more becomes an atom. */
  private static final int MOST_STEPS = 4000;

  private record Node(int level, Bits atom, Bits high, Bits low) {}

  private static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLarge() {
      super(null, null, false, false);
    }
  }

  final Bits yes = Bits.of(1, 1);
  final Bits no = Bits.of(1, 0);

  private final Map<Bits, Node> nodes = new HashMap<>();
  private final Map<Node, Bits> terms = new HashMap<>();

  /** Of a choice, for three truths, and of a restriction, for two. */
  private final Map<List<Bits>, Bits> results = new HashMap<>();

  private int steps;

  Diagrams() {
    nodes.put(yes, new Node(-1, yes, yes, yes));
    nodes.put(no, new Node(-1, no, no, no));
  }

  Bits and(Bits x, Bits y) {
    return choose(x, y, no);
  }

  Bits or(Bits x, Bits y) {
    return choose(x, yes, y);
  }

  Bits not(Bits x) {
    return choose(x, no, yes);
  }

  Bits choose(Bits condition, Bits ifTrue, Bits ifFalse) {
    Bits diagram = attempt(() -> chosen(condition, ifTrue, ifFalse));
    return diagram != null
        ? diagram
        : results.computeIfAbsent(
            List.of(condition, ifTrue, ifFalse), _ -> condition.choose(ifTrue, ifFalse));
  }

  /** A truth, mostly a smaller one, that is the same wherever {@code given} holds. */
  Bits restrict(Bits truth, Bits given) {
    Bits diagram = attempt(() -> restricted(truth, given));
    return diagram != null ? diagram : truth;
  }

  /** A truth without the free atoms, which holds if {@code truth} does for any values of them. */
  Bits forSome(Bits truth, Predicate<Bits> isFree) {
    Bits diagram = attempt(() -> forSome(truth, isFree, new HashMap<>()));
    return diagram != null ? diagram : yes;
  }

  private @Nullable Bits attempt(Supplier<Bits> operation) {
    steps = 0;
    try {
      return operation.get();
    } catch (TooLarge _) {
      return null;
    }
  }

  private void step() {
    if (++steps > MOST_STEPS) {
      throw new TooLarge();
    }
  }

  private Node node(Bits truth) {
    Node node = nodes.get(truth);
    if (node == null) {
      node = new Node(nodes.size(), truth, yes, no);
      nodes.put(truth, node);
      terms.put(node, truth);
    }
    return node;
  }

  private Bits term(Node top, Bits high, Bits low) {
    if (high.equals(low)) {
      return high;
    }
    return terms.computeIfAbsent(
        new Node(top.level, top.atom, high, low),
        node -> {
          var term = new Bits(Operator.CHOOSE, 1, BigInteger.ZERO, List.of(top.atom, high, low));
          nodes.put(term, node);
          return term;
        });
  }

  private Node newer(Node x, Node y) {
    return x.level >= y.level ? x : y;
  }

  /** What is left of a truth once the atom of {@code top}, which is at least as new, is known. */
  private Bits given(Bits truth, Node top, boolean holds) {
    Node node = node(truth);
    return node.level != top.level ? truth : holds ? node.high : node.low;
  }

  private Bits chosen(Bits condition, Bits ifTrue, Bits ifFalse) {
    if (condition.equals(yes) || ifTrue.equals(ifFalse)) {
      return ifTrue;
    }
    if (condition.equals(no)) {
      return ifFalse;
    }
    if (ifTrue.equals(yes) && ifFalse.equals(no)) {
      return condition;
    }
    List<Bits> key = List.of(condition, ifTrue, ifFalse);
    Bits result = results.get(key);
    if (result == null) {
      step();
      Node top = newer(node(condition), newer(node(ifTrue), node(ifFalse)));
      Bits high =
          chosen(given(condition, top, true), given(ifTrue, top, true), given(ifFalse, top, true));
      Bits low =
          chosen(
              given(condition, top, false), given(ifTrue, top, false), given(ifFalse, top, false));
      // A part that was too large is an atom newer than this one, and cannot lie below it.
      if (newer(node(high), node(low)).level >= top.level) {
        throw new TooLarge();
      }
      result = term(top, high, low);
      results.put(key, result);
    }
    return result;
  }

  private Bits restricted(Bits truth, Bits care) {
    if (node(truth).level < 0 || node(care).level < 0) {
      return truth;
    }
    List<Bits> key = List.of(truth, care);
    Bits result = results.get(key);
    if (result == null) {
      step();
      Node top = newer(node(truth), node(care));
      Bits high = given(care, top, true);
      Bits low = given(care, top, false);
      if (node(truth).level < top.level) {
        result = restricted(truth, chosen(high, yes, low));
      } else if (high.equals(no) || low.equals(no)) {
        result = restricted(given(truth, top, low.equals(no)), low.equals(no) ? high : low);
      } else {
        result =
            term(
                top,
                restricted(given(truth, top, true), high),
                restricted(given(truth, top, false), low));
      }
      results.put(key, result);
    }
    return result;
  }

  private Bits forSome(Bits truth, Predicate<Bits> isFree, Map<Bits, Bits> done) {
    Node node = node(truth);
    Bits result = node.level < 0 ? truth : done.get(truth);
    if (result == null) {
      step();
      Bits high = forSome(node.high, isFree, done);
      Bits low = forSome(node.low, isFree, done);
      result = isFree.test(node.atom) ? chosen(high, yes, low) : chosen(node.atom, high, low);
      done.put(truth, result);
    }
    return result;
  }
}
