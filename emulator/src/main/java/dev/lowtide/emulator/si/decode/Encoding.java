package dev.lowtide.emulator.si.decode;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.si.isa.Opcode;
import dev.lowtide.emulator.si.isa.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The bits of one instruction, and the operands that have been found in them so far. */
final class Encoding {
  private final ByteBuffer code;
  private final int offset;
  private final List<Location> results = new ArrayList<>();
  private final List<Location> sources = new ArrayList<>();
  private long bits;
  private int size = 4;

  Encoding(byte[] code, int offset) {
    this.code = ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN);
    this.offset = offset;
    bits = Integer.toUnsignedLong(dword(0));
  }

  int bits(int start, int width) {
    return (int) (bits >>> start) & ((1 << width) - 1);
  }

  /** Takes in the second dword. */
  void extend() {
    bits |= (long) dword(4) << 32;
    size = 8;
  }

  Encoding result(Location location) {
    if (!location.isScalarRegister() && !location.isVectorRegister()) {
      throw unknown();
    }
    results.add(checked(location));
    return this;
  }

  Encoding source(Location location) {
    sources.add(checked(location));
    return this;
  }

  Instruction finish(Opcode opcode) {
    boolean hasLiteral = sources.stream().anyMatch(source -> source.code() == Location.LITERAL);
    if (hasLiteral && size == 8) {
      throw new BadObjectException(
          "%s at 0x%x has a literal, for which its encoding has no room"
              .formatted(opcode.mnemonic(), offset));
    }
    return new Instruction(
        offset,
        hasLiteral ? 8 : size,
        opcode,
        bits,
        hasLiteral ? dword(4) : 0,
        List.copyOf(results),
        List.copyOf(sources));
  }

  /** Ends an SOPK instruction, whose constant stands as its literal. */
  Instruction finishWithConstant(Opcode opcode) {
    sources.add(Location.of(Location.LITERAL, Type.B32));
    return new Instruction(
        offset, size, opcode, bits, (short) bits, List.copyOf(results), List.copyOf(sources));
  }

  BadObjectException unknown() {
    Optional<String> name = Unmodelled.rarity((int) bits);
    if (name.isPresent()) {
      return unsupported(name.get());
    }
    return new BadObjectException(
        "the dword 0x%08x at 0x%x starts no SI instruction".formatted((int) bits, offset));
  }

  BadObjectException unsupported(String name) {
    return new BadObjectException("unsupported instruction %s at 0x%x".formatted(name, offset));
  }

  private Location checked(Location location) {
    if (!location.exists()) {
      throw new BadObjectException(
          "the instruction at 0x%x names operand %d, which is reserved or unsupported"
              .formatted(offset, location.code()));
    }
    return location;
  }

  private int dword(int distance) {
    if (offset < 0 || offset > code.capacity() - distance - 4) {
      throw new BadObjectException("the code is cut off at 0x%x".formatted(offset));
    }
    return code.getInt(offset + distance);
  }
}
