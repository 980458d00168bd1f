package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.engine.Exit;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveAction;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import dev.lowtide.emulator.si.isa.VectorOperation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Optional;

/** Translates branches, calls, barriers and the instructions that reach special state. */
final class ControlTranslator {
  private static final int MODE_REGISTER = 1;

  /** The top nine bits of the first SOPK instruction. */
  private static final int SOPK = 0x160;

  private final Context context;
  private final MicrocodeBuilder builder;
  private final Instruction instruction;
  private final Site site;

  ControlTranslator(Context context) {
    this.context = context;
    builder = context.builder();
    instruction = context.instruction();
    site = context.site();
  }

  /**
   * Whether any dword looks like an {@code s_setreg} of MODE's rounding bits. Data that does only
   * costs speed.
   */
  static boolean maySetRounding(byte[] code) {
    IntBuffer dwords = ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    while (dwords.hasRemaining()) {
      int dword = dwords.get();
      int opcode = (dword >>> 23) - SOPK;
      if ((opcode == ControlOpcode.S_SETREG_B32.code
              || opcode == ControlOpcode.S_SETREG_IMM32_B32.code)
          && (dword & 63) == MODE_REGISTER
          && (1 << (dword >> 6 & 31) & Mode.ROUNDING) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Returns how the block ends, if it does. {@code sectionAddress} is where offset 0 lies. */
  Optional<Exit> translate(ControlOpcode opcode, long sectionAddress) {
    int next = instruction.end();
    int target = instruction.target();
    Exit exit = null;
    switch (opcode) {
      case S_ENDPGM -> exit = Exit.END;
      case S_BRANCH -> exit = Exit.to(target);
      case S_CBRANCH_SCC0 -> exit = Exit.branch(Context.SCC.eq(0), target, next);
      case S_CBRANCH_SCC1 -> exit = Exit.branch(Context.SCC.ne(0), target, next);
      case S_CBRANCH_VCCZ -> exit = Exit.branch(VectorOperation.VCC.eq(0), target, next);
      case S_CBRANCH_VCCNZ -> exit = Exit.branch(VectorOperation.VCC.ne(0), target, next);
      case S_CBRANCH_EXECZ -> exit = Exit.branch(Wave.EXEC.eq(0), target, next);
      case S_CBRANCH_EXECNZ -> exit = Exit.branch(Wave.EXEC.ne(0), target, next);
      case S_BARRIER -> exit = Exit.barrier(next);
      case S_TRAP -> exit = builder.trap(site);
      case S_GETPC_B64 -> savePc(sectionAddress + next);
      case S_SETPC_B64 -> exit = jump();
      case S_SWAPPC_B64 -> {
        exit = jump();
        savePc(sectionAddress + next);
      }
      case S_MOVRELS_B32, S_MOVRELS_B64 -> moveRelative(true);
      case S_MOVRELD_B32, S_MOVRELD_B64 -> moveRelative(false);
      case S_GETREG_B32 -> getMode();
      case S_SETREG_B32, S_SETREG_IMM32_B32 -> setMode();
      case S_NOP,
          S_WAITCNT,
          S_SLEEP,
          S_SETPRIO,
          S_ICACHE_INV,
          S_INCPERFLEVEL,
          S_DECPERFLEVEL,
          S_TTRACEDATA -> {}
      // Nothing listens to a message, and a wave that halts is woken at once.
      case S_SENDMSG, S_SENDMSGHALT -> {}
      case S_SETHALT,
          S_RFE_B64,
          S_SETKILL,
          S_CBRANCH_CDBGSYS,
          S_CBRANCH_CDBGUSER,
          S_CBRANCH_CDBGSYS_OR_USER,
          S_CBRANCH_CDBGSYS_AND_USER,
          S_CBRANCH_I_FORK,
          S_CBRANCH_JOIN,
          S_CBRANCH_G_FORK,
          S_SETVSKIP ->
          throw unsupported();
    }
    return Optional.ofNullable(exit);
  }

  private BadObjectException unsupported() {
    return new BadObjectException("unsupported instruction at " + site.describe());
  }

  private void savePc(long address) {
    builder.assign(Expression.pair(context.result().code()), Expression.ofLong(address));
  }

  private Exit jump() {
    Expression address = context.read(0);
    builder.action(List.of(address), List.of(), new WaveAction.Jump(address));
    return Exit.JUMP;
  }

  private void moveRelative(boolean fromRelative) {
    Site place = site;
    int source = context.source(0).code();
    int result = context.result().code();
    int dwords = context.result().dwords();
    int limit = Math.min(context.header().sgprs(), Location.SGPRS);
    Expression value = context.read(0);
    builder.anything(
        List.of(),
        List.of(),
        wave -> {
          int from = fromRelative ? Context.relative(wave, place, source, dwords, limit) : 0;
          int to = fromRelative ? result : Context.relative(wave, place, result, dwords, limit);
          long moved = fromRelative ? wave.pair(Math.max(from, 0)) : wave.evaluate(value);
          if (to < 0) {
            return;
          }
          if (dwords == 2) {
            wave.setPair(to, moved);
          } else {
            wave.scalars[to] = (int) moved;
          }
        });
  }

  /** The bits of MODE that the instruction names. No other hardware register is modelled. */
  private int modeField() {
    if (instruction.get(Field.HARDWARE_REGISTER) != MODE_REGISTER) {
      throw unsupported();
    }
    return (-1 >>> (31 - instruction.get(Field.HARDWARE_FIELD_LAST)))
            << instruction.get(Field.HARDWARE_FIELD_START)
        & Mode.REGISTER;
  }

  private void getMode() {
    Expression field = Mode.BITS.and(modeField());
    builder.assign(
        Context.register(context.result()),
        field.lshr(instruction.get(Field.HARDWARE_FIELD_START)));
  }

  private void setMode() {
    Expression field = Expression.of(modeField());
    Expression value = context.read(0).shl(instruction.get(Field.HARDWARE_FIELD_START));
    builder.assign(Mode.BITS, Bits.blend(field, value, Mode.BITS));
  }
}
