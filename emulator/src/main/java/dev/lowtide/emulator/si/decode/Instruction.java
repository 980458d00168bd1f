package dev.lowtide.emulator.si.decode;

import dev.lowtide.emulator.si.isa.BufferOpcode;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import dev.lowtide.emulator.si.isa.Opcode;
import java.util.List;

/**
 * A decoded instruction.
 *
 * @param offset where it starts in its section
 * @param size in bytes, the literal included
 * @param bits its first two dwords, or its only one
 * @param literal the constant that {@link Location#LITERAL} stands for
 */
public record Instruction(
    int offset,
    int size,
    Opcode opcode,
    long bits,
    int literal,
    List<Location> results,
    List<Location> sources) {
  /** The fields that are neither an opcode nor an operand. */
  public enum Field {
    CONSTANT(0, 16),
    VECTOR_MEMORY_COUNT(0, 4),
    EXPORT_COUNT(4, 3),
    LGKM_COUNT(8, 4),
    HARDWARE_REGISTER(0, 6),
    HARDWARE_FIELD_START(6, 5),
    HARDWARE_FIELD_LAST(11, 5),
    SCALAR_OFFSET(0, 8),
    SCALAR_OFFSET_IS_CONSTANT(8, 1),
    CLAMP(11, 1),
    OUTPUT_MODIFIER(59, 2),
    BUFFER_OFFSET(0, 12),
    OFFEN(12, 1),
    IDXEN(13, 1),
    GLC(14, 1),
    ADDR64(15, 1),
    TO_LDS(16, 1),
    DATA_FORMAT(19, 4),
    NUMBER_FORMAT(23, 3),
    SLC(54, 1),
    TFE(55, 1),
    OFFSET0(0, 8),
    OFFSET1(8, 8),
    GDS(17, 1),
    ENABLED(0, 4),
    TARGET(4, 6),
    COMPRESSED(10, 1),
    DONE(11, 1),
    VALID_MASK(12, 1);

    private final int start;
    private final int width;

    Field(int start, int width) {
      this.start = start;
      this.width = width;
    }
  }

  public int get(Field field) {
    return (int) (bits >>> field.start) & ((1 << field.width) - 1);
  }

  public boolean has(Field field) {
    return get(field) != 0;
  }

  public int end() {
    return offset + size;
  }

  public boolean isVop3() {
    return (int) bits >>> 26 == 0b110100;
  }

  /** Where a second result takes the place of the clamp bit, there is none. */
  public boolean clamps() {
    return isVop3() && results.size() == 1 && has(Field.CLAMP);
  }

  public int outputModifier() {
    return isVop3() ? get(Field.OUTPUT_MODIFIER) : 0;
  }

  /** Whether a buffer load puts its data into the LDS instead of a register. */
  public boolean loadsToLds() {
    return opcode instanceof BufferOpcode buffer && !buffer.isTyped() && has(Field.TO_LDS);
  }

  /** Whether an export sends one of its four dwords. A compressed one has two, of two bits each. */
  public boolean exports(int dword) {
    return (get(Field.ENABLED) & (has(Field.COMPRESSED) ? 3 << (2 * dword) : 1 << dword)) != 0;
  }

  public boolean isBranch() {
    return opcode instanceof ControlOpcode control
        && (control.shape == ControlOpcode.Shape.LABEL
            || control.shape == ControlOpcode.Shape.PAIR_AND_LABEL);
  }

  /** Where a branch goes. */
  public int target() {
    return end() + 4 * (short) bits;
  }

  /** Whether the next instruction may run after this one, other than by a return. */
  public boolean fallsThrough() {
    return opcode != ControlOpcode.S_ENDPGM
        && opcode != ControlOpcode.S_BRANCH
        && opcode != ControlOpcode.S_SETPC_B64
        && opcode != ControlOpcode.S_SWAPPC_B64
        && opcode != ControlOpcode.S_TRAP;
  }
}
