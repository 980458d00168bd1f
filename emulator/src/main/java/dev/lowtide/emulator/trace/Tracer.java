package dev.lowtide.emulator.trace;

import dev.lowtide.emulator.arithmetic.AtomicOperation;
import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Liveness;
import dev.lowtide.emulator.engine.MicroOp;
import dev.lowtide.emulator.engine.Microcode;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Masks;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a {@link Trace} from where a wave stands, without moving the wave. The trace ends at a loop
 * head, a barrier, a branch that it cannot bet on, lanes that it does not work on, a load that may
 * need an earlier store, an opaque micro-op, or one that the wave would fault at.
 */
public final class Tracer {
  /** HotSpot compiles a method only up to a size, and inlines the Vector API only up to another. */
  private static final int MAX_LANE_WORK = 140;

  private static final int MAX_UNIFORM_WORK = 420;

  /** Under a narrower mask, a trace does the work of at most so many lanes for each active one. */
  private static final int MAX_WASTE = 8;

  /** Subjects for the bets that concern no part of an expression. */
  private static final Expression THE_BRANCH = Expression.given("branch", true);

  private static final Expression THE_ADDRESS = Expression.given("address", true);
  private static final Expression THE_MASK = Expression.given("mask", true);

  private final Microcode code;
  private final Wave wave;
  private final UnaryOperator<Pattern> sharing;
  private final History history;
  private final Specializer specializer;
  private final Map<Expression, Expression> written = new LinkedHashMap<>();
  private final Map<Expression, Expression> rowsFound = new HashMap<>();
  private final Moves moves;
  private int position;
  private int instructions;
  private boolean hasLanes;

  private Tracer(
      Microcode code,
      Wave wave,
      History history,
      Predicate<Bet> isWanted,
      UnaryOperator<Pattern> sharing) {
    this.code = code;
    this.wave = wave;
    this.sharing = sharing;
    this.history = history;
    specializer = new Specializer(wave, isWanted.and(history::allows));
    moves = new Moves(specializer);
    position = wave.position;
  }

  /**
   * The trace, unless it would end at once.
   *
   * @param isWanted rules out more bets than the history does
   * @param sharing gives equal patterns one object, which makes guards on rows quick
   */
  public static Optional<Trace> trace(
      Microcode code,
      Wave wave,
      History history,
      Predicate<Bet> isWanted,
      UnaryOperator<Pattern> sharing) {
    return new Tracer(code, wave, history, isWanted, sharing).trace();
  }

  private Optional<Trace> trace() {
    for (boolean isFirst = true; ; isFirst = false) {
      MicroOp op = code.at(position);
      if (op instanceof MicroOp.Branch branch) {
        Expression condition = condition(branch);
        if (branch.state() != Wave.State.RUNNING || !condition.is(Operator.CONSTANT)) {
          return Optional.of(
              finish(
                  new MicroOp.Branch(
                      branch.state(), condition, branch.ifTrue(), branch.ifFalse())));
        }
        position = condition.value() != 0 ? branch.ifTrue() : branch.ifFalse();
      } else if ((isFirst || !stopsBefore(op)) && follow(op)) {
        position++;
      } else {
        return isFirst
            ? Optional.empty()
            : Optional.of(
                finish(
                    new MicroOp.Branch(Wave.State.RUNNING, Expression.TRUE, position, position)));
      }
    }
  }

  private boolean stopsBefore(MicroOp op) {
    return (op instanceof MicroOp.Enter enter && enter.isLoopHead())
        || specializer.laneWork > MAX_LANE_WORK
        || specializer.uniformWork + written.size() > MAX_UNIFORM_WORK;
  }

  /** A bet on a loop's branch would be lost once in each loop, and win nothing. */
  private Expression condition(MicroOp.Branch branch) {
    Expression condition = value(branch.condition());
    if (!leadsBack(branch.ifTrue()) && !leadsBack(branch.ifFalse())) {
      specializer.consider(position, THE_BRANCH);
      if (!condition.hasBallot()) {
        specializer.fix(condition);
      } else if (specializer.sample.of(condition) == 0 && isDense(value(Wave.EXEC))) {
        // Such a branch skips code that no lane wants. Many lanes of this wave want it, so other
        // waves will hardly skip it.
        specializer.fixAnyway(condition);
      }
    }
    return specializer.settle(condition);
  }

  /** Whether enough of the trace's lanes are in a mask to do its work in all of them. */
  private boolean isDense(Expression mask) {
    int lanes = Long.bitCount(specializer.sample.of(specializer.lanes()));
    return Masks.isWithin(mask, specializer.lanes())
        && MAX_WASTE * Long.bitCount(specializer.sample.of(mask)) >= lanes;
  }

  private boolean leadsBack(int target) {
    return target <= position && ((MicroOp.Enter) code.at(target)).isLoopHead();
  }

  /** Adds a micro-op to the trace, if it can. */
  private boolean follow(MicroOp op) {
    if (Microcode.isOpaque(op)) {
      return false;
    }
    if (dependsOnExec(op)) {
      Expression exec = exec();
      if (exec.isConstant(0)) {
        return !(op instanceof MicroOp.Assign) || assign(op, false);
      }
      if (!hasLanes) {
        hasLanes = true;
        specializer.setLanes(exec);
      } else if (exec.equals(specializer.lanes()) || (isDense(exec) && !hasRejoined(exec))) {
        specializer.setActive(exec);
      } else {
        return false;
      }
    }
    return switch (op) {
      case MicroOp.Enter enter -> {
        instructions += enter.instructions();
        yield true;
      }
      case MicroOp.Assign _ -> assign(op, true);
      case MicroOp.Check check -> specializer.require(value(check.condition()));
      case MicroOp.Load load -> load(load);
      case MicroOp.Store store -> change(store, null);
      case MicroOp.Atomic atomic -> change(atomic, atomic.operation());
      case MicroOp.MaskedStore store -> storeMasked(store);
      case MicroOp.Branch _, MicroOp.Action _ -> false;
    };
  }

  /**
   * Whether all lanes are back after a branch, though the mask's form does not show it. The trace
   * ends there, since a new one can bet on that.
   */
  private boolean hasRejoined(Expression exec) {
    return !Masks.narrows(exec, specializer.active())
        && specializer.sample.of(exec) == specializer.sample.of(specializer.lanes());
  }

  private static boolean dependsOnExec(MicroOp op) {
    return op instanceof MicroOp.Change
        || op.outputs().stream().anyMatch(output -> output.is(Operator.ROW))
        || op.inputs().stream().anyMatch(Expression::hasBallot);
  }

  /**
   * The exec mask, with a bet on it if all lanes or none are active. There is no bet where the
   * trace would end anyway, nor on the mask that it already works under.
   */
  private Expression exec() {
    Expression exec = value(Wave.EXEC);
    if (exec.is(Operator.SELECT)) {
      // A branch on its condition may have been bet on since.
      exec = specializer.settle(exec.operand(0)).select(exec.operand(1), exec.operand(2));
      written.putAll(Map.of(Wave.EXEC.low(), exec.low(), Wave.EXEC.high(), exec.high()));
    }
    long sampled = specializer.sample.of(exec);
    boolean isOpen = !hasLanes || specializer.lanes().isConstant(sampled);
    if ((sampled == -1 && isOpen) || (sampled == 0 && !exec.equals(specializer.lanes()))) {
      specializer.consider(position, Wave.EXEC);
      specializer.fix(exec);
    }
    return specializer.settle(exec);
  }

  private boolean assign(MicroOp op, boolean hasActiveLanes) {
    Map<Expression, Expression> values = new LinkedHashMap<>();
    for (int i = 0; i < op.outputs().size(); i++) {
      if (hasActiveLanes || op.outputs().get(i).is(Operator.SCALAR)) {
        values.put(op.outputs().get(i), value(op.inputs().get(i)));
      }
    }
    values.forEach(this::write);
    return true;
  }

  /** The lanes that are not active keep what a row holds, unless the code no longer needs that. */
  private void write(Expression register, Expression value) {
    Expression active = specializer.active();
    boolean keepsInactive =
        register.is(Operator.ROW)
            && !active.equals(specializer.lanes())
            && code.liveBefore(position + 1).needsInactive(register);
    Expression old = written.getOrDefault(register, rowsFound.getOrDefault(register, register));
    written.put(register, keepsInactive ? active.laneBit().select(value, old) : value);
    specializer.laneWork += keepsInactive ? 1 : 0;
  }

  /** What an expression of the current micro-op comes to, in terms of the trace's start. */
  private Expression value(Expression e) {
    Expression known = written.get(e);
    if (known != null) {
      return specializer.settle(known);
    }
    if (e.is(Operator.ROW)) {
      return specializer.settle(rowsFound.computeIfAbsent(e, this::findRow));
    }
    if (e.is(Operator.BALLOT)) {
      return value(Wave.EXEC).isConstant(0) ? e.like(0) : specializer.ballot(value(e.operand(0)));
    }
    if (e.is(Operator.SELECT) && e.operand(0).isUniform() && !e.isUniform()) {
      // It asks the mode or a descriptor, which hardly ever change.
      Expression condition = value(e.operand(0));
      specializer.consider(position, e.operand(0));
      OptionalLong outcome =
          isSetting(e.operand(0)) ? specializer.fix(condition) : OptionalLong.empty();
      if (outcome.isPresent()) {
        return value(e.operand(outcome.getAsLong() != 0 ? 1 : 2));
      }
    }
    List<Expression> operands = new ArrayList<>();
    for (Expression operand : e.operands()) {
      operands.add(value(operand));
    }
    specializer.consider(position, e);
    return specializer.settle(e.with(List.copyOf(operands)));
  }

  /** Whether a condition tests some bits of a scalar. */
  private static boolean isSetting(Expression condition) {
    return condition.is(Operator.EQUAL) && condition.operand(0).is(Operator.AND);
  }

  private Expression findRow(Expression row) {
    int number = row.number();
    Pattern pattern = Pattern.split(lane -> wave.read(number, lane)).pattern();
    specializer.consider(-1, row);
    // Data may be regular by chance, but not in every sample.
    boolean isPatterned =
        wave.patterns[number] != null || history.staysRegular(row, pattern.isRegular());
    Bet bet = isPatterned ? specializer.offer(pattern) : null;
    if (bet == null || !wave.follows(number, sharing.apply(pattern))) {
      return row;
    }
    specializer.bets.add(bet);
    specializer.steps.add(new Trace.RowGuard(number, sharing.apply(pattern), bet));
    specializer.uniformWork += 2;
    return Expression.scalar(code.file().base(number)).plus(pattern);
  }

  private boolean load(MicroOp.Load load) {
    if (moves.blocksLoads(load.access().space())) {
      return false;
    }
    Expression enabled = value(load.address().enabled());
    Move move = move(load.access(), value(load.address().value()), enabled, List.of(), null);
    for (int part = 0; move != null && part < load.outputs().size(); part++) {
      write(
          load.outputs().get(part),
          specializer.settle(enabled.select(move.part(part), Expression.ZERO)));
    }
    return move != null;
  }

  private boolean change(MicroOp.Change op, @Nullable AtomicOperation update) {
    List<Expression> data = op.data().stream().map(this::value).toList();
    return move(
            op.access(), value(op.address().value()), value(op.address().enabled()), data, update)
        != null;
  }

  /** In compilers' code each lane replaces one whole byte or short, which is a plain store. */
  private boolean storeMasked(MicroOp.MaskedStore store) {
    Expression set = value(store.set());
    Expression cleared = value(store.cleared());
    Expression address = value(store.address().value());
    Expression enabled = value(store.address().enabled());
    int lane = Long.numberOfTrailingZeros(specializer.sample.of(specializer.active()));
    int size = Integer.bitCount((int) specializer.sample.evaluate(cleared).at(lane)) > 8 ? 2 : 1;
    Expression shift = cleared.not().and(cleared.minus(1)).bitCount().and(24);
    boolean isInside =
        PatternRules.isFixed(cleared)
            && IntStream.range(0, Wave.LANES)
                .allMatch(
                    i ->
                        (PatternRules.possibleBits(set, i) & ~PatternRules.possibleBits(cleared, i))
                            == 0);
    Expression isPlain =
        cleared
            .eq(Expression.of((1 << (8 * size)) - 1).shl(shift))
            .and(shift.lt(40 - 8 * size))
            .and(isInside ? Expression.TRUE : set.and(cleared.not()).eq(0));
    Access access = new Access(store.access().space(), size, 1, store.access().site());
    specializer.consider(position, THE_MASK);
    return specializer.require(specializer.ballot(isPlain.not()).eq(0))
        && move(
                access,
                address.plus(shift.lshr(3).zeroExtend()),
                enabled,
                List.of(specializer.settle(set.lshr(shift))),
                null)
            != null;
  }

  private @Nullable Move move(
      Access access,
      Expression address,
      Expression enabled,
      List<Expression> data,
      @Nullable AtomicOperation update) {
    specializer.consider(position, THE_ADDRESS);
    // A scalar load may come before the lanes are known, and does not depend on them.
    Expression lanes = hasLanes ? specializer.ballot(enabled) : specializer.lanes();
    Move move =
        new Move(
            access,
            Targets.of(specializer.settle(address), access, specializer),
            lanes,
            data,
            update);
    return moves.add(move, position) ? move : null;
  }

  /** Keeps only the results that the code goes on to need. */
  private Trace finish(MicroOp.Branch exit) {
    Liveness live = code.liveAfter(exit);
    Expression lanes = specializer.lanes();
    Expression exec = value(Wave.EXEC);
    boolean keepsLanes = exec.equals(lanes);
    specializer.setActive(lanes);
    Map<Integer, Expression> scalars = new LinkedHashMap<>();
    List<Trace.RowWrite> rows = new ArrayList<>();
    written.forEach(
        (register, last) -> {
          if (exit.state() == Wave.State.ENDED
              || last.equals(register)
              || !(keepsLanes ? live.needsActive(register) : live.needs(register))) {
            return;
          }
          Expression value = specializer.settle(last);
          if (register.is(Operator.SCALAR)) {
            scalars.put(register.number(), value);
          } else {
            boolean keepsInactive =
                !lanes.isConstant(-1)
                    && (!Masks.isWithin(exec, lanes) || live.needsInactive(register));
            Expression shared =
                value.is(Operator.PATTERNED)
                    ? value.operand(0).plus(sharing.apply(value.detail(Pattern.class)))
                    : value;
            rows.add(new Trace.RowWrite(register.number(), shared, keepsInactive));
          }
        });
    boolean isWhole = wave.position == code.entry() && exit.state() == Wave.State.ENDED;
    Sweep sweep = isWhole ? moves.sweep(position, code.file(), wave.workspace.convoy) : null;
    return new Trace(
        specializer.steps,
        lanes,
        scalars,
        rows,
        exit,
        instructions,
        specializer.laneWork,
        specializer.bets,
        sweep);
  }
}
