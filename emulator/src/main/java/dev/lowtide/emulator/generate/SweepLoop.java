package dev.lowtide.emulator.generate;

import static dev.lowtide.emulator.generate.Constants.call;

import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.memory.Mapping;
import dev.lowtide.emulator.trace.Move;
import dev.lowtide.emulator.trace.Sweep;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.util.List;
import java.util.Map;

/**
 * Emits a loop over all lanes of several waves. Each wave has its own run of the workspace's longs,
 * and the values that do not vary are only in the first.
 */
final class SweepLoop {
  private final LoopEmitter turns;
  private final CodeBuilder code;
  private final Schedule schedule;
  private final Sweep sweep;
  private final List<Move> moves;

  SweepLoop(LoopEmitter turns, Schedule schedule, Sweep sweep) {
    this.turns = turns;
    this.schedule = schedule;
    this.sweep = sweep;
    code = turns.code;
    moves = List.copyOf(turns.loop.moves);
  }

  void emit() {
    int run = code.allocateLocal(TypeKind.INT);
    int end = code.allocateLocal(TypeKind.INT);
    code.iconst_0().istore(run);
    code.lload(LoopEmitter.EXEC).l2i().loadConstant(schedule.longs).imul();
    code.istore(end);
    readUniforms(run, false);
    Label done = code.newLabel();
    Label nextWave = code.newBoundLabel();
    code.iload(run).iload(end).if_icmpge(done);
    readUniforms(run, true);
    for (Move move : moves) {
      if (schedule.isDirect(move)) {
        turns.open(move, mapping(move));
      } else if (move.loads()) {
        transfer(move);
      }
    }
    lanes();
    moves.stream()
        .filter(move -> !move.loads() && !schedule.isDirect(move))
        .forEach(this::transfer);
    code.iinc(run, schedule.longs).goto_(nextWave).labelBinding(done).return_();
  }

  private int mapping(Move move) {
    return LoopEmitter.FIRST_MOVE + moves.indexOf(move);
  }

  private void readUniforms(int run, boolean varying) {
    turns.loop.uniforms.forEach(
        (value, slot) -> {
          if (sweep.varies(value) == varying) {
            code.aload(LoopEmitter.LONGS).iload(run).loadConstant(slot).iadd();
            turns.readUniform(value);
          }
        });
  }

  private void transfer(Move move) {
    turns.constants.push(code, schedule.transfer(move), PatternedTransfer.class);
    code.aload(mapping(move));
    turns.scalars.push(move.target.base());
    code.loadConstant(-1L).aload(LoopEmitter.INTS);
    call(
        code,
        PatternedTransfer.class,
        "run",
        void.class,
        Mapping.class,
        long.class,
        long.class,
        int[].class);
  }

  /** HotSpot cannot count these turns, so it does not unroll them. */
  private void lanes() {
    code.iconst_0().istore(turns.lane);
    Label head = code.newBoundLabel();
    turns.turn(Map.of());
    code.iload(turns.lane).loadConstant(turns.width() - 1).ior().iconst_1().iadd();
    code.dup().istore(turns.lane).loadConstant(Wave.LANES).if_icmplt(head);
  }
}
