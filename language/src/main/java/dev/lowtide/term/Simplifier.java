package dev.lowtide.term;

import static java.util.Objects.requireNonNull;

import dev.lowtide.term.Algebra.Slice;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Brings terms into a form in which most that are equal are the same object, so that a solver is
 * left with little or nothing to prove.
 *
 * <p>Constant shifts and masks become slices. Logic and choices are done a dword at a time. Nested
 * choices become one list of cases, truths become {@link Diagrams}, and {@link Algebra} does the
 * arithmetic.
 */
public final class Simplifier {
  private static final int DWORD = 32;
  private static final int MOST_CASES = 6;
  private static final int MOST_COMPARISONS = 100;
  private static final int MOST_AMOUNT_BITS = 2;

  /** A mask with more runs of equal bits is kept whole. */
  private static final int MOST_RUNS = 5;

  private record Shape(Operation operator, int width, BigInteger number, List<Bits> operands) {
    Shape(Bits term) {
      this(term.operator, term.width(), term.number, term.operands);
    }
  }

  private final Diagrams truths = new Diagrams();
  private final Map<Bits, Slice> slices = new HashMap<>();
  private final Algebra algebra = new Algebra(slices);
  private final FloatForms floats = new FloatForms(this);
  private final Map<Bits, Bits> simplified = new HashMap<>();
  private final Map<Shape, Bits> shapes = new HashMap<>();
  private final Map<Bits, Integer> ages = new HashMap<>();

  /** The values of each choice, each with the truth under which it is chosen. Just one holds. */
  private final Map<Bits, Map<Bits, Bits>> cases = new HashMap<>();

  private final Map<Map<Bits, Bits>, Bits> choices = new HashMap<>();
  private final Map<List<Bits>, Bits> restrictions = new HashMap<>();

  public Simplifier() {
    List.of(truths.yes, truths.no).forEach(truth -> shapes.put(new Shape(truth), truth));
  }

  /** An equal term. */
  public Bits of(Bits term) {
    Bits simple = simplified.get(term);
    if (simple == null) {
      List<Bits> operands = new ArrayList<>(term.operands.size());
      for (Bits operand : term.operands) {
        operands.add(of(operand));
      }
      simple = settle(term.operator == Operator.VARIABLE ? term : shaped(term.on(operands)));
      simplified.put(term, simple);
    }
    return simple;
  }

  /** Whether a truth is seen to hold always. */
  public boolean holds(Bits truth) {
    return of(truth).equals(truths.yes);
  }

  /** Whether one truth is seen to hold wherever another does. */
  public boolean implies(Bits given, Bits truth) {
    return holds(given.not().or(truth));
  }

  /** A term's unsigned value, if it is seen to have just one. */
  public Optional<BigInteger> constant(Bits term) {
    return Optional.of(of(term)).filter(Simplifier::isConstant).map(simple -> simple.number);
  }

  /** {@code x - y} with a sign, if it is seen to be a constant. */
  public Optional<BigInteger> difference(Bits x, Bits y) {
    return algebra.difference(of(x), of(y));
  }

  /** Unsigned bounds, both included. */
  public record Range(BigInteger least, BigInteger most) {}

  public Range range(Bits term) {
    return algebra.range(of(term));
  }

  /** From now on, terms need only be equal where this unsigned bound holds. */
  public void assumeAtMost(Bits term, long most) {
    algebra.assumeAtMost(of(term), BigInteger.valueOf(most));
  }

  /** A term's bit at some place, from the bits of the terms that logic and choices make it of. */
  public Bits throughLogic(Bits term, UnaryOperator<Bits> ofOperand, UnaryOperator<Bits> ofOther) {
    List<Bits> x = term.operands;
    if (isFill(term)) {
      return of(term.sign());
    }
    if (term.operator == Operator.CHOOSE) {
      return of(x.getFirst().choose(ofOperand.apply(x.get(1)), ofOperand.apply(x.get(2))));
    }
    return of(
        isLogic(term.operator)
            ? Bits.make(term.operator, 1, BigInteger.ZERO, x.stream().map(ofOperand).toList())
            : ofOther.apply(term));
  }

  /** A term that is equal wherever {@code given} holds, without the cases that this rules out. */
  public Bits where(Bits given, Bits term) {
    Bits care = of(given);
    Bits simple = of(term);
    if (isConstant(care)) {
      return simple;
    }
    if (simple.width() == 1) {
      return settle(truths.restrict(simple, care));
    }
    List<Bits> key = List.of(care, simple);
    Bits result = restrictions.get(key);
    if (result == null) {
      result = restrict(care, simple);
      restrictions.put(key, result);
    }
    return result;
  }

  /**
   * A truth that holds if {@code truth} does for any values of its free parts, and has none of
   * them.
   */
  public Bits forSome(Bits truth, Predicate<Bits> isFree) {
    return settle(truths.forSome(of(truth), isFree));
  }

  /**
   * Whether two terms are seen to be equal wherever a truth holds, case by case and part by part.
   */
  public boolean agree(Bits given, Bits x, Bits y) {
    return agree(of(given), x, y, new int[] {MOST_COMPARISONS});
  }

  private boolean agree(Bits care, Bits first, Bits second, int[] fuel) {
    Bits x = where(care, first);
    Bits y = where(care, second);
    if (x.equals(y) || implies(care, x.isEqualTo(y))) {
      return true;
    }
    if (fuel[0]-- <= 0) {
      return false;
    }
    for (Bits one : List.of(x, y)) {
      if (cases.containsKey(one)) {
        Bits other = one.equals(x) ? y : x;
        return casesOf(one).entrySet().stream()
            .allMatch(entry -> agree(of(care.and(entry.getValue())), entry.getKey(), other, fuel));
      }
    }
    int cut = Math.min(pieces(x).getFirst().width(), pieces(y).getFirst().width());
    int rest = x.width() - cut;
    return rest > 0
        && agree(care, x.field(0, cut), y.field(0, cut), fuel)
        && agree(care, x.field(cut, rest), y.field(cut, rest), fuel);
  }

  /** The result of an operation, which is done to each value that a term chooses among. */
  public Bits byCases(Bits term, UnaryOperator<Bits> operation) {
    return eachCase(of(term), operation);
  }

  private Bits restrict(Bits care, Bits term) {
    if (term.operator == Operator.CONCATENATE) {
      return of(term.on(term.operands.stream().map(part -> where(care, part)).toList()));
    }
    if (!cases.containsKey(term)) {
      return term;
    }
    List<Map.Entry<Bits, Bits>> left =
        casesOf(term).entrySet().stream()
            .filter(entry -> !truths.and(care, entry.getValue()).equals(truths.no))
            .toList();
    Bits result = left.isEmpty() ? term : where(care, left.getLast().getKey());
    for (int index = left.size() - 2; index >= 0; index--) {
      Map.Entry<Bits, Bits> next = left.get(index);
      result = where(care, next.getValue()).choose(where(care, next.getKey()), result);
    }
    return of(result);
  }

  private Bits settle(Bits simple) {
    simplified.putIfAbsent(simple, simple);
    return simple;
  }

  int age(Bits term) {
    return isConstant(term) ? Integer.MAX_VALUE : ages.computeIfAbsent(term, _ -> ages.size());
  }

  private static boolean isConstant(Bits term) {
    return term.operator == Operator.CONSTANT;
  }

  private static boolean isFill(Bits term) {
    return isConstant(term) && term.number.bitCount() % term.width() == 0;
  }

  /** Simplifies an operation on simple operands. */
  private Bits shaped(Bits given) {
    Bits term = given;
    if (commutes(term.operator) && age(term.operands.get(0)) > age(term.operands.get(1))) {
      List<Bits> swapped = new ArrayList<>(term.operands);
      swapped.add(0, swapped.remove(1));
      term = term.on(swapped);
    }
    var shape = new Shape(term);
    // While it is rewritten a term stands for itself, which ends rules that lead back to it.
    Bits simple = shapes.putIfAbsent(shape, term);
    if (simple == null) {
      simple = term.operands.isEmpty() ? term : rewrite(term);
      shapes.put(shape, simple);
    }
    return simple;
  }

  private static boolean commutes(Operation operator) {
    return switch (operator) {
      case Operator.ADD, Operator.MULTIPLY, Operator.EQUAL -> true;
      case FloatOperation onFloats -> onFloats.commutes();
      default -> isLogic(operator);
    };
  }

  private static boolean isLogic(Operation operator) {
    return operator == Operator.AND || operator == Operator.OR || operator == Operator.XOR;
  }

  private Bits rewrite(Bits term) {
    Bits x = term.operands.getFirst();
    Bits y = term.operands.getLast();
    int width = term.width();
    if (term.operator == Operator.CHOOSE) {
      return choose(x, term.operands.get(1), y);
    }
    if (y.width() == 1 && width == 1 && term.operands.size() == 2 && !term.isUnknown()) {
      return truths.choose(x, onTruth(term, 1), onTruth(term, 0));
    }
    Optional<Bits> folded = foldCases(term);
    if (folded.isPresent()) {
      return folded.get();
    }
    return switch (term.operator) {
      case Operator.EXTRACT -> extract(term, x, term.number.intValue());
      case Operator.CONCATENATE -> concatenate(term);
      case Operator.SIGN_EXTEND -> of(fill(x.sign(), width - x.width()).above(x));
      case Operator.AND, Operator.OR, Operator.XOR -> logic(term, x, y);
      case Operator.SHIFT_LEFT, Operator.SHIFT_RIGHT, Operator.SHIFT_RIGHT_ARITHMETIC ->
          isConstant(y)
              ? of(shift(term, x, y.number.min(BigInteger.valueOf(width))))
              : byAmount(term, x, y);
      case Operator.MULTIPLY ->
          isConstant(y) && y.number.bitCount() == 1
              ? of(x.shiftLeft(x.constant(y.number.getLowestSetBit())))
              : byAlgebra(term);
      case Operator.EQUAL -> equal(term, x, y);
      case Operator.DIVIDE, Operator.REMAINDER, Operator.SIGNED_DIVIDE, Operator.SIGNED_REMAINDER ->
          isConstant(y) && y.number.bitCount() == 1 && !y.number.testBit(width - 1)
              ? of(byPowerOfTwo(term, x, y))
              : term;
      case Operator.SIGNED_LESS ->
          isConstant(y) && y.number.signum() == 0 ? of(x.sign()) : byAlgebra(term);
      case Operator.ADD, Operator.SUBTRACT, Operator.LESS -> byAlgebra(term);
      case FloatOperation operation -> {
        Bits form = floats.rewrite(term, operation);
        yield form.equals(term) ? term : of(form);
      }
      default -> term;
    };
  }

  private Bits equal(Bits term, Bits x, Bits y) {
    if (isConstant(y) && cases.containsKey(x)) {
      return eachCase(x, y::isEqualTo);
    }
    Bits whole = byAlgebra(term);
    int cut = x.width() > DWORD ? DWORD : isConstant(y) ? edgeOfConstant(x) : 0;
    int rest = x.width() - cut;
    return cut == 0 || isConstant(whole)
        ? whole
        : of(
            x.field(0, cut)
                .isEqualTo(y.field(0, cut))
                .and(x.field(cut, rest).isEqualTo(y.field(cut, rest))));
  }

  /** An operation on two truths, given the first. */
  private Bits onTruth(Bits term, int first) {
    Bits x = Bits.of(1, first);
    return truths.choose(
        term.operands.getLast(),
        of(term.on(List.of(x, truths.yes))),
        of(term.on(List.of(x, truths.no))));
  }

  private Bits byAlgebra(Bits term) {
    Bits first = algebra.firstEqualTo(term);
    return first.equals(term) ? term : of(first);
  }

  private static Bits byPowerOfTwo(Bits term, Bits x, Bits divisor) {
    boolean signed =
        term.operator == Operator.SIGNED_DIVIDE || term.operator == Operator.SIGNED_REMAINDER;
    Bits zero = x.constant(0);
    Bits bias = signed ? x.sign().choose(divisor.subtract(x.constant(1)), zero) : zero;
    Bits quotient = x.add(bias).shiftRight(signed, x.constant(divisor.number.getLowestSetBit()));
    return term.operator == Operator.DIVIDE || term.operator == Operator.SIGNED_DIVIDE
        ? quotient
        : x.subtract(quotient.multiply(divisor));
  }

  private static Bits fill(Bits truth, int width) {
    return truth.choose(Bits.of(width, -1), Bits.of(width, 0));
  }

  private static Bits shift(Bits term, Bits x, BigInteger distance) {
    int amount = distance.intValue();
    int kept = x.width() - amount;
    if (amount == 0) {
      return x;
    }
    Bits entering =
        term.operator == Operator.SHIFT_RIGHT_ARITHMETIC
            ? fill(x.sign(), amount)
            : Bits.of(amount, 0);
    if (kept == 0) {
      return entering;
    }
    return term.operator == Operator.SHIFT_LEFT
        ? x.field(0, kept).above(entering)
        : entering.above(x.field(amount, kept));
  }

  /** A shift by one of a few amounts, such as the one that picks a byte, is a choice of slices. */
  private Bits byAmount(Bits term, Bits x, Bits amount) {
    if (choosesConstants(amount)) {
      return eachCase(amount, known -> term.on(List.of(x, known)));
    }
    List<Bits> open = pieces(amount).stream().filter(piece -> !isConstant(piece)).toList();
    if (open.stream().mapToInt(Bits::width).sum() > MOST_AMOUNT_BITS) {
      return term;
    }
    int place =
        pieces(amount).stream().takeWhile(Simplifier::isConstant).mapToInt(Bits::width).sum();
    UnaryOperator<Bits> given =
        bit -> {
          List<Bits> parts = new ArrayList<>(pieces(amount));
          int index = parts.indexOf(open.getFirst());
          int rest = open.getFirst().width() - 1;
          parts.set(index, rest == 0 ? bit : open.getFirst().field(1, rest).above(bit));
          return term.on(List.of(x, Bits.join(parts.size(), parts::get)));
        };
    return of(amount.field(place, 1).choose(given.apply(truths.yes), given.apply(truths.no)));
  }

  private Map<Bits, Bits> casesOf(Bits term) {
    if (term.width() == 1 && !isConstant(term)) {
      Map<Bits, Bits> both = new LinkedHashMap<>(Map.of(truths.yes, term));
      both.put(truths.no, truths.not(term));
      return both;
    }
    return cases.getOrDefault(term, Map.of(term, truths.yes));
  }

  private Bits choose(Bits condition, Bits ifTrue, Bits ifFalse) {
    if (isConstant(condition) || ifTrue.equals(ifFalse)) {
      return condition.equals(truths.yes) ? ifTrue : ifFalse;
    }
    if (ifTrue.width() == 1) {
      return truths.choose(condition, ifTrue, ifFalse);
    }
    if (floats.flushesNothing(condition, ifTrue, ifFalse)) {
      return ifFalse;
    }
    Bits tied = withOtherTie(condition, ifTrue, ifFalse);
    if (tied != null) {
      return tied;
    }
    if (ifTrue.width() > DWORD) {
      int rest = ifTrue.width() - DWORD;
      return of(
          condition
              .choose(ifTrue.field(DWORD, rest), ifFalse.field(DWORD, rest))
              .above(condition.choose(ifTrue.field(0, DWORD), ifFalse.field(0, DWORD))));
    }
    return listed(condition, ifTrue, ifFalse);
  }

  private Bits listed(Bits condition, Bits ifTrue, Bits ifFalse) {
    Bits otherwise = truths.not(condition);
    Map<Bits, Bits> all = new LinkedHashMap<>();
    casesOf(ifTrue).forEach((value, when) -> addCase(all, value, truths.and(condition, when)));
    casesOf(ifFalse).forEach((value, when) -> addCase(all, value, truths.and(otherwise, when)));
    if (all.size() > MOST_CASES) {
      all.clear();
      all.put(ifTrue, condition);
      all.put(ifFalse, otherwise);
    }
    return choice(all);
  }

  /**
   * A minimum or maximum may take either of two equal values. This has the older one compared
   * first.
   */
  private @Nullable Bits withOtherTie(Bits condition, Bits ifTrue, Bits ifFalse) {
    boolean isNegated = condition.operator == Operator.CHOOSE;
    Bits less = isNegated ? truths.not(condition) : condition;
    if ((less.operator != Operator.LESS && less.operator != Operator.SIGNED_LESS)
        || !less.operands.contains(ifTrue)
        || !less.operands.contains(ifFalse)
        || age(less.operands.getFirst()) <= age(less.operands.getLast())) {
      return null;
    }
    Bits reversed = of(less.on(less.operands.reversed()));
    return listed(isNegated ? reversed : truths.not(reversed), ifTrue, ifFalse);
  }

  private void addCase(Map<Bits, Bits> all, Bits value, Bits when) {
    if (!when.equals(truths.no)) {
      all.merge(value, when, truths::or);
    }
  }

  private Bits choice(Map<Bits, Bits> all) {
    List<Bits> values = new ArrayList<>(all.keySet());
    values.forEach(this::age);
    values.sort(Comparator.comparingInt(this::age).thenComparing(value -> value.number));
    if (values.size() == 1) {
      return values.getFirst();
    }
    if (values.getFirst().width() == 1) {
      return requireNonNull(all.get(truths.yes));
    }
    return choices.computeIfAbsent(
        all,
        _ -> {
          Bits chain = values.getLast();
          for (Bits value : values.reversed().subList(1, values.size())) {
            chain = settle(requireNonNull(all.get(value))).choose(value, chain);
          }
          cases.putIfAbsent(chain, all);
          return chain;
        });
  }

  /** Does something to each value of a choice. */
  private Bits eachCase(Bits choice, UnaryOperator<Bits> operation) {
    Bits result = null;
    for (Map.Entry<Bits, Bits> entry : casesOf(choice).entrySet()) {
      Bits value = operation.apply(entry.getKey());
      result = result == null ? value : settle(entry.getValue()).choose(value, result);
    }
    return of(requireNonNull(result));
  }

  /** Computes an operation on choices of constants, if that does not multiply the cases. */
  private Optional<Bits> foldCases(Bits term) {
    if (term.isUnknown()
        || term.operands.size() > 2
        || !term.operands.stream().allMatch(this::choosesConstants)) {
      return Optional.empty();
    }
    Map<Bits, Bits> first = casesOf(term.operands.getFirst());
    Map<Bits, Bits> last = casesOf(term.operands.getLast());
    Map<Bits, Bits> all = new LinkedHashMap<>();
    first.forEach(
        (x, ifX) ->
            last.forEach(
                (y, ifY) -> {
                  Bits value = of(term.on(term.operands.size() == 1 ? List.of(x) : List.of(x, y)));
                  addCase(all, value, truths.and(ifX, ifY));
                }));
    if (all.size() > Math.max(first.size(), last.size())) {
      return Optional.empty();
    }
    Bits choice = choice(all);
    return Optional.of(term.width() > DWORD && all.size() > 1 ? eachCase(choice, x -> x) : choice);
  }

  private boolean choosesConstants(Bits term) {
    return term.width() == 1 || casesOf(term).keySet().stream().allMatch(Simplifier::isConstant);
  }

  private Bits extract(Bits term, Bits whole, int first) {
    int width = term.width();
    if (whole.operator == Operator.EXTRACT) {
      return of(whole.operands.getFirst().field(whole.number.intValue() + first, width));
    }
    if (whole.operator == Operator.CONCATENATE) {
      int below = whole.operands.getLast().width() - first;
      return of(
          below <= 0 || below >= width
              ? whole.field(first, width)
              : whole.field(first + below, width - below).above(whole.field(first, below)));
    }
    Bits part;
    if (cases.containsKey(whole)) {
      part = eachCase(whole, value -> value.field(first, width));
    } else if (isLogic(whole.operator)) {
      part = of(logicOn(whole, first, width));
    } else {
      part = byAlgebra(term);
    }
    if (!isConstant(part)) {
      algebra.meet(whole);
      slices.putIfAbsent(part, new Slice(whole, first));
    }
    return part;
  }

  private static Bits logicOn(Bits term, int first, int width) {
    List<Bits> parts = term.operands.stream().map(x -> x.field(first, width)).toList();
    return Bits.make(term.operator, width, BigInteger.ZERO, parts);
  }

  /** The parts of a term, the lowest first. */
  private static List<Bits> pieces(Bits term) {
    if (term.operator != Operator.CONCATENATE) {
      return List.of(term);
    }
    List<Bits> pieces = new ArrayList<>(pieces(term.operands.getLast()));
    pieces.addAll(pieces(term.operands.getFirst()));
    return pieces;
  }

  /** Joins neighbours that are constants, or slices of one term. */
  private Bits concatenate(Bits term) {
    List<Bits> pieces = pieces(term);
    for (int index = 1, end = 0; index < pieces.size(); index++) {
      Bits low = pieces.get(index - 1);
      Bits high = pieces.get(index);
      Slice lower = slices.get(low);
      Slice upper = slices.get(high);
      int width = low.width() + high.width();
      Bits both = isConstant(low) && isConstant(high) ? high.above(low) : null;
      if (lower != null && new Slice(lower.whole(), lower.first() + low.width()).equals(upper)) {
        both = of(lower.whole().field(lower.first(), width));
      }
      if (both != null && both.operator != Operator.CONCATENATE) {
        int rest = term.width() - end - width;
        Bits joined = end == 0 ? both : both.above(term.field(0, end));
        return of(rest == 0 ? joined : term.field(end + width, rest).above(joined));
      }
      end += low.width();
    }
    return byAlgebra(term);
  }

  private Bits logic(Bits term, Bits x, Bits y) {
    boolean isXor = term.operator == Operator.XOR;
    if (x.equals(y)) {
      return isXor ? of(x.constant(0)) : x;
    }
    for (Bits inner : term.operands) {
      Bits other = inner.equals(x) ? y : x;
      if (isXor && inner.operator == Operator.XOR && inner.operands.contains(other)) {
        return inner.operands.get(1 - inner.operands.indexOf(other));
      }
    }
    if (isFill(y) && term.width() <= DWORD) {
      boolean keeps = y.number.signum() == 0 ^ term.operator == Operator.AND;
      return keeps ? x : isXor ? byAlgebra(term) : y;
    }
    for (Bits mask : term.operands) {
      if (cases.containsKey(mask) && casesOf(mask).keySet().stream().allMatch(Simplifier::isFill)) {
        return eachCase(mask, fill -> term.on(List.of(mask.equals(x) ? y : x, fill)));
      }
    }
    int cut = term.width() > DWORD ? DWORD : Math.max(edgeOfConstant(x), edgeOfConstant(y));
    return cut == 0
        ? term
        : of(logicOn(term, cut, term.width() - cut).above(logicOn(term, 0, cut)));
  }

  /** A place inside a term at which a run of constant bits starts or ends, or else 0. */
  private static int edgeOfConstant(Bits term) {
    if (isConstant(term)) {
      BigInteger edges = Bits.cut(term.number.xor(term.number.shiftRight(1)), term.width() - 1);
      return edges.bitCount() < MOST_RUNS ? edges.bitLength() : 0;
    }
    int start = 0;
    for (Bits piece : pieces(term)) {
      if (isConstant(piece)) {
        return start == 0 ? piece.width() : start;
      }
      start += piece.width();
    }
    return 0;
  }
}
