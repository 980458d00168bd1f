package dev.lowtide.tests.emulator;

import dev.lowtide.emulator.BadObjectException;
import dev.lowtide.emulator.si.decode.Instruction;
import dev.lowtide.emulator.si.decode.SiDecoder;
import dev.lowtide.emulator.si.disasm.InstructionText;
import dev.lowtide.emulator.si.isa.VectorOpcode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An instance of every instruction that the decoder knows, found by trying every opcode number of
 * every encoding.
 */
final class SiSamples {
  private static final long V2_V4_V6 = (258L | 260L << 9 | 262L << 18) << 32;

  private SiSamples() {}

  /**
   * Scalar operands are s[12:15] and the result s[20:21]; vector operands are v[2:7] and the result
   * v[8:11].
   */
  static List<Instruction> everyOpcode() {
    Map<String, Instruction> samples = new LinkedHashMap<>();
    add(samples, 0x80140e0cL, 23, 96);
    add(samples, 0xb0140801L, 23, 29);
    add(samples, 0xbe94000cL, 8, 256);
    add(samples, 0xbf000e0cL, 16, 128);
    add(samples, 0xbf800000L, 16, 128);
    add(samples, 0xc0060900L, 22, 32);
    add(samples, 0x00100902L | 0x42280000L << 32, 25, 62);
    add(samples, 0x00100880L | 0x42280000L << 32, 25, 3);
    add(samples, 0x7e100102L, 9, 256);
    add(samples, 0x7c000902L, 17, 256);
    add(samples, 0xd0000008L | V2_V4_V6, 17, 512);
    add(samples, 0xd0000008L | (258L | 260L << 9 | 12L << 18) << 32, 17, 512);
    add(samples, 0xd8000000L | 0x08060401L << 32, 18, 256);
    add(samples, 0xe0000000L | 0x80020800L << 32, 18, 128);
    add(samples, 0xea700000L | 0x80020800L << 32, 16, 8);
    return List.copyOf(samples.values());
  }

  static String text(Instruction instruction) {
    return instruction.isBranch()
        ? InstructionText.of(instruction).replaceFirst("0x\\w+$", "0")
        : InstructionText.of(instruction);
  }

  private static void add(Map<String, Instruction> samples, long bits, int opcodeStart, int count) {
    for (long code = 0; code < count; code++) {
      decode(bits | code << opcodeStart)
          .filter(SiSamples::isWellFormed)
          .ifPresent(sample -> samples.putIfAbsent(text(sample).split(" ", 2)[0], sample));
    }
  }

  private static Optional<Instruction> decode(long bits) {
    try {
      return Optional.of(
          SiDecoder.decode(
              ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(bits).array(), 0));
    } catch (BadObjectException e) {
      return Optional.empty();
    }
  }

  /** A lane mask, and the value of a writelane, must be scalar. */
  private static boolean isWellFormed(Instruction instruction) {
    return !(instruction.opcode() instanceof VectorOpcode opcode)
        || switch (opcode.operation().form()) {
          case READS_MASK -> !instruction.sources().getLast().isVectorRegister();
          case WRITES_LANE -> !instruction.sources().getFirst().isVectorRegister();
          default -> true;
        };
  }
}
