package dev.lowtide.api;

import dev.lowtide.base.Digests;
import dev.lowtide.base.InputException;
import dev.lowtide.launch.ArrayType;
import dev.lowtide.launch.BufferFiles;
import java.nio.file.Path;
import java.util.Objects;

/** A buffer in global memory, or an output of a shader, as a launch left it. */
public final class Buffer {
  private final int index;
  private final String name;
  private final ArrayType type;
  private final byte[] bytes;

  Buffer(int index, String name, ArrayType type, byte[] bytes) {
    this.name = name;
    this.index = index;
    this.type = type;
    this.bytes = bytes;
  }

  /** Returns which argument this is, from 0. The outputs of a shader come after its parameters. */
  public int index() {
    return index;
  }

  /** Returns what a launch calls it: its index, or the name of an output, such as {@code mrt0}. */
  public String name() {
    return name;
  }

  /** Returns the type that the launch gave it, such as {@code float4[16]}. */
  public String type() {
    return type.toString();
  }

  /** Returns a copy of the little-endian bytes. */
  public byte[] bytes() {
    return bytes.clone();
  }

  /** Returns the hash of {@link #bytes}, in hexadecimal. */
  public String sha256() {
    return Digests.sha256(bytes);
  }

  /** Returns how many numbers the buffer holds, counting each lane of a vector. */
  public int count() {
    return type.components();
  }

  /** Returns one of those numbers as a launch file would give it. */
  public String format(int position) {
    return type.scalar().format(type.read(bytes, Objects.checkIndex(position, count())));
  }

  /**
   * Writes the buffer whole or not at all: for NumPy if the name ends in {@code .npy}, else raw.
   *
   * @throws BadInputException if the file cannot be written
   */
  public void save(Path file) {
    try {
      BufferFiles.write(file, type, bytes);
    } catch (InputException e) {
      throw new BadInputException(e);
    }
  }
}
