package dev.lowtide.emulator.r600.isa;

/** The CF instructions that branch, wait, or start a fetch clause, under LLVM's names. */
public enum FlowOpcode {
  NOP(0x00),
  TEX(0x01),
  VTX(0x02),
  END_LOOP(0x05),
  LOOP_START_DX10(0x06),
  CONTINUE(0x08),
  LOOP_BREAK(0x09),
  JUMP(0x0a),
  PUSH(0x0b),
  ELSE(0x0d),
  POP(0x0e),
  /** Runs the fetch shader, which brings a vertex shader its inputs. */
  CALL_FS(0x13),
  WAIT_ACK(0x1a),
  TEX_ACK(0x1b),
  VTX_ACK(0x1c),
  HALT(0x1f);

  public final int code;

  FlowOpcode(int code) {
    this.code = code;
  }

  public boolean startsFetchClause() {
    return this == TEX || this == VTX || this == TEX_ACK || this == VTX_ACK;
  }

  public boolean waitsForWrites() {
    return this == WAIT_ACK || this == TEX_ACK || this == VTX_ACK;
  }

  /** Whether it may go on at its address. */
  public boolean branches() {
    return this == END_LOOP
        || this == LOOP_START_DX10
        || this == CONTINUE
        || this == LOOP_BREAK
        || this == JUMP
        || this == ELSE;
  }
}
