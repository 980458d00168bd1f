package dev.lowtide.reference;

import dev.lowtide.ir.Instruction;
import org.jspecify.annotations.Nullable;

/**
 * Why a register or a byte of memory might hold other bits in another correct execution. An exact
 * value has no doubt: null. A pointer's doubt is the {@link Memory} that it points into, since IR
 * does not say where that lies.
 */
sealed interface Doubt
    permits Doubt.Poisoned, Doubt.OpenBits, Doubt.Continuation, FloatRange, Memory {
  /** Poison, and the instruction that made it, unless it is a constant. */
  record Poisoned(@Nullable Instruction origin) implements Doubt {}

  /** A read of an object's bytes that nothing had been stored to. */
  record Unwritten(Instruction read, String object) {}

  /**
   * The bits of {@code mask} may be different; the others are exact.
   *
   * @param origin the load of uninitialized memory, if that is the reason
   */
  record OpenBits(long mask, Latitude reason, @Nullable Unwritten origin) implements Doubt {
    static final OpenBits UNDEF = new OpenBits(-1, Latitude.UNDEF, null);

    /** Marks the bytes that nothing has been stored to. */
    static final OpenBits NEVER_WRITTEN = new OpenBits(0xff, Latitude.NEVER_WRITTEN, null);

    OpenBits(Latitude reason) {
      this(-1, reason, null);
    }

    static OpenBits unwritten(Instruction read, String object) {
      return new OpenBits(-1, Latitude.UNINITIALIZED, new Unwritten(read, object));
    }

    @Nullable OpenBits withMask(long newMask) {
      return newMask == 0 ? null : new OpenBits(newMask, reason, origin);
    }
  }

  /** In memory, a later byte of a float or pointer whose first byte holds the doubt. */
  enum Continuation implements Doubt {
    OF_FLOAT,
    OF_POINTER
  }

  /** This doubt as no more than a set of bits. */
  default OpenBits asOpenBits() {
    return switch (this) {
      case OpenBits open -> open;
      case Poisoned _ -> OpenBits.UNDEF;
      case FloatRange range -> new OpenBits(range.openMask(), range.reason(), null);
      case Memory memory -> new OpenBits(-memory.alignment(), Latitude.ADDRESS, null);
      case Continuation rest ->
          new OpenBits(rest == Continuation.OF_FLOAT ? Latitude.FLOAT_BITS : Latitude.ADDRESS);
    };
  }

  /** The bits that {@code doubt} leaves open. */
  static long maskOf(@Nullable Doubt doubt) {
    return doubt == null ? 0 : doubt.asOpenBits().mask();
  }

  /** The doubt of a value that depends in full on two others: poison first, then open bits. */
  static @Nullable Doubt mix(@Nullable Doubt first, @Nullable Doubt second) {
    if (first instanceof Poisoned || second instanceof Poisoned) {
      return first instanceof Poisoned ? first : second;
    }
    OpenBits one = first == null ? null : first.asOpenBits();
    OpenBits other = second == null ? null : second.asOpenBits();
    OpenBits stronger =
        one == null || (other != null && other.reason().compareTo(one.reason()) > 0) ? other : one;
    return stronger == null ? null : stronger.withMask(-1);
  }

  /** The same cause as {@code doubt} on the bits of {@code mask}. Poison stays whole. */
  static @Nullable Doubt restrict(@Nullable Doubt doubt, long mask) {
    return doubt == null || doubt instanceof Poisoned ? doubt : doubt.asOpenBits().withMask(mask);
  }
}
