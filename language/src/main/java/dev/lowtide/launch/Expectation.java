package dev.lowtide.launch;

import dev.lowtide.base.ShaderPort;
import java.util.Arrays;
import java.util.Optional;

/** What a buffer must hold after a launch. */
public final class Expectation {
  private final int index;
  private final ArgumentSpec buffer;
  private final Tolerance tolerance;

  Expectation(int index, ArgumentSpec buffer, Tolerance tolerance) {
    this.index = index;
    this.buffer = buffer;
    this.tolerance = tolerance;
  }

  /** Which argument the buffer is, or the key of its port. */
  public int index() {
    return index;
  }

  public ArgumentSpec buffer() {
    return buffer;
  }

  /** Describes the first component that is wrong, if any is. */
  public Optional<String> firstDifference(byte[] actual, boolean lenient) {
    int header = buffer.contents().headerBytes();
    return firstDifference(
        buffer.type().without(header),
        after(header, buffer.toBytes()),
        after(header, actual),
        lenient);
  }

  private static byte[] after(int header, byte[] bytes) {
    return header == 0 ? bytes : Arrays.copyOfRange(bytes, header, bytes.length);
  }

  private Optional<String> firstDifference(
      ArrayType type, byte[] expected, byte[] actual, boolean lenient) {
    int first = 0;
    int wrong = 0;
    for (int i = type.components() - 1; i >= 0; i--) {
      if (!tolerance.accepts(
          type.scalar(), type.read(expected, i), type.read(actual, i), lenient)) {
        first = i;
        wrong++;
      }
    }
    if (wrong == 0) {
      return Optional.empty();
    }
    return Optional.of(
        "%s%s: expected %s%s, got %s; %d of %d values differ"
            .formatted(
                ShaderPort.describe(index),
                type.subscriptAt(type.offsetOf(first)),
                type.scalar().describe(type.read(expected, first)),
                tolerance.amount().signum() == 0 ? "" : " within " + tolerance,
                type.scalar().describe(type.read(actual, first)),
                wrong,
                type.components()));
  }
}
