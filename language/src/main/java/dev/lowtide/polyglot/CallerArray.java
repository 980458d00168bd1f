package dev.lowtide.polyglot;

import com.oracle.truffle.api.interop.InteropLibrary;
import dev.lowtide.ir.IrType;
import dev.lowtide.launch.ArrayType;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/** Memory of the caller's that a kernel gets as a buffer. Bytes are little-endian. */
sealed interface CallerArray permits JavaMemory, ForeignBuffer, ForeignArray {
  /**
   * The memory that a value is, if it is any.
   *
   * @param element the type with which the kernel reads or writes it
   */
  static Optional<CallerArray> of(Object value, IrType element, LowtideContext context) {
    InteropLibrary interop = InteropLibrary.getUncached(value);
    if (element instanceof IrType.FloatType(int bits)
        && Foreign.typeName(value).filter(name -> holdsOtherFloats(name, bits)).isPresent()) {
      throw new Kernel.Refusal(
          "points to " + element + ", so it cannot be " + Foreign.describe(value));
    }
    Optional<MemorySegment> segment = JavaMemory.segmentOf(context.asJava(value));
    if (segment.isPresent()) {
      if (!interop.hasBufferElements(value) && !interop.hasArrayElements(value)) {
        throw new Kernel.Refusal(Foreign.HIDDEN);
      }
      return Optional.of(new JavaMemory(segment.get()));
    }
    return ForeignBuffer.of(value)
        .or(
            () ->
                interop.hasArrayElements(value)
                    ? Optional.of(new ForeignArray(value, element))
                    : Optional.empty());
  }

  /** Integers may stand for any bits, but floats of another width are a slip. */
  private static boolean holdsOtherFloats(String arrayType, int bits) {
    return switch (arrayType) {
      case "Float16Array" -> bits != 16;
      case "float[]", "Float32Array" -> bits != 32;
      case "double[]", "Float64Array" -> bits != 64;
      default -> false;
    };
  }

  /** A size in bytes, if a buffer can have it. */
  static int checkedSize(long bytes) {
    if (bytes > ArrayType.MAX_BYTES) {
      throw new Kernel.Refusal(
          "is larger than the limit of " + (ArrayType.MAX_BYTES >> 20) + " MiB");
    }
    return (int) bytes;
  }

  /** In bytes. */
  int size();

  /** Fills {@code copy}. The methods below compare with what this found. */
  void read(byte[] copy);

  boolean differsFrom(byte[] copy);

  /** Whether the parts that differ can be written. */
  boolean accepts(byte[] copy);

  void write(byte[] copy);

  /** Takes back a write, for a kind of memory whose writes can fail. */
  default void undo() {}

  boolean isSameAs(CallerArray other);

  /** Whether the two are known to have bytes in common. */
  default boolean overlaps(CallerArray other) {
    return false;
  }
}
