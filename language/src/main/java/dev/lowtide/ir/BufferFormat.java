package dev.lowtide.ir;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How an element of a buffer is packed, and how its components become registers.
 *
 * @param data the number of a data format, which gives the widths of the components
 */
public record BufferFormat(int data, Numbers numbers) {
  /** The number formats, in the order of their codes. All but two give floats. */
  public enum Numbers {
    /** From 0 to 1. */
    UNORM,
    /** From -1 to 1. The two least integers both mean -1. */
    SNORM,
    USCALED,
    SSCALED,
    UINT,
    SINT,
    /** From -1 to 1, in equal steps that miss 0. */
    SNORM_OGL,
    FLOAT
  }

  public static final int DATA_FORMATS = 16;

  /** The data format of a descriptor that stands for no buffer: every access is out of range. */
  public static final int UNBOUND = 0;

  /** From the lowest bit on. The last data format is reserved. */
  private static final List<List<Integer>> WIDTHS =
      List.of(
          List.of(),
          List.of(8),
          List.of(16),
          List.of(8, 8),
          List.of(32),
          List.of(16, 16),
          List.of(11, 11, 10),
          List.of(10, 11, 11),
          List.of(2, 10, 10, 10),
          List.of(10, 10, 10, 2),
          List.of(8, 8, 8, 8),
          List.of(32, 32),
          List.of(16, 16, 16, 16),
          List.of(32, 32, 32),
          List.of(32, 32, 32, 32),
          List.of());

  private static final Set<Numbers> WRITABLE =
      Set.of(Numbers.UNORM, Numbers.SNORM, Numbers.UINT, Numbers.SINT, Numbers.FLOAT);

  public static BufferFormat of(int data, int numbers) {
    return new BufferFormat(data, List.of(Numbers.values()).get(numbers));
  }

  /** The data format with so many components of 32 bits. */
  public static int ofDwords(int count) {
    return WIDTHS.indexOf(Collections.nCopies(count, Integer.SIZE));
  }

  public int numbersCode() {
    return List.of(Numbers.values()).indexOf(numbers);
  }

  public int components() {
    return WIDTHS.get(data).size();
  }

  /** 0 for a component that it lacks. */
  public int width(int component) {
    return component < components() ? WIDTHS.get(data).get(component) : 0;
  }

  /** The first bit of a component. */
  public int start(int component) {
    return IntStream.range(0, component).map(this::width).sum();
  }

  public int bytes() {
    return start(components()) / Byte.SIZE;
  }

  public boolean givesIntegers() {
    return numbers == Numbers.UINT || numbers == Numbers.SINT;
  }

  /** Whether the hardware has it for a load, or for a store. */
  public boolean exists(boolean writes) {
    return components() > 0
        && (!writes || WRITABLE.contains(numbers))
        && (numbers == Numbers.FLOAT
            ? width(0) >= Short.SIZE || hasSmallFloats()
            : width(0) < Integer.SIZE || givesIntegers());
  }

  /** How a store rounds to small floats is not modelled. */
  public boolean isSupported(boolean writes) {
    return exists(writes) && !(writes && hasSmallFloats());
  }

  /** Floats of 10 and 11 bits are halves without the sign and the last digits. */
  public boolean hasSmallFloats() {
    return numbers == Numbers.FLOAT && components() == 3 && width(0) < Short.SIZE;
  }
}
