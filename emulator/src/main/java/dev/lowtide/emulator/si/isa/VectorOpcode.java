package dev.lowtide.emulator.si.isa;

/** A vector ALU instruction. */
public sealed interface VectorOpcode extends Opcode
    permits IntegerOpcode, FloatOpcode, DoubleOpcode, CompareOpcode {
  /**
   * Where the VOP3 numbering puts the instructions that also have a 32-bit encoding. Comparisons
   * start at 0.
   */
  int VOP2 = 0x100;

  int VOP3 = 0x140;
  int VOP1 = 0x180;

  /** The number in the VOP3 encoding. */
  int code();

  VectorOperation operation();

  default boolean hasShortEncoding() {
    return code() < VOP3 || code() >= VOP1;
  }
}
