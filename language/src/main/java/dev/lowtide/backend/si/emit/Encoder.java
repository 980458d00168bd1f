package dev.lowtide.backend.si.emit;

import dev.lowtide.backend.common.Bank;
import dev.lowtide.backend.si.code.Format;
import dev.lowtide.backend.si.code.MachineInstruction;
import dev.lowtide.backend.si.code.Opcode;
import dev.lowtide.backend.si.code.Operand;
import java.util.List;

/** The dwords of one finished instruction. */
final class Encoder {
  private static final int LITERAL = 255;

  /** Register 1, from bit 0 on, with the last of four bits. */
  private static final int ROUNDING_OF_MODE = 1 | 3 << 11;

  private final MachineInstruction instruction;
  private final int opcode;

  private Encoder(MachineInstruction instruction) {
    this.instruction = instruction;
    opcode = instruction.opcode().number();
  }

  /** For a branch, {@code distance} is from the next instruction to its target, in dwords. */
  static List<Integer> encode(MachineInstruction instruction, int distance) {
    Encoder encoder = new Encoder(instruction);
    return instruction.isLong() ? encoder.longVector() : encoder.encode(distance);
  }

  private List<Integer> encode(int distance) {
    return switch (instruction.format()) {
      case SOP1 -> withLiteral(0xbe800000 | result(0) << 16 | opcode << 8 | source(0));
      case SOP2 ->
          withLiteral(0x80000000 | opcode << 23 | result(0) << 16 | source(1) << 8 | source(0));
      case SOPC -> withLiteral(0xbf000000 | opcode << 16 | source(1) << 8 | source(0));
      case SOPK -> List.of(0xb0000000 | opcode << 23 | ROUNDING_OF_MODE, instruction.immediate());
      case SOPP ->
          List.of(
              0xbf800000
                  | opcode << 16
                  | ((instruction.sources().isEmpty() ? instruction.immediate() : distance)
                      & 0xffff));
      case SMRD ->
          List.of(
              0xc0000100
                  | opcode << 22
                  | result(0) << 15
                  | (source(0) / 2) << 9
                  | instruction.immediate() / 4);
      case VOP1 -> withLiteral(0x7e000000 | result(0) << 17 | opcode << 9 | source(0));
      case VOP2 -> withLiteral(opcode << 25 | result(0) << 17 | register(1) << 9 | source(0));
      case VOPC -> withLiteral(0x7c000000 | opcode << 17 | register(1) << 9 | source(0));
      case DS ->
          List.of(
              0xd8000000 | opcode << 18 | instruction.immediate(),
              result(0) << 24 | register(2) << 16 | register(1) << 8 | register(0));
      case MUBUF ->
          instruction.is(Opcode.BUFFER_WBINVL1) ? List.of(0xe0000000 | opcode << 18, 0) : buffer();
      case EXP ->
          List.of(
              0xf8000000 | instruction.immediate(),
              register(3) << 24 | register(2) << 16 | register(1) << 8 | register(0));
      case VOP3, PSEUDO ->
          throw new IllegalStateException("no short encoding for " + instruction.opcode().name());
    };
  }

  private List<Integer> longVector() {
    int number =
        opcode
            + (instruction.format() == Format.VOP2
                ? 0x100
                : instruction.format() == Format.VOP1 ? 0x180 : 0);
    int absolute = 0;
    int negated = 0;
    for (int index = 0; index < instruction.sources().size(); index++) {
      if (instruction.sources().get(index) instanceof Operand.Modified modified) {
        absolute |= modified.absolute() ? 1 << index : 0;
        negated |= modified.negated() ? 1 << index : 0;
      }
    }
    // A carry out takes the place of the magnitude bits.
    return List.of(
        0xd0000000 | number << 17 | (absolute | result(1)) << 8 | result(0),
        negated << 29 | source(2) << 18 | source(1) << 9 | source(0));
  }

  private List<Integer> buffer() {
    int address = instruction.sources().size() - 3;
    int mode =
        instruction.sources().get(address) instanceof Operand.Register vector
            ? (vector.size() == 2 ? 1 << 15 : 1 << 12)
            : 0;
    int data = address == 0 ? result(0) : register(0);
    return List.of(
        0xe0000000
            | opcode << 18
            | mode
            | (instruction.coherent() ? 1 << 14 : 0)
            | instruction.immediate(),
        source(address + 2) << 24
            | (source(address + 1) / 4) << 16
            | data << 8
            | register(address));
  }

  private List<Integer> withLiteral(int first) {
    for (Operand source : instruction.sources()) {
      if (source.isLiteral()) {
        return List.of(
            first, source instanceof Operand.Immediate immediate ? (int) immediate.bits() : 0);
      }
    }
    return List.of(first);
  }

  private int result(int index) {
    return index < instruction.results().size()
        ? ((Operand.Register) instruction.results().get(index)).number()
        : 0;
  }

  /** A source in an 8-bit field, which does not say that it is a VGPR. */
  private int register(int index) {
    return source(index) & 0xff;
  }

  private int source(int index) {
    if (index >= instruction.sources().size()) {
      return 0;
    }
    return switch (instruction.sources().get(index).plain()) {
      case Operand.Register register ->
          register.number() + (register.bank() == Bank.VECTOR ? 256 : 0);
      case Operand.Immediate immediate -> immediate.isLiteral() ? LITERAL : immediate.inlineCode();
      case Operand.TableAddress _ -> LITERAL;
      default -> 0;
    };
  }
}
