package dev.lowtide.emulator;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes small ELF32 objects with one kernel, named {@code k}. */
@SuppressWarnings("ByteBufferBackingArray") // The buffers come from allocate.
public final class TestObjects {
  private static final byte[] NAMES =
      "\0.text\0.AMDGPU.config\0k\0".getBytes(StandardCharsets.US_ASCII);

  private TestObjects() {}

  /** An R600 object. {@code config} alternates registers and values. */
  public static byte[] r600(long[] words, int... config) {
    ByteBuffer text = little(8 * words.length);
    text.asLongBuffer().put(words);
    return object(0x09, 2, text.array(), config);
  }

  /** An SI object whose kernel has 16 VGPRs, 16 SGPRs and its arguments' address in s[0:1]. */
  public static byte[] si(int... dwords) {
    ByteBuffer text = little(256 + 4 * dwords.length);
    text.putInt(0, 1)
        .putLong(16, 256)
        .putInt(48, 3 | 1 << 6)
        .putInt(52, 2 << 1)
        .putInt(56, 1 << 3)
        .putInt(64, 256);
    text.position(256).asIntBuffer().put(dwords);
    return object(0x20, 10, text.array());
  }

  public static ByteBuffer little(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] object(int chip, int symbolType, byte[] text, int... config) {
    ByteBuffer settings = little(4 * config.length);
    settings.asIntBuffer().put(config);
    byte[] symbols =
        little(32)
            .putInt(16, 22)
            .putInt(24, text.length)
            .put(28, (byte) (0x10 | symbolType))
            .putShort(30, (short) 2)
            .array();
    List<byte[]> contents = List.of(NAMES, text, settings.array(), symbols);
    int[][] nameTypeFlags = {{0, 3, 0}, {1, 1, 6}, {7, 1, 0}, {0, 2, 0}};
    int dataStart = 52 + 5 * 40;
    ByteBuffer file = little(dataStart + contents.stream().mapToInt(bytes -> bytes.length).sum());
    file.putInt(0, 0x464c457f)
        .putInt(4, 0x010101)
        .putShort(16, (short) 1)
        .putShort(18, (short) 224)
        .putInt(32, 52)
        .putInt(36, chip);
    file.putShort(46, (short) 40)
        .putShort(48, (short) 5)
        .putShort(50, (short) 1)
        .position(dataStart);
    for (int i = 0; i < contents.size(); i++) {
      int header = 52 + 40 * (i + 1);
      file.putInt(header, nameTypeFlags[i][0])
          .putInt(header + 4, nameTypeFlags[i][1])
          .putInt(header + 8, nameTypeFlags[i][2]);
      file.putInt(header + 16, file.position())
          .putInt(header + 20, contents.get(i).length)
          .putInt(header + 24, 1)
          .put(contents.get(i));
    }
    return file.array();
  }
}
