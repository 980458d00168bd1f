package dev.lowtide.term;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Bytes at addresses of one width, the lowest byte of a value first. A store makes a new memory,
 * and leaves this one as it is.
 */
public final class ByteMap {
  private record Write(Bits happens, Bits address, Bits value, @Nullable Write earlier) {}

  private final UnaryOperator<Bits> initial;
  private final @Nullable Write last;

  private ByteMap(UnaryOperator<Bits> initial, @Nullable Write last) {
    this.initial = initial;
    this.last = last;
  }

  /** A memory that may hold anything. */
  public static ByteMap any() {
    return of(new Table(Byte.SIZE)::at);
  }

  /** A memory with the byte that {@code initial} gives at each address. */
  public static ByteMap of(UnaryOperator<Bits> initial) {
    return new ByteMap(initial, null);
  }

  public Bits load(Bits address, int bytes) {
    List<Write> writes = new ArrayList<>();
    for (Write write = last; write != null; write = write.earlier()) {
      writes.add(write);
    }
    return Bits.join(bytes, index -> byteAt(address.add(address.constant(index)), writes));
  }

  private Bits byteAt(Bits address, List<Write> latestFirst) {
    Bits found = initial.apply(address);
    for (Write write : latestFirst.reversed()) {
      for (int index = 0; index < write.value().width() / Byte.SIZE; index++) {
        Bits hits = address.isEqualTo(write.address().add(address.constant(index)));
        found = write.happens().and(hits).choose(write.value().element(index, Byte.SIZE), found);
      }
    }
    return found;
  }

  /** The memory after a store of whole bytes, which takes place if the truth {@code happens}. */
  public ByteMap store(Bits happens, Bits address, Bits value) {
    if (value.width() % Byte.SIZE != 0) {
      throw new IllegalArgumentException("a store of " + value.width() + " bits");
    }
    return new ByteMap(initial, new Write(happens, address, value, last));
  }
}
