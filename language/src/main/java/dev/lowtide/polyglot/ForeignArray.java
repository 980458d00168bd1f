package dev.lowtide.polyglot;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import dev.lowtide.base.Gpu;
import dev.lowtide.ir.DataLayout;
import dev.lowtide.ir.IrType;
import dev.lowtide.run.device.CallerArray;
import dev.lowtide.run.device.CallerValues;
import dev.lowtide.run.device.Numbers;
import dev.lowtide.run.device.Refusal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An array of numbers that has no bytes of its own, such as a list. Its elements are converted one
 * by one to the type with which the kernel uses them, and integers come back signed.
 */
final class ForeignArray implements CallerArray {
  private final Object array;
  private final InteropLibrary interop;
  private final IrType element;
  private final CallerValues caller;
  private final int width;
  private final int size;
  private final Map<Integer, Object> replaced = new HashMap<>();
  private byte[] original = {};

  ForeignArray(Object array, IrType element, CallerValues caller) {
    this.caller = caller;
    this.array = array;
    this.element = element;
    interop = InteropLibrary.getUncached(array);
    if (!(element instanceof IrType.FloatType
        || (element instanceof IrType.IntType(int bits) && bits <= Long.SIZE))) {
      throw new Refusal("points to " + element + ", so it must be a buffer or a typed array");
    }
    width = (int) new DataLayout(Gpu.SI).allocationSize(element);
    size = CallerArray.checkedSize((long) CallerArray.checkedSize(Foreign.length(array)) * width);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void read(byte[] copy) {
    for (int index = 0; index < size / width; index++) {
      Object value = Foreign.element(array, index);
      Optional<BigInteger> bits = Numbers.bits(value, element, caller);
      if (bits.isEmpty()) {
        throw new Refusal(
            "has "
                + Foreign.describe(value)
                + " at index "
                + index
                + ", which must be "
                + Numbers.describe(element));
      }
      Numbers.write(bits.get(), copy, index * width, width);
    }
    original = copy.clone();
  }

  @Override
  public boolean differsFrom(byte[] copy) {
    return !Arrays.equals(original, copy);
  }

  @Override
  public boolean accepts(byte[] copy) {
    return changes(copy).allMatch(index -> interop.isArrayElementModifiable(array, index));
  }

  /** An array may refuse a value only when it is given it. */
  @Override
  public boolean mayRefuseValues() {
    return true;
  }

  @Override
  public void write(byte[] copy) {
    changes(copy)
        .forEach(
            index -> {
              Object old = Foreign.element(array, index);
              set(index, Numbers.read(copy, index * width, element));
              replaced.put(index, old);
            });
  }

  @Override
  public void undo() {
    replaced.forEach(this::set);
  }

  private void set(int index, Object value) {
    try {
      interop.writeArrayElement(array, index, value);
    } catch (InteropException | AbstractTruffleException e) {
      if (e instanceof AbstractTruffleException thrown && !Foreign.isError(thrown)) {
        throw thrown;
      }
      throw new Refusal("cannot take " + value + " at index " + index);
    }
  }

  private IntStream changes(byte[] copy) {
    return IntStream.range(0, size / width)
        .filter(
            index ->
                !Arrays.equals(
                    original,
                    index * width,
                    (index + 1) * width,
                    copy,
                    index * width,
                    (index + 1) * width));
  }

  @Override
  public boolean isSameAs(CallerArray other) {
    return other instanceof ForeignArray theirs && Foreign.areIdentical(array, theirs.array);
  }
}
