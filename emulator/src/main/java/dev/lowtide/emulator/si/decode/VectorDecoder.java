package dev.lowtide.emulator.si.decode;

import dev.lowtide.emulator.si.isa.CompareOpcode;
import dev.lowtide.emulator.si.isa.DoubleOpcode;
import dev.lowtide.emulator.si.isa.FloatOpcode;
import dev.lowtide.emulator.si.isa.IntegerOpcode;
import dev.lowtide.emulator.si.isa.Type;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import dev.lowtide.emulator.si.isa.VectorOperation;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decodes the 32-bit and the 64-bit encodings of vector ALU instructions to the same operands. */
final class VectorDecoder {
  private static final Location VCC = Location.of(Location.VCC, Type.B64);

  private VectorDecoder() {}

  static Instruction decodeShort(Encoding encoding) {
    int code =
        switch (encoding.bits(25, 6)) {
          case 0x3f -> VectorOpcode.VOP1 + encoding.bits(9, 8);
          case 0x3e -> encoding.bits(17, 8);
          default -> VectorOpcode.VOP2 + encoding.bits(25, 6);
        };
    VectorOpcode opcode = find(code).orElseThrow(encoding::unknown);
    VectorOperation operation = opcode.operation();
    Form form = operation.form();
    List<Integer> codes = new ArrayList<>(List.of(encoding.bits(0, 9)));
    codes.add(
        encoding.bits(9, 8)
            + (form == Form.READS_LANE || form == Form.WRITES_LANE ? 0 : Location.V0));
    codes.add(form == Form.TIMES_LITERAL ? 1 : 2, Location.LITERAL);
    results(encoding, operation, operation.compares() ? Location.VCC : encoding.bits(17, 8), VCC);
    for (int i = 0; i < operation.sources().size(); i++) {
      encoding.source(Location.of(codes.get(i), operation.sources().get(i)));
    }
    return finish(encoding, opcode, encoding.bits(17, 8), VCC);
  }

  static Instruction decodeLong(Encoding encoding) {
    encoding.extend();
    VectorOpcode opcode = find(encoding.bits(17, 9)).orElseThrow(encoding::unknown);
    VectorOperation operation = opcode.operation();
    switch (operation.form()) {
      case TIMES_LITERAL, PLUS_LITERAL, READS_LANE, READS_FIRST_LANE, WRITES_LANE ->
          throw encoding.unknown();
      default -> {}
    }
    results(encoding, operation, encoding.bits(0, 8), Location.of(encoding.bits(8, 7), Type.B64));
    for (int i = 0; i < operation.sources().size(); i++) {
      Type type = operation.sources().get(i);
      boolean isAbsolute = operation.flag() == null && encoding.bits(8 + i, 1) != 0;
      encoding.source(
          new Location(
              encoding.bits(32 + 9 * i, 9),
              type.dwords(),
              type,
              encoding.bits(61 + i, 1) != 0,
              isAbsolute,
              false));
    }
    return finish(
        encoding, opcode, encoding.bits(0, 8), Location.of(encoding.bits(50, 9), Type.B64));
  }

  private static void results(
      Encoding encoding, VectorOperation operation, int destination, Location flag) {
    switch (operation.form()) {
      case NOTHING -> {}
      case COMPARES, COMPARES_TO_EXEC -> encoding.result(Location.of(destination, Type.B64));
      case READS_LANE, READS_FIRST_LANE -> encoding.result(Location.of(destination, Type.B32));
      default -> encoding.result(Location.of(Location.V0 + destination, operation.result()));
    }
    if (operation.flag() != null) {
      encoding.result(flag);
    }
  }

  /** Adds the operand that the form supplies. */
  private static Instruction finish(
      Encoding encoding, VectorOpcode opcode, int destination, Location mask) {
    switch (opcode.operation().form()) {
      case ACCUMULATES ->
          encoding.source(Location.of(Location.V0 + destination, Type.B32).implicit());
      case READS_MASK -> encoding.source(mask);
      case READS_VCC -> encoding.source(VCC.implicit());
      case RELATIVE_SOURCE, RELATIVE_DESTINATION, RELATIVE_BOTH ->
          encoding.source(Location.of(Location.M0, Type.B32).implicit());
      default -> {}
    }
    return encoding.finish(opcode);
  }

  /**
   * Each table is loaded only if those before it lack the number, which spares integer kernels the
   * others.
   */
  private static Optional<VectorOpcode> find(int code) {
    if (code < VectorOpcode.VOP2) {
      return CompareOpcode.of(code);
    }
    return find(IntegerOpcode.values(), code)
        .or(() -> find(FloatOpcode.values(), code))
        .or(() -> find(DoubleOpcode.values(), code));
  }

  private static Optional<VectorOpcode> find(VectorOpcode[] table, int code) {
    for (VectorOpcode opcode : table) {
      if (opcode.code() == code) {
        return Optional.of(opcode);
      }
    }
    return Optional.empty();
  }
}
