package dev.lowtide.api;

import dev.lowtide.ir.IrType;
import dev.lowtide.run.device.CallerArray;
import dev.lowtide.run.device.CallerValues;
import dev.lowtide.run.device.DeviceMemory;
import dev.lowtide.run.device.JavaMemory;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Java's own values, as arguments. */
final class JavaValues implements CallerValues {
  static final JavaValues INSTANCE = new JavaValues();

  private enum Absent {
    NULL
  }

  private JavaValues() {}

  /** With a value that stands for each null. */
  static List<Object> listOf(@Nullable Object[] values) {
    Object[] present = new Object[values.length];
    Arrays.setAll(present, index -> orAbsent(values[index]));
    return Arrays.asList(present);
  }

  private static Object orAbsent(@Nullable Object value) {
    return value == null ? Absent.NULL : value;
  }

  @Override
  public boolean isNull(Object value) {
    return value instanceof Absent;
  }

  @Override
  public Optional<BigInteger> integer(Object value) {
    return Optional.ofNullable(
        switch (value) {
          case Boolean truth -> truth ? BigInteger.ONE : BigInteger.ZERO;
          case Character unit -> BigInteger.valueOf(unit);
          case Byte _, Short _, Integer _, Long _ ->
              BigInteger.valueOf(((Number) value).longValue());
          case BigInteger number -> number;
          default -> null;
        });
  }

  @Override
  public Optional<Number> real(Object value) {
    return value instanceof Number number ? Optional.of(number) : Optional.empty();
  }

  @Override
  public Optional<List<Object>> lanes(Object value, int count) {
    if (value instanceof List<?> list) {
      return lanes(list.toArray(), count);
    }
    return value.getClass().isArray() && Array.getLength(value) == count
        ? Optional.of(
            IntStream.range(0, count).mapToObj(lane -> orAbsent(Array.get(value, lane))).toList())
        : Optional.empty();
  }

  @Override
  public int floatBits(Object value) {
    return JavaMemory.floatBits(value);
  }

  @Override
  public Optional<CallerArray> array(Object value, IrType element) {
    return JavaMemory.of(value);
  }

  @Override
  public Optional<DeviceMemory> onDevice(Object value) {
    return value instanceof DeviceBuffer buffer ? Optional.of(buffer.memory) : Optional.empty();
  }

  @Override
  public Object asJava(Object value) {
    return value;
  }

  @Override
  public String describe(Object value) {
    String type = value.getClass().getSimpleName();
    return switch (value) {
      case Absent _ -> "null";
      case Number _, Boolean _ -> value.toString();
      case Object array when array.getClass().isArray() ->
          "an array of " + Array.getLength(array) + " (" + type + ")";
      default -> "a value of type " + type;
    };
  }
}
