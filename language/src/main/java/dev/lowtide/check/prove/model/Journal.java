package dev.lowtide.check.prove.model;

import dev.lowtide.term.Bits;
import dev.lowtide.term.Simplifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/**
 * The regions as one work-item changes them: a list of writes to dwords, each under a condition. An
 * access is taken to be inside its region and aligned, which its maker must assume or prove.
 */
public final class Journal {
  private static final int DWORD = Integer.BYTES;

  /** For each byte of a dword, whether it is written and with what. */
  private record Write(Bits index, List<Bits> happens, Bits value) {}

  private final Simplifier simplifier;
  private final BiFunction<Area, Bits, Bits> first;
  private final Map<Area, List<Write>> writes = new HashMap<>();

  /**
   * @param first gives a region's dword with some number, before any write
   */
  public Journal(Simplifier simplifier, BiFunction<Area, Bits, Bits> first) {
    this.simplifier = simplifier;
    this.first = first;
  }

  /** One in which each byte starts as zero. */
  public static Journal ofZeros(Simplifier simplifier) {
    return new Journal(simplifier, (_, _) -> Bits.of(Integer.SIZE, 0));
  }

  /** The bytes that an access reads, if it happens. */
  public Bits load(AreaAccess access) {
    List<Bits> parts = new ArrayList<>();
    forEachPiece(
        access,
        (_, piece) -> {
          Bits dword = dword(access.region(), piece.index(), access.happens());
          parts.add(
              dword.shiftRight(false, piece.place().above(Bits.of(3, 0))).field(0, piece.bits()));
        });
    return Bits.join(parts.size(), parts::get);
  }

  /** Stores ones in all the bytes of an access. */
  public void mark(AreaAccess access) {
    store(access, Bits.of(Byte.SIZE * access.bytes(), -1));
  }

  public void store(AreaAccess access, Bits value) {
    List<Write> earlier = writes.computeIfAbsent(access.region(), _ -> new ArrayList<>());
    forEachPiece(
        access,
        (start, piece) -> {
          List<Bits> happens = new ArrayList<>();
          List<Bits> bytes = new ArrayList<>();
          int size = piece.bits() / Byte.SIZE;
          Optional<BigInteger> fixed = simplifier.constant(piece.place());
          for (int at = 0; at < DWORD; at++) {
            // A piece whose place is not known lies at a multiple of its size.
            int own = fixed.isPresent() ? at - fixed.get().intValue() : at % size;
            boolean exists = own >= 0 && own < size;
            happens.add(
                simplifier.of(
                    exists
                        ? access.happens().and(isPlace(piece.place(), at - own))
                        : Bits.of(1, 0)));
            bytes.add(exists ? value.element(start + own, Byte.SIZE) : Bits.of(Byte.SIZE, 0));
          }
          earlier.add(
              new Write(piece.index(), happens, simplifier.of(Bits.join(DWORD, bytes::get))));
        });
  }

  /** Bit by bit, as a shift by the place asks. */
  private static Bits isPlace(Bits place, int wanted) {
    return place.field(0, 1).is(wanted).and(place.field(1, 1).is(wanted >> 1));
  }

  /** Bytes that lie in one dword, from the byte at {@code place} on. */
  private record Piece(Bits index, Bits place, int bits) {}

  private void forEachPiece(AreaAccess access, BiConsumer<Integer, Piece> action) {
    Bits whole = access.offset().field(0, Integer.SIZE);
    int alignment = Math.min(access.alignment(), DWORD);
    for (int start = 0; start < access.bytes(); ) {
      Bits offset = whole.add(whole.constant(start));
      Bits low = whole.field(0, 2).and(Bits.of(2, -alignment));
      Bits place = simplifier.of(low.add(Bits.of(2, start)));
      int left = access.bytes() - start;
      int size =
          simplifier
              .constant(place)
              .map(known -> Math.min(left, DWORD - known.intValue()))
              .orElse(Math.min(alignment, Integer.highestOneBit(left)));
      action.accept(
          start,
          new Piece(simplifier.of(offset.field(2, Area.INDEX_BITS)), place, Byte.SIZE * size));
      start += size;
    }
  }

  private Bits dword(Area region, Bits index, Bits care) {
    Bits value = simplifier.of(first.apply(region, index));
    for (Write write : writes.getOrDefault(region, List.of())) {
      Optional<BigInteger> distance = simplifier.difference(index, write.index());
      if (distance.isPresent() && distance.get().signum() != 0) {
        continue;
      }
      Bits old = value;
      Bits hits = distance.isPresent() ? Bits.of(1, 1) : index.isEqualTo(write.index());
      List<Bits> happens =
          write.happens().stream().map(when -> simplifier.where(care, when.and(hits))).toList();
      value =
          simplifier.of(
              Set.copyOf(happens).size() == 1
                  ? happens.getFirst().choose(write.value(), old)
                  : Bits.join(
                      DWORD,
                      at ->
                          happens
                              .get(at)
                              .choose(
                                  write.value().element(at, Byte.SIZE),
                                  old.element(at, Byte.SIZE))));
    }
    return simplifier.where(care, value);
  }
}
