package dev.lowtide.emulator.generate;

import dev.lowtide.emulator.engine.Convoy;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Sort;
import dev.lowtide.emulator.trace.Move;
import dev.lowtide.emulator.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Orders a trace's work in stages. A stage has steps, which are done once for the wave, and then
 * loops over the lanes. A new stage starts where a step or a loop needs all of an earlier loop's
 * result: a ballot, scattered addresses, or the operands of a call that vectors cannot make. The
 * last loop writes the rows.
 *
 * <p>A lane's value is computed by the first loop that needs it. Later ones find it in the
 * workspace, where a slot is an index into the ints or, for 64 bits and uniform values, the longs.
 */
final class Schedule {
  /** {@code calls} is empty unless {@code lanes} uses vectors. */
  record Stage(List<Trace.Step> steps, Loop lanes, Loop calls) {}

  /** The first slots of a move's data, and of the halves of its offsets. */
  record Slots(int data, int offsets) {}

  final Trace trace;
  final List<Stage> stages = new ArrayList<>();

  /** Whether the one loop takes a convoy of waves. */
  final boolean sweeps;

  int ints;

  /** How many one wave needs. */
  int longs;

  private final boolean usesVectors;
  private final Set<Move> direct = new HashSet<>();
  private final Map<Expression, Integer> levels = new HashMap<>();
  private final Set<Expression> seen = new HashSet<>();

  /** The ballots and calls that a later stage waits for. */
  private final List<Expression> awaited = new ArrayList<>();

  private final Set<Expression> lastBallots = new LinkedHashSet<>();
  private final Map<Move, Slots> moves = new HashMap<>();
  private final Map<Expression, Loop> homes = new HashMap<>();
  private final Map<Expression, Integer> spilled = new HashMap<>();
  private final Set<Map.Entry<Loop, Expression>> placed = new HashSet<>();

  /** {@code width} is how many ints a vector has, or 1 for scalar code. */
  Schedule(Trace trace, int width) {
    this.trace = trace;
    usesVectors = width > 1;
    int last = 0;
    for (Trace.Step step : trace.steps()) {
      if (step instanceof Move move) {
        slots(move);
        if (usesVectors && Windows.suit(move, width)) {
          direct.add(move);
        }
      }
      step.inputs().forEach(this::await);
      last = Math.max(last, level(step));
    }
    for (Expression value : laneResults(trace)) {
      await(value);
      last = Math.max(last, level(value));
    }
    Set<Expression> searched = new HashSet<>();
    uniformResults(trace).forEach(value -> findLastBallots(value, searched));
    for (Expression ballot : lastBallots) {
      await(ballot.operand(0));
    }
    lastBallots.removeAll(awaited);
    for (Expression value : awaited) {
      last = Math.max(last, level(value));
    }
    for (Expression ballot : lastBallots) {
      last = Math.max(last, level(ballot) - 1);
    }
    sweeps = last == 0 && trace.sweep() != null;
    for (int level = 0; level <= last; level++) {
      stages.add(
          new Stage(
              new ArrayList<>(),
              new Loop("loop" + level, usesVectors),
              new Loop("loopOfCalls" + level, false)));
      plan(level);
    }
    if (sweeps) {
      planSweep(stages.getLast().lanes, width);
    } else {
      planLast(stages.getLast().lanes);
    }
  }

  private static List<Expression> laneResults(Trace trace) {
    List<Expression> values = new ArrayList<>();
    trace.rows().stream()
        .filter(write -> !write.isLazy())
        .forEach(write -> values.add(write.value()));
    for (Trace.Step step : trace.steps()) {
      values.addAll(step instanceof Move move ? move.data : List.of());
    }
    return values;
  }

  static List<Expression> uniformResults(Trace trace) {
    List<Expression> values = new ArrayList<>(trace.scalars().values());
    trace.rows().stream().filter(Trace.RowWrite::isLazy).forEach(write -> values.add(base(write)));
    values.add(trace.exit().condition());
    return values;
  }

  static Expression base(Trace.RowWrite lazy) {
    return lazy.value().isUniform() ? lazy.value() : lazy.value().operand(0);
  }

  private boolean endsStage(Expression e) {
    return e.is(Operator.BALLOT) || (usesVectors && e.is(Operator.CALL) && !e.isUniform());
  }

  private void await(Expression e) {
    if (seen.add(e)) {
      e.operands().forEach(this::await);
      if (endsStage(e)) {
        awaited.add(e);
      }
    }
  }

  private void findLastBallots(Expression e, Set<Expression> searched) {
    if (e.is(Operator.BALLOT)) {
      lastBallots.add(e);
    } else if (e.hasBallot() && searched.add(e)) {
      e.operands().forEach(operand -> findLastBallots(operand, searched));
    }
  }

  /** The first stage whose loops can use a value. */
  private int level(Expression e) {
    Integer known = levels.get(e);
    if (known != null) {
      return known;
    }
    int level = e.is(Operator.GIVEN) ? level(e.detail(Move.Part.class).load()) : 0;
    for (Expression operand : e.operands()) {
      level = Math.max(level, level(operand) + (endsStage(e) ? 1 : 0));
    }
    levels.put(e, level);
    return level;
  }

  private int level(Trace.Step step) {
    if (step instanceof Trace.Apart apart) {
      return Math.max(level(apart.store()), level(apart.load()));
    }
    int level = 0;
    for (Expression input : step.inputs()) {
      boolean isOffset = step instanceof Move move && move.target.offset().contains(input);
      level = Math.max(level, level(input) + (isOffset ? 1 : 0));
    }
    return level;
  }

  private int dataLevel(Move store) {
    return store.data.stream().mapToInt(this::level).max().orElseThrow();
  }

  private void plan(int level) {
    Stage stage = stages.get(level);
    for (Trace.Step step : trace.steps()) {
      if (level(step) == level) {
        stage.steps.add(step);
      } else if (level(step) == level + 1 && step instanceof Move move) {
        spill(move.target.offset(), slots(move).offsets, stage.lanes);
      }
    }
    for (Trace.Step step : trace.steps()) {
      // A store's data waits in the workspace, from the first loop that can compute it.
      if (!sweeps && step instanceof Move move && !move.loads() && dataLevel(move) == level) {
        spill(move.data, slots(move).data, stage.lanes);
      }
    }
    List<Expression> due = awaited.stream().filter(value -> level(value) == level + 1).toList();
    for (Expression value : due) {
      value.operands().forEach(operand -> place(operand, stage.lanes));
      if (value.is(Operator.BALLOT)) {
        stage.lanes.ballots.put(value, longs++);
      }
    }
    due.stream().filter(value -> value.is(Operator.CALL)).forEach(call -> place(call, stage.calls));
  }

  private void planSweep(Loop loop, int width) {
    loop.sweep = trace.sweep();
    for (Trace.Step step : trace.steps()) {
      if (step instanceof Move move && !move.isUniformLoad()) {
        if (!usesVectors) {
          direct.add(move);
        }
        loop.moves.add(move);
        place(move.target.base(), loop);
        move.data.forEach(value -> place(value, loop));
      }
    }
    // The stores keep their order, so the turns make all or none.
    List<Move> stores = loop.moves.stream().filter(move -> !move.loads()).toList();
    if (usesVectors && (loop.isHalved || !Windows.areFilledBy(stores, width))) {
      if (Windows.areFilledBy(stores, width / 2)) {
        loop.isHalved = true;
      } else {
        stores.forEach(store -> spill(store.data, slots(store).data, loop));
        stores = List.of();
      }
    }
    direct.addAll(stores);
    loop.stores.addAll(stores);
    longs = Math.max(longs, 1);
  }

  private void planLast(Loop loop) {
    for (Expression ballot : lastBallots) {
      place(ballot.operand(0), loop);
      loop.ballots.put(ballot, longs++);
    }
    for (Trace.RowWrite write : trace.rows()) {
      if (!write.isLazy()) {
        place(write.value(), loop);
        loop.writes.add(write);
      }
      if (write.keepsInactive()) {
        loop.rows.add(write.row());
      }
    }
  }

  private void spill(List<Expression> values, int firstSlot, Loop loop) {
    for (int i = 0; i < values.size(); i++) {
      place(values.get(i), loop);
      loop.spills.add(new Loop.Spill(values.get(i), firstSlot + Wave.LANES * i));
    }
  }

  /** Sees to it that a loop can get at a value. What costs little is computed anew in each loop. */
  private void place(Expression e, Loop loop) {
    if (e.is(Operator.CONSTANT) || !placed.add(Map.entry(loop, e))) {
      return;
    }
    if (e.isUniform()) {
      loop.uniforms.put(e, longs++);
      return;
    }
    loop.isHalved |= e.sort().width == 64;
    if (e.is(Operator.ROW)) {
      loop.rows.add(e.number());
    }
    Move load = e.is(Operator.GIVEN) ? e.detail(Move.Part.class).load() : null;
    boolean isCheap =
        e.is(Operator.ROW)
            || (load != null && !isDirect(load))
            || e.sort() == Sort.BOOL
            || e.is(Operator.PATTERNED)
            || e.is(Operator.REINTERPRET);
    Loop home = isCheap ? null : homes.putIfAbsent(e, loop);
    if (home == null) {
      if (load != null && isDirect(load)) {
        loop.moves.add(load);
      }
      e.operands().forEach(operand -> place(operand, loop));
    } else if (!spilled.containsKey(e)) {
      int slot = e.sort().width == 64 ? (longs += Wave.LANES) : (ints += Wave.LANES);
      spilled.put(e, slot - Wave.LANES);
      home.spills.add(new Loop.Spill(e, slot - Wave.LANES));
    }
  }

  int allLongs() {
    return longs * (sweeps ? Convoy.MAX_WAVES : 1);
  }

  PatternedTransfer transfer(Move patterned) {
    return PatternedTransfer.of(Cargo.of(patterned, slots(patterned)), patterned.target.pattern());
  }

  /** The loops that have anything to do. */
  List<Loop> loops() {
    return stages.stream()
        .flatMap(stage -> Stream.of(stage.lanes, stage.calls))
        .filter(loop -> !loop.isEmpty())
        .toList();
  }

  /** Whether the loops make a move themselves. */
  boolean isDirect(Move move) {
    return direct.contains(move);
  }

  Slots slots(Move move) {
    return moves.computeIfAbsent(
        move,
        _ -> {
          int data = ints;
          int offsets = data + Wave.LANES * Math.max(move.data.size(), move.access.dwords());
          ints = offsets + Wave.LANES * move.target.offset().size();
          return new Slots(data, offsets);
        });
  }

  /** Where a loop finds a lane's value that it does not compute itself. */
  OptionalInt slot(Expression e, Loop loop) {
    if (e.is(Operator.GIVEN) && !isDirect(e.detail(Move.Part.class).load())) {
      Move.Part part = e.detail(Move.Part.class);
      return OptionalInt.of(slots(part.load()).data + Wave.LANES * part.index());
    }
    Integer slot = loop.equals(homes.get(e)) ? null : spilled.get(e);
    return slot == null ? OptionalInt.empty() : OptionalInt.of(slot);
  }
}
