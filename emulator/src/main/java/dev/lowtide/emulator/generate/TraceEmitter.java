package dev.lowtide.emulator.generate;

import static dev.lowtide.emulator.generate.Constants.call;
import static dev.lowtide.emulator.generate.Constants.describe;
import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.MicroOp;
import dev.lowtide.emulator.engine.Space;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.Workspace;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Operator;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Bet;
import dev.lowtide.emulator.trace.Move;
import dev.lowtide.emulator.trace.Trace;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Emits {@link Generated#run}, which does the uniform work and calls the loops. */
final class TraceEmitter {
  private static final int WAVE = 1;

  private final Trace trace;
  private final Schedule schedule;
  private final Constants constants;

  /** The scalar code, if this code uses vectors. */
  private final @Nullable Generated fallback;

  private final CodeBuilder code;
  private final ScalarEmitter values;
  private final int scalars;
  private final int ints;
  private final int longs;
  private final Map<Map.Entry<Space, Expression>, Integer> anchors = new HashMap<>();
  private final Map<Move, Integer> mappings = new HashMap<>();
  private final Map<Move, Runnable> changes = new LinkedHashMap<>();

  TraceEmitter(
      CodeBuilder code,
      Constants constants,
      Trace trace,
      Schedule schedule,
      @Nullable Generated fallback) {
    this.constants = constants;
    this.trace = trace;
    this.schedule = schedule;
    this.fallback = fallback;
    this.code = code;
    values = new ScalarEmitter(code, constants, this::pushScalar);
    scalars = variable(field("scalars", int[].class));
    ints = workspace("ints", int[].class, schedule.ints);
    longs = workspace("longs", long[].class, schedule.longs);
  }

  private CodeBuilder field(String name, Class<?> type) {
    return code.aload(WAVE).getfield(describe(Wave.class), name, describe(type));
  }

  private int variable(CodeBuilder withReference) {
    int local = code.allocateLocal(TypeKind.REFERENCE);
    withReference.astore(local);
    return local;
  }

  private int workspace(String name, Class<?> type, int count) {
    field("workspace", Workspace.class).loadConstant(count);
    call(code, Workspace.class, name, type, int.class);
    return variable(code);
  }

  private boolean pushScalar(Expression e) {
    if (e.is(Operator.SCALAR)) {
      code.aload(scalars).loadConstant(e.number()).iaload();
    }
    return e.is(Operator.SCALAR);
  }

  void emit() {
    for (Schedule.Stage stage : schedule.stages) {
      for (Trace.Step step : stage.steps()) {
        switch (step) {
          case Trace.Guard guard -> {
            values.push(guard.condition());
            unlessTrue(guard.bet());
          }
          case Trace.RowGuard guard -> {
            code.aload(WAVE).loadConstant(guard.row());
            constants.push(code, guard.pattern(), Pattern.class);
            call(code, Wave.class, "follows", boolean.class, int.class, Pattern.class);
            unlessTrue(guard.bet());
          }
          case Move move -> move(move);
        }
      }
      loop(stage.lanes());
      loop(stage.calls());
    }
    commit();
  }

  private void unlessTrue(@Nullable Bet bet) {
    Label passed = code.newLabel();
    code.ifne(passed);
    turnAway(bet, passed);
  }

  private void turnAway(@Nullable Bet bet, Label passed) {
    code.loadConstant(~(bet == null ? trace.bets().size() : trace.bets().indexOf(bet)));
    code.ireturn().labelBinding(passed);
  }

  /** Takes a mapping from the stack, or turns the wave away if there is none. */
  private int mapping() {
    int mapping = variable(code);
    Label passed = code.newLabel();
    code.aload(mapping).ifnonnull(passed);
    turnAway(null, passed);
    return mapping;
  }

  private void move(Move move) {
    values.define(move.target.base());
    if (move.isUniformLoad()) {
      loadUniform(move);
      return;
    }
    values.define(move.lanes);
    if (schedule.isWindowed(move)) {
      checkWindows(move);
      return;
    }
    Transfer transfer = Transfer.of(move, schedule.slots(move), fallback != null);
    pushTransfer(transfer, WAVE, move);
    call(
        code,
        Transfer.class,
        "locate",
        Mapping.class,
        Wave.class,
        long.class,
        long.class,
        int[].class);
    int mapping = mapping();
    Runnable run =
        () -> {
          pushTransfer(transfer, mapping, move);
          call(
              code,
              Transfer.class,
              "run",
              void.class,
              Mapping.class,
              long.class,
              long.class,
              int[].class);
        };
    if (move.loads()) {
      run.run();
    } else {
      changes.put(move, run);
    }
  }

  private void checkWindows(Move load) {
    PatternedTransfer transfer =
        PatternedTransfer.of(Cargo.of(load, schedule.slots(load)), load.target.pattern());
    int reach =
        Math.max(
            Windows.reach(load, VectorApi.width()), Windows.reach(load, VectorApi.width() / 2));
    constants.push(code, new WindowCheck(transfer, reach, load.isOnHeap()), WindowCheck.class);
    code.aload(WAVE);
    values.push(load.target.base());
    values.push(load.lanes);
    call(code, WindowCheck.class, "locate", Mapping.class, Wave.class, long.class, long.class);
    int mapping = variable(code);
    mappings.put(load, mapping);
    Label passed = code.newLabel();
    constants.push(
        code.aload(mapping).ifnonnull(passed), requireNonNull(fallback), Generated.class);
    call(code.aload(WAVE), Generated.class, "run", int.class, Wave.class);
    code.ireturn().labelBinding(passed);
  }

  /** Pushes a load's array or segment, and where its base lies in that. */
  private void pushMemory(Move load) {
    int mapping = requireNonNull(mappings.get(load));
    call(
        code.aload(mapping),
        Mapping.class,
        load.isOnHeap() ? "array" : "memory",
        load.isOnHeap() ? byte[].class : MemorySegment.class);
    pushOffset(load, mapping);
    call(code.aload(mapping), Mapping.class, "origin", int.class);
    code.iadd();
  }

  private void pushOffset(Move move, int mapping) {
    values.push(move.target.base());
    call(code.aload(mapping), Mapping.class, "base", long.class);
    code.lsub().l2i();
  }

  private void pushTransfer(Transfer transfer, int first, Move move) {
    constants.push(code, transfer, Transfer.class);
    code.aload(first);
    values.push(move.target.base());
    values.push(move.lanes);
    code.aload(ints);
  }

  private void loadUniform(Move load) {
    // Arguments lie together, and a load near an earlier one tries that one's mapping alone.
    Expression address = load.target.base();
    Expression anchor =
        address.is(Operator.ADD) && address.operand(1).is(Operator.CONSTANT)
            ? address.operand(0)
            : address;
    Integer near = anchors.get(Map.entry(load.access.space(), anchor));
    constants.push(code, load.access, Access.class);
    code.aload(near == null ? WAVE : near);
    values.push(address);
    call(
        code,
        Access.class,
        "locate",
        Mapping.class,
        near == null ? Wave.class : Mapping.class,
        long.class);
    int mapping = mapping();
    anchors.put(Map.entry(load.access.space(), anchor), mapping);

    for (int part = 0; part < load.access.dwords(); part++) {
      code.aload(mapping);
      pushOffset(load, mapping);
      code.loadConstant(4 * part).iadd().loadConstant(load.access.size());
      call(code, Mapping.class, "get", int.class, int.class, int.class);
      values.pop(load.part(part));
    }
  }

  private void loop(Loop loop) {
    if (loop.isEmpty()) {
      return;
    }
    for (int row : loop.rows) {
      code.aload(WAVE).loadConstant(row);
      call(code, Wave.class, "writeOut", void.class, int.class);
    }
    loop.uniforms.forEach(
        (value, slot) -> {
          values.define(value);
          code.aload(longs).loadConstant(slot);
          values.pushLong(value);
          code.lastore();
        });
    values.define(trace.lanes());
    field("rows", int[].class).aload(ints).aload(longs);
    values.push(trace.lanes());
    loop.loads.forEach(this::pushMemory);
    code.invokestatic(constants.owner, loop.name, loop.signature());
    loop.ballots.forEach(
        (ballot, slot) -> {
          code.aload(longs).loadConstant(slot).laload();
          values.pop(ballot);
        });
  }

  private void commit() {
    for (Trace.Step step : trace.steps()) {
      if (step instanceof Move move && !move.loads()) {
        requireNonNull(changes.get(move)).run();
      }
    }
    Schedule.uniformResults(trace).forEach(values::define);
    trace
        .scalars()
        .forEach(
            (number, value) -> {
              code.aload(scalars).loadConstant(number);
              values.push(value);
              code.iastore();
            });
    trace.rows().forEach(this::finishRow);
    code.aload(WAVE).dup().getfield(describe(Wave.class), "steps", describe(long.class));
    code.loadConstant((long) trace.instructions())
        .ladd()
        .putfield(describe(Wave.class), "steps", describe(long.class));
    MicroOp.Branch exit = trace.exit();
    if (exit.state() != Wave.State.ENDED) {
      code.aload(WAVE)
          .iconst_1()
          .putfield(describe(Wave.class), "isSpent", describe(boolean.class));
    }
    if (exit.state() != Wave.State.RUNNING) {
      code.aload(WAVE)
          .getstatic(describe(Wave.State.class), exit.state().name(), describe(Wave.State.class));
      code.putfield(describe(Wave.class), "state", describe(Wave.State.class));
    }
    values.push(exit.condition().select(exit.ifTrue(), exit.ifFalse()));
    code.ireturn();
  }

  private void finishRow(Trace.RowWrite write) {
    if (!write.isLazy()) {
      field("patterns", Pattern[].class).loadConstant(write.row()).aconst_null().aastore();
      return;
    }
    code.aload(WAVE).loadConstant(write.row());
    values.push(Schedule.base(write));
    constants.push(
        code,
        write.value().isUniform() ? Pattern.UNIFORM : write.value().detail(Pattern.class),
        Pattern.class);
    call(code, Wave.class, "fill", void.class, int.class, int.class, Pattern.class);
  }
}
