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
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Emits {@link Generated#run}, which does the uniform work and calls the loops. */
abstract class RunEmitter {
  static final int WAVE = 1;

  final Trace trace;
  final Schedule schedule;
  final Constants constants;

  /** The scalar code, if this code uses vectors. */
  final @Nullable Generated fallback;

  final CodeBuilder code;
  final ScalarEmitter values;
  final int scalars;
  final int ints;
  final int longs;

  /** The variables that hold the moves' mappings. */
  final Map<Move, Integer> mappings = new HashMap<>();

  private final Map<Map.Entry<Space, Expression>, Integer> anchors = new HashMap<>();

  RunEmitter(
      CodeBuilder code, Constants constants, Schedule schedule, @Nullable Generated fallback) {
    this.code = code;
    this.constants = constants;
    this.schedule = schedule;
    this.fallback = fallback;
    trace = schedule.trace;
    values = new ScalarEmitter(code, constants, this::pushScalar);
    scalars = variable(field("scalars", int[].class));
    ints = workspace("ints", int[].class, schedule.ints);
    longs = workspace("longs", long[].class, schedule.allLongs());
  }

  abstract void emit();

  /** Sees to a move that the lanes make. */
  abstract void move(Move move);

  final CodeBuilder field(String name, Class<?> type) {
    return code.aload(WAVE).getfield(describe(Wave.class), name, describe(type));
  }

  final int variable(CodeBuilder withReference) {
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

  final void step(Trace.Step step) {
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
      case Trace.Apart apart -> {
        code.aload(mapping(apart.store())).aload(mapping(apart.load()));
        call(code, Mapping.class, "shares", boolean.class, Mapping.class);
        code.iconst_1().ixor();
        unlessTrue(apart.bet());
      }
      case Move move -> {
        values.define(move.target.base());
        if (move.isUniformLoad()) {
          locateUniform(move);
          loadUniform(move);
        } else {
          values.define(move.lanes);
          move(move);
        }
      }
    }
  }

  final void unlessTrue(@Nullable Bet bet) {
    Label passed = code.newLabel();
    code.ifne(passed);
    turnAway(bet, passed);
  }

  private void turnAway(@Nullable Bet bet, Label passed) {
    code.loadConstant(~(bet == null ? trace.bets().size() : trace.bets().indexOf(bet)));
    code.ireturn().labelBinding(passed);
  }

  /** Takes a move's mapping from the stack, or turns the wave away if there is none. */
  final int takeMapping(Move move) {
    int mapping = variable(code);
    mappings.put(move, mapping);
    Label passed = code.newLabel();
    code.aload(mapping).ifnonnull(passed);
    turnAway(null, passed);
    return mapping;
  }

  final int mapping(Move move) {
    return requireNonNull(mappings.get(move));
  }

  /** Locates a move that a vector loop makes, or leaves the wave to the scalar code. */
  final void checkWindows(Move move, WindowCheck check) {
    constants.push(code, check, WindowCheck.class);
    code.aload(WAVE);
    values.push(move.target.base());
    values.push(move.lanes);
    call(code, WindowCheck.class, "locate", Mapping.class, Wave.class, long.class, long.class);
    mappings.put(move, variable(code));
    Label passed = code.newLabel();
    constants.push(
        code.aload(mapping(move)).ifnonnull(passed), requireNonNull(fallback), Generated.class);
    call(code.aload(WAVE), Generated.class, "run", int.class, Wave.class);
    code.ireturn().labelBinding(passed);
  }

  /** Arguments lie together, so a load near an earlier one tries that one's mapping alone. */
  private void locateUniform(Move load) {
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
    anchors.put(Map.entry(load.access.space(), anchor), takeMapping(load));
  }

  final void loadUniform(Move load) {
    for (int part = 0; part < load.access.dwords(); part++) {
      code.aload(mapping(load));
      values.pushOffset(load.target.base(), mapping(load));
      code.loadConstant(4 * part).iadd().loadConstant(load.access.size());
      call(code, Mapping.class, "get", int.class, int.class, int.class);
      values.pop(load.part(part));
    }
  }

  /** Counts the instructions, and returns. */
  final void leave() {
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
    if (exit.state() == Wave.State.ENDED) {
      code.iconst_0();
    } else {
      values.push(exit.condition().select(exit.ifTrue(), exit.ifFalse()));
    }
    code.ireturn();
  }
}
