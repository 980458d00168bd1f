package dev.lowtide.emulator.r600.isa;

/** The CF instructions that start an ALU clause. */
public enum ClauseOpcode {
  ALU(0x8),
  ALU_PUSH_BEFORE(0x9),
  ALU_POP_AFTER(0xa),
  ALU_POP2_AFTER(0xb),
  /** The lanes that the clause switches off continue the loop. */
  ALU_CONTINUE(0xd),
  /** The lanes that the clause switches off leave the loop. */
  ALU_BREAK(0xe),
  ALU_ELSE_AFTER(0xf);

  public final int code;

  ClauseOpcode(int code) {
    this.code = code;
  }
}
