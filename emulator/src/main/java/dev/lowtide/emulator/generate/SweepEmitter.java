package dev.lowtide.emulator.generate;

import static dev.lowtide.emulator.generate.Constants.call;
import static dev.lowtide.emulator.generate.Constants.describe;
import static java.util.Objects.requireNonNull;

import dev.lowtide.emulator.engine.Access;
import dev.lowtide.emulator.engine.Convoy;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.Workspace;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Move;
import dev.lowtide.emulator.trace.Overlap;
import dev.lowtide.emulator.trace.Sweep;
import dev.lowtide.emulator.trace.Trace;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Emits the run of a {@link Sweep}. It checks the leader in full, and then only what varies for
 * each follower, up to the first that fails. One call of the loop takes all that have passed.
 */
final class SweepEmitter extends RunEmitter {
  private final Sweep sweep;
  private final Loop loop;
  private final Map<Move, Fit> fits = new HashMap<>();

  /** The variable that counts the waves that have passed. */
  private final int passed;

  SweepEmitter(
      CodeBuilder code, Constants constants, Schedule schedule, @Nullable Generated fallback) {
    super(code, constants, schedule, fallback);
    loop = schedule.stages.getFirst().lanes();
    sweep = requireNonNull(loop.sweep);
    passed = intVariable(code.iconst_0());
  }

  private int intVariable(CodeBuilder withInt) {
    int local = code.allocateLocal(TypeKind.INT);
    withInt.istore(local);
    return local;
  }

  @Override
  void emit() {
    trace.steps().forEach(this::step);
    for (Overlap overlap : sweep.overlaps) {
      pushMatters(overlap).iconst_1().ixor();
      unlessTrue(sweep.bet);
    }
    loop.uniforms.forEach(this::record);
    code.iinc(passed, 1);
    int convoy =
        variable(
            field("workspace", Workspace.class)
                .getfield(describe(Workspace.class), "convoy", describe(Convoy.class)));
    addFollowers(convoy);
    // The loop reads no rows, and takes the count of waves in place of the exec mask.
    code.aconst_null().aload(ints).aload(longs).iload(passed).i2l();
    loop.moves.forEach(move -> code.aload(mapping(move)));
    code.invokestatic(constants.owner, loop.name, loop.signature());
    code.aload(convoy).iload(passed).iconst_1().isub();
    call(code, Convoy.class, "setFollowers", void.class, int.class);
    leave();
  }

  @Override
  void move(Move move) {
    PatternedTransfer transfer = schedule.transfer(move);
    if (fallback != null && schedule.isDirect(move)) {
      WindowCheck check = WindowCheck.of(move, transfer);
      fits.put(move, check);
      checkWindows(move, check);
    } else {
      fits.put(move, transfer);
      constants.push(code, transfer, PatternedTransfer.class);
      code.aload(WAVE);
      values.push(move.target.base());
      code.loadConstant(-1L);
      call(
          code,
          PatternedTransfer.class,
          "locate",
          Mapping.class,
          Wave.class,
          long.class,
          long.class);
      takeMapping(move);
    }
  }

  private CodeBuilder pushMatters(Overlap overlap) {
    constants.push(code, overlap, Overlap.class);
    pushPlace(overlap.store());
    pushPlace(overlap.other());
    call(
        code,
        Overlap.class,
        "matters",
        boolean.class,
        Mapping.class,
        long.class,
        Mapping.class,
        long.class);
    return code;
  }

  private void pushPlace(Move move) {
    code.aload(mapping(move));
    values.push(move.target.base());
  }

  /** Puts a value where the loop finds it for the wave at hand. */
  private void record(Expression value, int slot) {
    values.define(value);
    code.aload(longs).iload(passed).loadConstant(schedule.longs).imul().loadConstant(slot).iadd();
    values.pushLong(value);
    code.lastore();
  }

  private void addFollowers(int convoy) {
    BitSet steady = new BitSet();
    sweep.scalars().stream().filter(e -> !sweep.varies(e)).forEach(e -> steady.set(e.number()));
    constants.push(code.aload(convoy).aload(WAVE), steady, BitSet.class);
    call(code, Convoy.class, "size", int.class, Wave.class, BitSet.class);
    int size = intVariable(code);
    Label end = code.newLabel();
    code.iload(passed).iload(size).if_icmpge(end);

    int leader = intVariable(field("index", int.class));
    Map<Expression, Runnable> varying = new LinkedHashMap<>();
    for (Expression scalar : sweep.scalars()) {
      if (sweep.varies(scalar)) {
        code.aload(convoy).loadConstant(scalar.number());
        call(code, Convoy.class, "series", int[].class, int.class);
        int series = variable(code);
        code.aload(scalars).loadConstant(scalar.number()).iaload();
        int constant = intVariable(code.aload(series).iload(leader).iaload().isub());
        varying.put(
            scalar,
            () ->
                code.aload(series)
                    .iload(leader)
                    .iload(passed)
                    .iadd()
                    .iaload()
                    .iload(constant)
                    .iadd());
      }
    }

    Label head = code.newBoundLabel();
    values.forget(sweep::varies);
    varying.forEach(
        (scalar, push) -> {
          push.run();
          values.pop(scalar);
        });
    checkFollower(end);
    loop.uniforms.forEach(
        (value, slot) -> {
          if (sweep.varies(value)) {
            record(value, slot);
          }
        });
    code.iinc(passed, 1).iload(passed).iload(size).if_icmplt(head).labelBinding(end);
  }

  /** A follower must use the leader's mappings. Its rows have the leader's patterns. */
  private void checkFollower(Label failed) {
    for (Trace.Step step : trace.steps()) {
      if (step instanceof Trace.Guard guard && sweep.varies(guard.condition())) {
        values.push(guard.condition());
        code.ifeq(failed);
      } else if (step instanceof Move move && sweep.varies(move.target.base())) {
        values.define(move.target.base());
        checkMove(move, failed);
      }
    }
    for (Overlap overlap : sweep.overlaps) {
      pushMatters(overlap).ifne(failed);
    }
  }

  private void checkMove(Move move, Label failed) {
    if (move.isUniformLoad()) {
      constants.push(code, move.access, Access.class);
      pushPlace(move);
      call(code, Access.class, "locate", Mapping.class, Mapping.class, long.class);
      code.ifnull(failed);
      loadUniform(move);
    } else {
      constants.push(code, requireNonNull(fits.get(move)), Fit.class);
      pushPlace(move);
      call(code, Fit.class, "fits", boolean.class, Mapping.class, long.class);
      code.ifeq(failed);
    }
  }
}
