package dev.lowtide.check.prove.model;

import static java.util.Objects.requireNonNull;

import dev.lowtide.term.Bits;
import dev.lowtide.term.Simplifier;
import dev.lowtide.term.Table;
import java.math.BigInteger;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** A buffer, a variable or a block of the launch, with what it holds when the kernel starts. */
public final class Area {
  /** The width of a dword's number. No region has 2 GiB. */
  public static final int INDEX_BITS = 30;

  /** How many known dwords a variable index may choose among. */
  private static final int MOST_CHOICES = 2048;

  private final String name;
  private final Bits base;
  private final Bits size;
  private final int alignment;
  private final boolean isWritable;
  private final NavigableMap<Integer, Bits> known = new TreeMap<>();
  private final Table unknown = new Table(Integer.SIZE);

  /**
   * @param size in bytes, as wide as the address
   */
  public Area(String name, Bits base, Bits size, int alignment, boolean isWritable) {
    this.name = name;
    this.base = base;
    this.size = size;
    this.alignment = alignment;
    this.isWritable = isWritable;
  }

  public Bits base() {
    return base;
  }

  public Bits size() {
    return size;
  }

  public int alignment() {
    return alignment;
  }

  public boolean isWritable() {
    return isWritable;
  }

  /** Whether so many bytes at an offset all lie inside. */
  public Bits holds(Bits offset, int bytes) {
    return offset
        .isLessThan(false, size)
        .and(offset.add(offset.constant(bytes - 1)).isLessThan(false, size));
  }

  /** Sets whole bytes, before any is read. All others may be anything. */
  public void put(int offset, Bits value) {
    for (int done = 0; done < value.width(); ) {
      int index = (offset + done / Byte.SIZE) / Integer.BYTES;
      int low = (Byte.SIZE * offset + done) % Integer.SIZE;
      int count = Math.min(Integer.SIZE - low, value.width() - done);
      int rest = Integer.SIZE - low - count;
      Bits old = known.getOrDefault(index, unknown.at(Bits.of(INDEX_BITS, index)));
      Bits part = value.field(done, count);
      part = low == 0 ? part : part.above(old.field(0, low));
      known.put(index, rest == 0 ? part : old.field(low + count, rest).above(part));
      done += count;
    }
  }

  public void put(int offset, byte[] bytes) {
    for (int index = 0; index < bytes.length; index++) {
      put(offset + index, Bits.of(Byte.SIZE, bytes[index]));
    }
  }

  /** The dword with some number, at the start. */
  public Bits first(Bits index, Simplifier simplifier) {
    Optional<BigInteger> fixed = simplifier.constant(index);
    Bits dword = unknown.at(index);
    if (fixed.isPresent()) {
      return known.getOrDefault(fixed.get().intValue(), dword);
    }
    Simplifier.Range range = simplifier.range(index);
    NavigableMap<Integer, Bits> choices =
        known.subMap(range.least().intValue(), true, range.most().intValue(), true);
    if (choices.size() > MOST_CHOICES) {
      throw NotProvable.noTerm("a variable index into " + choices.size() + " dwords of " + name);
    }
    if (choices.size() > range.most().intValue() - range.least().intValue()) {
      dword = requireNonNull(choices.firstEntry()).getValue();
    }
    for (Map.Entry<Integer, Bits> entry : choices.entrySet()) {
      dword = simplifier.of(index.is(entry.getKey()).choose(entry.getValue(), dword));
    }
    return dword;
  }

  /** Whether a variable of a formula is one of the dwords that may be anything. */
  public boolean hasDword(Bits variable) {
    return unknown.hasEntry(variable);
  }

  @Override
  public String toString() {
    return name;
  }
}
