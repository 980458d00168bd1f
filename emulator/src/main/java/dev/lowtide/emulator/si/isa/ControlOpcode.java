package dev.lowtide.emulator.si.isa;

import static dev.lowtide.emulator.si.isa.ScalarFormat.SOP1;
import static dev.lowtide.emulator.si.isa.ScalarFormat.SOP2;
import static dev.lowtide.emulator.si.isa.ScalarFormat.SOPC;
import static dev.lowtide.emulator.si.isa.ScalarFormat.SOPK;
import static dev.lowtide.emulator.si.isa.ScalarFormat.SOPP;

/**
 * The scalar instructions that are no function of their operands: branches, waits and access to
 * special state.
 */
public enum ControlOpcode implements Opcode {
  S_NOP(SOPP, 0, Shape.NUMBER),
  S_ENDPGM(SOPP, 1, Shape.NONE),
  S_BRANCH(SOPP, 2, Shape.LABEL),
  S_CBRANCH_SCC0(SOPP, 4, Shape.LABEL),
  S_CBRANCH_SCC1(SOPP, 5, Shape.LABEL),
  S_CBRANCH_VCCZ(SOPP, 6, Shape.LABEL),
  S_CBRANCH_VCCNZ(SOPP, 7, Shape.LABEL),
  S_CBRANCH_EXECZ(SOPP, 8, Shape.LABEL),
  S_CBRANCH_EXECNZ(SOPP, 9, Shape.LABEL),
  S_BARRIER(SOPP, 10, Shape.NONE),
  S_SETKILL(SOPP, 11, Shape.NUMBER),
  S_WAITCNT(SOPP, 12, Shape.NUMBER),
  S_SETHALT(SOPP, 13, Shape.NUMBER),
  S_SLEEP(SOPP, 14, Shape.NUMBER),
  S_SETPRIO(SOPP, 15, Shape.NUMBER),
  S_SENDMSG(SOPP, 16, Shape.NUMBER),
  S_SENDMSGHALT(SOPP, 17, Shape.NUMBER),
  S_TRAP(SOPP, 18, Shape.NUMBER),
  S_ICACHE_INV(SOPP, 19, Shape.NONE),
  S_INCPERFLEVEL(SOPP, 20, Shape.NUMBER),
  S_DECPERFLEVEL(SOPP, 21, Shape.NUMBER),
  S_TTRACEDATA(SOPP, 22, Shape.NONE),
  S_CBRANCH_CDBGSYS(SOPP, 23, Shape.LABEL),
  S_CBRANCH_CDBGUSER(SOPP, 24, Shape.LABEL),
  S_CBRANCH_CDBGSYS_OR_USER(SOPP, 25, Shape.LABEL),
  S_CBRANCH_CDBGSYS_AND_USER(SOPP, 26, Shape.LABEL),
  S_GETPC_B64(SOP1, 31, Shape.WRITES_PAIR),
  S_SETPC_B64(SOP1, 32, Shape.READS_PAIR),
  S_SWAPPC_B64(SOP1, 33, Shape.MOVES_PAIR),
  S_RFE_B64(SOP1, 34, Shape.READS_PAIR),
  S_MOVRELS_B32(SOP1, 46, Shape.MOVES_ONE),
  S_MOVRELS_B64(SOP1, 47, Shape.MOVES_PAIR),
  S_MOVRELD_B32(SOP1, 48, Shape.MOVES_ONE),
  S_MOVRELD_B64(SOP1, 49, Shape.MOVES_PAIR),
  S_CBRANCH_JOIN(SOP1, 50, Shape.READS_ONE),
  S_CBRANCH_G_FORK(SOP2, 43, Shape.READS_TWO_PAIRS),
  S_SETVSKIP(SOPC, 16, Shape.READS_TWO),
  S_CBRANCH_I_FORK(SOPK, 17, Shape.PAIR_AND_LABEL),
  S_GETREG_B32(SOPK, 18, Shape.GETS_FIELD),
  S_SETREG_B32(SOPK, 19, Shape.SETS_FIELD),
  S_SETREG_IMM32_B32(SOPK, 21, Shape.SETS_FIELD_TO_LITERAL);

  /** An instruction's operands. */
  public enum Shape {
    NONE,
    NUMBER,
    LABEL,
    PAIR_AND_LABEL,
    WRITES_PAIR,
    READS_ONE,
    READS_PAIR,
    READS_TWO,
    READS_TWO_PAIRS,
    MOVES_ONE,
    MOVES_PAIR,
    GETS_FIELD,
    SETS_FIELD,
    SETS_FIELD_TO_LITERAL
  }

  public final ScalarFormat format;
  public final int code;
  public final Shape shape;

  ControlOpcode(ScalarFormat format, int code, Shape shape) {
    this.format = format;
    this.code = code;
    this.shape = shape;
  }
}
