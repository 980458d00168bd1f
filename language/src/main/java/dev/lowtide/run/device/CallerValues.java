package dev.lowtide.run.device;

import dev.lowtide.ir.IrType;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the values of one kind of caller are: Java's own, or those of any Truffle language. */
public interface CallerValues {
  boolean isNull(Object value);

  /** A whole number, or a boolean as 0 or 1. */
  Optional<BigInteger> integer(Object value);

  /** Any number. A float stays one, since widening it would quiet a signalling NaN. */
  Optional<Number> real(Object value);

  /** The elements of an array that has exactly so many. */
  Optional<List<Object>> lanes(Object value, int count);

  /** The width of the floats that an array is declared to hold, or 0. */
  int floatBits(Object value);

  /**
   * The caller's memory that a value is, if it is any.
   *
   * @param element the type with which the kernel reads or writes it
   */
  Optional<CallerArray> array(Object value, IrType element);

  Optional<DeviceMemory> onDevice(Object value);

  /** The Java object that a value is, if it is one. */
  @Nullable Object asJava(Object value);

  /** A few words for a message. */
  String describe(Object value);
}
