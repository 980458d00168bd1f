package dev.lowtide.emulator;

import java.util.List;

/**
 * What a shader's launch has in place of a block of arguments. A kernel may have constant buffers
 * and exports too. Work-items are numbered through each work-group, and then through the groups.
 */
@SuppressWarnings("ArrayRecordComponent") // Shaders work on the caller's memory, in place.
public sealed interface Attachment extends KernelArgument {
  /** What a register has above the bits of a narrow value. */
  enum Fill {
    JUNK,
    ZEROS,
    SIGN,
    /** The value is a half, and the register a float. */
    FLOAT,
    /** Nothing: the value is a bfloat at the top, and zeros are below it. */
    BELOW
  }

  /** One register's share of a value: so many bits, which start {@code offset} bytes into it. */
  record Field(int offset, int bits, Fill fill, boolean isScalar) {}

  /** The next parameter. Its values lie {@code stride} bytes apart; with 0, all share one. */
  record Input(byte[] bytes, int stride, List<Field> fields) implements Attachment {}

  /** The next parameter, which is the address of a buffer or of local memory, or null. */
  record Pointer(KernelArgument target, List<Field> fields) implements Attachment {}

  /** One of R600's sixteen. A kernel's parameters take the place of the start of buffer 0. */
  record ConstantBuffer(int number, byte[] bytes) implements Attachment {}

  /** Takes what goes to a target such as {@code mrt0}, with an equal share for each work-item. */
  record Export(String target, byte[] bytes) implements Attachment {}

  /** Takes what an SI shader leaves in its first registers, likewise. */
  record Result(byte[] bytes, List<Field> fields) implements Attachment {}

  /**
   * Says that this is a shader's launch, with the mode that SI's graphics stages get from the
   * driver.
   */
  record FloatMode(boolean flushSingle, boolean flushDouble) implements Attachment {}
}
