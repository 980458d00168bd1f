package dev.lowtide.check;

import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.ValueType;
import dev.lowtide.launch.ScalarType;
import java.math.BigInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a node computed, for people to read. */
public final class ValueText {
  private ValueText() {}

  /** Each lane as a number, and as its bits. */
  public static String of(BigInteger bits, ValueType type) {
    if (type.isVector()) {
      return Stream.of((Object[]) Scalars.unpack(bits, type))
          .map(lane -> of(Scalars.unsigned(lane), type.element()))
          .collect(Collectors.joining(", ", "<", ">"));
    }
    if (type.isFloat()) {
      return (type.bits() == 16
              ? ScalarType.HALF
              : type.bits() == 32 ? ScalarType.FLOAT : ScalarType.DOUBLE)
          .describe(bits.longValue());
    }
    return type.bits() == 1
        ? bits.toString()
        : Scalars.signed(bits, type.bits()) + " (0x" + bits.toString(16) + ")";
  }
}
