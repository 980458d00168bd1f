package dev.lowtide.emulator.si.exec;

import com.oracle.truffle.api.CompilerDirectives;
import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.engine.Exit;
import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.RoutineBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Traps;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.decode.Location;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import java.util.List;
import java.util.Optional;

/** Translates branches, calls, barriers and the instructions that reach special state. */
final class ControlTranslator {
  private static final int MODE_REGISTER = 1;
  static final String ROUNDING_UNSUPPORTED =
      "unsupported float mode: only rounding to nearest is modelled";

  private final Context context;
  private final RoutineBuilder builder;
  private final Instruction instruction;
  private final Site site;

  ControlTranslator(Context context) {
    this.context = context;
    builder = context.builder();
    instruction = context.instruction();
    site = context.site();
  }

  /** Returns how the block ends, if it does. {@code sectionAddress} is where offset 0 lies. */
  Optional<Exit> translate(ControlOpcode opcode, long sectionAddress) {
    int next = instruction.end();
    int target = instruction.target();
    Exit exit = null;
    switch (opcode) {
      case S_ENDPGM -> exit = Exit.END;
      case S_BRANCH -> exit = Exit.to(target);
      case S_CBRANCH_SCC0 -> exit = Exit.branch(Pair.extend(Context.SCC), target, next);
      case S_CBRANCH_SCC1 -> exit = Exit.branch(Pair.extend(Context.SCC), next, target);
      case S_CBRANCH_VCCZ -> exit = Exit.branch(Context.VCC, target, next);
      case S_CBRANCH_VCCNZ -> exit = Exit.branch(Context.VCC, next, target);
      case S_CBRANCH_EXECZ -> exit = Exit.branch(Pair.EXEC, target, next);
      case S_CBRANCH_EXECNZ -> exit = Exit.branch(Pair.EXEC, next, target);
      case S_BARRIER -> exit = Exit.barrier(next);
      case S_TRAP -> exit = Traps.emit(builder, site);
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
      case S_SETHALT,
          S_SENDMSG,
          S_SENDMSGHALT,
          S_RFE_B64,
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
    builder.copy(Pair.scalars(context.result().code()), Pair.constant(address));
  }

  private Exit jump() {
    Pair address = context.read(context.source(0));
    builder.checked(address.halves(), List.of(), wave -> wave.jumpTarget = address.uniform(wave));
    return Exit.JUMP;
  }

  private void moveRelative(boolean fromRelative) {
    Site place = site;
    int source = context.source(0).code();
    int result = context.result().code();
    int dwords = context.result().dwords();
    int limit = Math.min(context.header().sgprs(), Location.SGPRS);
    Pair value = context.read(context.source(0));
    builder.anything(
        wave -> {
          int from = fromRelative ? Context.relative(wave, place, source, dwords, limit) : 0;
          int to = fromRelative ? result : Context.relative(wave, place, result, dwords, limit);
          long moved = fromRelative ? wave.pair(from) : value.uniform(wave);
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
    int field = modeField();
    int start = instruction.get(Field.HARDWARE_FIELD_START);
    int result = context.result().code();
    builder.checked(
        List.of(),
        List.of(Operand.scalar(result)),
        wave -> wave.scalars[result] = (wave.mode & field) >>> start);
  }

  private void setMode() {
    int field = modeField();
    int start = instruction.get(Field.HARDWARE_FIELD_START);
    Operand value = context.read(context.source(0)).low();
    Site place = site;
    builder.acrossLanes(
        List.of(value),
        List.of(),
        wave -> {
          wave.mode = Bits.select(field, value.uniform(wave) << start, wave.mode);
          if ((wave.mode & Mode.ROUNDING) != 0) {
            CompilerDirectives.transferToInterpreter();
            throw new BadObjectException(ROUNDING_UNSUPPORTED + ", at " + place.describe());
          }
        });
  }
}
