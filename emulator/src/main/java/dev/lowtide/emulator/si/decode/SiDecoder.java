package dev.lowtide.emulator.si.decode;

import dev.lowtide.emulator.si.decode.Instruction.Field;
import dev.lowtide.emulator.si.isa.BufferOpcode;
import dev.lowtide.emulator.si.isa.ControlOpcode;
import dev.lowtide.emulator.si.isa.ExportOpcode;
import dev.lowtide.emulator.si.isa.LocalOpcode;
import dev.lowtide.emulator.si.isa.Opcode;
import dev.lowtide.emulator.si.isa.ScalarFormat;
import dev.lowtide.emulator.si.isa.ScalarMemoryOpcode;
import dev.lowtide.emulator.si.isa.ScalarOpcode;
import dev.lowtide.emulator.si.isa.ScalarOperation;
import dev.lowtide.emulator.si.isa.Type;
import java.util.Arrays;
import java.util.List;

/** Decodes one instruction. */
public final class SiDecoder {
  private static final Opcode[] SCALAR = new Opcode[ScalarFormat.values().length << 8];

  static {
    for (ScalarOpcode opcode : ScalarOpcode.values()) {
      SCALAR[scalarIndex(opcode.format, opcode.code)] = opcode;
    }
    for (ControlOpcode opcode : ControlOpcode.values()) {
      SCALAR[scalarIndex(opcode.format, opcode.code)] = opcode;
    }
  }

  private final Encoding encoding;

  private SiDecoder(byte[] code, int offset) {
    encoding = new Encoding(code, offset);
  }

  /**
   * Throws {@link BadObjectException} if the bytes are no instruction, or one that is not modelled.
   */
  public static Instruction decode(byte[] code, int offset) {
    return new SiDecoder(code, offset).decode();
  }

  /** How many bytes the instruction that starts with a dword takes, as far as its format tells. */
  public static int size(int dword) {
    boolean hasLiteral =
        dword >= 0
            ? (dword & 0x1ff) == Location.LITERAL
            : dword >>> 23 == 0x17d && (dword & 0xff) == Location.LITERAL;
    boolean isLong = dword >>> 26 >= 0b110100 && (dword >>> 26) % 2 == 0;
    return hasLiteral || isLong ? 8 : 4;
  }

  @SuppressWarnings("EnumOrdinal") // It only keeps the formats apart.
  private static int scalarIndex(ScalarFormat format, int code) {
    return format.ordinal() << 8 | code;
  }

  private Instruction decode() {
    if (encoding.bits(31, 1) == 0) {
      return VectorDecoder.decodeShort(encoding);
    }
    if (encoding.bits(30, 2) == 0b10) {
      return switch (encoding.bits(23, 9)) {
        case 0x17d -> scalar(ScalarFormat.SOP1, encoding.bits(8, 8));
        case 0x17e -> scalar(ScalarFormat.SOPC, encoding.bits(16, 7));
        case 0x17f -> scalar(ScalarFormat.SOPP, encoding.bits(16, 7));
        default ->
            encoding.bits(28, 4) == 0b1011
                ? scalar(ScalarFormat.SOPK, encoding.bits(23, 5))
                : scalar(ScalarFormat.SOP2, encoding.bits(23, 7));
      };
    }
    return switch (encoding.bits(26, 6)) {
      case 0b110000, 0b110001 -> scalarMemory();
      case 0b110100 -> VectorDecoder.decodeLong(encoding);
      case 0b110110 -> local();
      case 0b111000 ->
          buffer(BufferOpcode.untyped(encoding.bits(18, 7)).orElseThrow(encoding::unknown));
      case 0b111010 -> buffer(BufferOpcode.typed(encoding.bits(16, 3)));
      case 0b110010 -> throw encoding.unsupported(Unmodelled.interpolation(encoding.bits(16, 2)));
      case 0b111100 -> throw encoding.unsupported(Unmodelled.image(encoding.bits(18, 7)));
      case 0b111110 -> export();
      default -> throw encoding.unknown();
    };
  }

  private Instruction scalar(ScalarFormat format, int code) {
    return switch (SCALAR[scalarIndex(format, code)]) {
      case ScalarOpcode opcode -> arithmetic(opcode);
      case ControlOpcode opcode -> control(opcode);
      case null, default -> throw encoding.unknown();
    };
  }

  private Instruction arithmetic(ScalarOpcode opcode) {
    ScalarOperation operation = opcode.operation;
    List<Type> types = operation.sources();
    Type result = operation.result();
    if (result != null) {
      encoding.result(destination(result));
    }
    switch (operation.form()) {
      case UPDATES, UPDATES_IF_SCC -> encoding.source(destination(types.getFirst()).implicit());
      default -> {}
    }
    if (opcode.format == ScalarFormat.SOPK) {
      if (result == null) {
        encoding.source(destination(Type.B32));
      }
      return encoding.finishWithConstant(opcode);
    }
    if (operation.form() == ScalarOperation.Form.SAVES_EXEC) {
      encoding.source(first(Type.B64)).source(Location.of(Location.EXEC, Type.B64).implicit());
    } else if (opcode.format == ScalarFormat.SOP1) {
      encoding.source(first(types.getLast()));
    } else {
      encoding.source(first(types.getFirst())).source(second(types.getLast()));
    }
    return encoding.finish(opcode);
  }

  private Instruction control(ControlOpcode opcode) {
    switch (opcode.shape) {
      case NONE, NUMBER, LABEL -> {}
      case PAIR_AND_LABEL -> encoding.source(destination(Type.B64));
      case WRITES_PAIR -> encoding.result(destination(Type.B64));
      case READS_ONE -> encoding.source(first(Type.B32));
      case READS_PAIR -> encoding.source(first(Type.B64));
      case READS_TWO -> encoding.source(first(Type.B32)).source(second(Type.B32));
      case READS_TWO_PAIRS -> encoding.source(first(Type.B64)).source(second(Type.B64));
      case MOVES_ONE -> encoding.result(destination(Type.B32)).source(first(Type.B32));
      case MOVES_PAIR -> encoding.result(destination(Type.B64)).source(first(Type.B64));
      case GETS_FIELD -> encoding.result(destination(Type.B32));
      case SETS_FIELD -> encoding.source(destination(Type.B32));
      case SETS_FIELD_TO_LITERAL -> encoding.source(Location.of(Location.LITERAL, Type.B32));
    }
    if (opcode == ControlOpcode.S_CBRANCH_VCCZ || opcode == ControlOpcode.S_CBRANCH_VCCNZ) {
      encoding.source(Location.of(Location.VCC, Type.B64).implicit());
    }
    return encoding.finish(opcode);
  }

  private Location destination(Type type) {
    return Location.of(encoding.bits(16, 7), type);
  }

  private Location first(Type type) {
    return Location.of(encoding.bits(0, 8), type);
  }

  private Location second(Type type) {
    return Location.of(encoding.bits(8, 8), type);
  }

  private Instruction scalarMemory() {
    ScalarMemoryOpcode opcode =
        Arrays.stream(ScalarMemoryOpcode.values())
            .filter(entry -> entry.code == encoding.bits(22, 5))
            .findFirst()
            .orElseThrow(encoding::unknown);
    if (opcode.dwords > 0) {
      encoding.result(Location.registers(encoding.bits(15, 7), opcode.dwords));
    }
    if (opcode.baseDwords > 0) {
      encoding.source(Location.registers(2 * encoding.bits(9, 6), opcode.baseDwords));
      if (encoding.bits(8, 1) == 0) {
        Location offset = first(Type.B32);
        if (!offset.isScalarRegister()) {
          throw encoding.unknown();
        }
        encoding.source(offset);
      }
    }
    return encoding.finish(opcode);
  }

  /**
   * The sources are the data, unless it is only loaded; the address, if any; the descriptor; and
   * the scalar offset.
   */
  private Instruction buffer(BufferOpcode opcode) {
    encoding.extend();
    if (opcode.action() == BufferOpcode.Action.FLUSH_CACHE) {
      return encoding.finish(opcode);
    }
    Instruction flags = encoding.finish(opcode);
    int addressDwords =
        2 * flags.get(Field.ADDR64) + flags.get(Field.OFFEN) + flags.get(Field.IDXEN);
    if (addressDwords > 2
        || (flags.loadsToLds() && !(opcode.loads() && opcode.dataDwords() == 1))) {
      throw encoding.unknown();
    }
    if (flags.has(Field.TFE) && (!opcode.loads() || flags.loadsToLds())) {
      throw encoding.unsupported(opcode.mnemonic() + " with tfe");
    }
    Location data = vector(40, opcode.dataDwords() + flags.get(Field.TFE));
    if (!opcode.loads()) {
      encoding.source(data);
      if (opcode.update() != null && flags.has(Field.GLC)) {
        encoding.result(vector(40, opcode.size() / 4).implicit());
      }
    } else if (!flags.loadsToLds()) {
      encoding.result(data);
    }
    if (addressDwords > 0) {
      encoding.source(vector(32, addressDwords));
    }
    encoding
        .source(Location.registers(4 * encoding.bits(48, 5), 4))
        .source(Location.of(encoding.bits(56, 8), Type.B32));
    return encoding.finish(opcode);
  }

  /** The sources are the address and the data. */
  private Instruction local() {
    encoding.extend();
    int code = encoding.bits(18, 8);
    LocalOpcode opcode =
        LocalOpcode.of(code)
            .orElseThrow(
                () ->
                    Unmodelled.globalDataShare(code)
                        .map(encoding::unsupported)
                        .orElseGet(encoding::unknown));
    if (encoding.bits(17, 1) != 0) {
      throw encoding.unsupported(opcode.mnemonic() + " on the GDS");
    }
    if (opcode.hasResult()) {
      encoding.result(vector(56, opcode.dwords() * opcode.addresses()));
    }
    if (opcode.action() != LocalOpcode.Action.APPEND
        && opcode.action() != LocalOpcode.Action.CONSUME) {
      encoding.source(vector(32, 1));
    }
    for (int i = 0; i < opcode.dataOperands(); i++) {
      encoding.source(vector(40 + 8 * i, opcode.dwords()));
    }
    return encoding.finish(opcode);
  }

  /** The sources are the dwords that are sent. */
  private Instruction export() {
    encoding.extend();
    Instruction flags = encoding.finish(ExportOpcode.EXP);
    for (int dword = 0; dword < 4; dword++) {
      if (flags.exports(dword)) {
        encoding.source(vector(32 + 8 * dword, 1));
      }
    }
    return encoding.finish(ExportOpcode.EXP);
  }

  private Location vector(int start, int dwords) {
    return Location.registers(Location.V0 + encoding.bits(start, 8), dwords);
  }
}
