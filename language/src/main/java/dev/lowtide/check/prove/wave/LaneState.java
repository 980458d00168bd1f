package dev.lowtide.check.prove.wave;

import static java.util.Objects.requireNonNull;

import dev.lowtide.check.prove.model.NotProvable;
import dev.lowtide.emulator.arithmetic.Approximations;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.term.Bits;
import dev.lowtide.term.Simplifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A wave's scalars and one lane of its rows, and the terms of expressions over them. All paths
 * share them, since a write counts only on its own path. What was never written is junk.
 */
final class LaneState {
  private final Simplifier simplifier;
  private final Lanes lanes;
  private final Operators operators;
  private final Function<Expression, Optional<Bits>> start;
  private final Map<Expression, Bits> values = new HashMap<>();

  /** For each row, the lanes that hold a scalar which was put there, as by a spill. */
  private final Map<Expression, Map<Integer, Bits>> singleLanes = new HashMap<>();

  private Bits path = Bits.of(1, 1);
  private @Nullable Bits active;

  /**
   * @param start gives what the launch puts into a register
   */
  LaneState(
      Simplifier simplifier,
      Lanes lanes,
      Operators operators,
      Function<Expression, Optional<Bits>> start) {
    this.simplifier = simplifier;
    this.lanes = lanes;
    this.operators = operators;
    this.start = start;
    Bits exec = lanes.ballot(lanes.exists());
    values.put(Wave.EXEC.low(), exec.element(0, Integer.SIZE));
    values.put(Wave.EXEC.high(), exec.element(1, Integer.SIZE));
  }

  /** Goes on in a block that the wave runs under this truth. */
  void enter(Bits newPath) {
    path = newPath;
    active = null;
  }

  Bits path() {
    return path;
  }

  /** This lane's bit of the exec mask. */
  Bits exec() {
    return simplifier.where(path, lanes.ownBit(uniform(Wave.EXEC)));
  }

  /** Whether the wave is here, with this lane active. */
  Bits active() {
    if (active == null) {
      active = simplifier.of(path.and(exec()));
    }
    return active;
  }

  /** A register on all paths. */
  Bits held(Expression register) {
    Bits value = values.get(register);
    if (value == null) {
      Bits junk = junk(register);
      boolean isRow = register.is(Operator.ROW);
      value =
          start
              .apply(register)
              .map(given -> isRow ? lanes.exists().choose(given, junk) : given)
              .orElse(junk);
      values.put(register, value);
    }
    return value;
  }

  Bits junk(Expression register) {
    Bits junk = Bits.variable(Integer.SIZE);
    return register.is(Operator.ROW) ? lanes.varying(junk) : junk;
  }

  /** Sets a scalar, or a row if this lane is active. */
  void write(Expression register, Bits value) {
    set(register, register.is(Operator.ROW) ? active() : path, value);
  }

  /** Sets registers all at once, though the exec mask be among them. */
  void write(List<Expression> registers, List<Bits> results) {
    Bits before = active();
    for (int index = 0; index < registers.size(); index++) {
      Expression register = registers.get(index);
      set(register, register.is(Operator.ROW) ? before : path, results.get(index));
    }
  }

  void set(Expression register, Bits when, Bits value) {
    values.put(register, simplifier.of(when.choose(value, held(register))));
    Map<Integer, Bits> spilled = singleLanes.get(register);
    if (spilled != null) {
      spilled.replaceAll((_, old) -> path.choose(Bits.variable(Integer.SIZE), old));
    }
    if (Wave.EXEC.operands().contains(register)) {
      active = null;
    }
  }

  void writeLane(Expression row, int lane, Bits value) {
    values.put(row, simplifier.of(path.and(lanes.number().is(lane)).choose(value, held(row))));
    Bits spilled = simplifier.of(path.choose(value, inLane(row, lane)));
    requireNonNull(singleLanes.get(row)).put(lane, spilled);
  }

  Bits readLane(Expression row, int lane) {
    return simplifier.where(path, inLane(row, lane));
  }

  private Bits inLane(Expression row, int lane) {
    return singleLanes
        .computeIfAbsent(row, _ -> new HashMap<>())
        .computeIfAbsent(lane, _ -> Bits.variable(Integer.SIZE));
  }

  /** The value of an expression that all lanes share, on this path. */
  Bits uniform(Expression e) {
    return value(e, new HashMap<>());
  }

  /**
   * The values of expressions on this path. One that is not uniform is right if the lane is active.
   */
  List<Bits> values(List<Expression> expressions) {
    Map<Expression, Bits> known = new HashMap<>();
    return expressions.stream().map(e -> value(e, known)).toList();
  }

  private Bits value(Expression e, Map<Expression, Bits> known) {
    Bits value = known.get(e);
    if (value == null) {
      value = simplifier.of(compute(e, operand -> value(operand, known)));
      known.put(e, value);
    }
    return value;
  }

  private Bits compute(Expression e, Function<Expression, Bits> valueOf) {
    Optional<Idioms.Match> idiom = Idioms.match(e);
    if (idiom.isPresent()) {
      return idiom.get().term().apply(valueOf.apply(idiom.get().operand()));
    }
    return switch (e.operator()) {
      case CONSTANT -> Bits.of(e.sort().width, e.value());
      case SCALAR -> simplifier.where(path, held(e));
      case ROW -> simplifier.where(active(), held(e));
      case BALLOT -> lanes.ballot(exec().and(valueOf.apply(e.operand(0))));
      case LANE_BIT -> simplifier.where(active(), lanes.ownBit(valueOf.apply(e.operand(0))));
      case PATTERNED -> {
        if (!e.detail(Pattern.class).equals(Pattern.CONSECUTIVE)) {
          throw new IllegalArgumentException("only traces have other patterns: " + e);
        }
        yield valueOf.apply(e.operand(0)).add(lanes.number());
      }
      case SELECT -> select(e, valueOf);
      default -> {
        List<Bits> operands = e.operands().stream().map(valueOf).toList();
        boolean testsMask =
            e.is(Operator.EQUAL)
                && e.isUniform()
                && e.operand(0).sort() == Sort.I64
                && lanes.isMadeOfBallots(operands.getFirst().above(operands.getLast()));
        yield testsMask
            ? lanes
                .any(
                    simplifier.where(
                        path, lanes.ownBit(operands.getFirst().xor(operands.getLast()))))
                .not()
            : operators.apply(e, operands);
      }
    };
  }

  private Bits select(Expression e, Function<Expression, Bits> valueOf) {
    if (e.operand(0).equals(Approximations.IS_UNBIASED)) {
      if (e.sort() != Sort.F32) {
        throw NotProvable.noTerm("the error of an approximate instruction on doubles");
      }
      return valueOf.apply(e.operand(2));
    }
    Bits condition = valueOf.apply(e.operand(0));
    return simplifier
        .constant(condition)
        .map(known -> valueOf.apply(e.operand(known.testBit(0) ? 1 : 2)))
        .orElseGet(
            () -> condition.choose(valueOf.apply(e.operand(1)), valueOf.apply(e.operand(2))));
  }
}
