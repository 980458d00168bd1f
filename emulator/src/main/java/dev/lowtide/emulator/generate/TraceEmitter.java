package dev.lowtide.emulator.generate;

import static dev.lowtide.emulator.generate.Constants.call;
import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.expression.Pattern;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Move;
import dev.lowtide.emulator.trace.Trace;
import java.lang.classfile.CodeBuilder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Emits the run of one wave. */
final class TraceEmitter extends RunEmitter {
  private final Map<Move, Runnable> changes = new HashMap<>();

  TraceEmitter(
      CodeBuilder code, Constants constants, Schedule schedule, @Nullable Generated fallback) {
    super(code, constants, schedule, fallback);
  }

  @Override
  void emit() {
    for (Schedule.Stage stage : schedule.stages) {
      stage.steps().forEach(this::step);
      loop(stage.lanes());
      loop(stage.calls());
    }
    commit();
    leave();
  }

  @Override
  void move(Move move) {
    if (schedule.isDirect(move)) {
      checkWindows(move, WindowCheck.of(move, schedule.transfer(move)));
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
    int mapping = takeMapping(move);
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

  private void pushTransfer(Transfer transfer, int first, Move move) {
    constants.push(code, transfer, Transfer.class);
    code.aload(first);
    values.push(move.target.base());
    values.push(move.lanes);
    code.aload(ints);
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
    loop.moves.forEach(load -> VectorMemory.push(code, values, load, mapping(load)));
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
