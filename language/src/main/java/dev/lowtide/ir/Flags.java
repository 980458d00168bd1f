package dev.lowtide.ir;

/**
 * The flags of an operation.
 *
 * @param mask a bit for each {@link Flag}, by ordinal
 * @param maxUlps the error that {@code !fpmath} allows, or 0 for a correctly rounded result
 */
@SuppressWarnings("EnumOrdinal") // The mask never leaves the process.
public record Flags(int mask, float maxUlps) {
  public static final Flags NONE = new Flags(0, 0);

  /** What {@code fast} stands for. */
  public static final Flags FAST =
      of(Flag.REASSOC, Flag.NNAN, Flag.NINF, Flag.NSZ, Flag.ARCP, Flag.CONTRACT, Flag.AFN);

  public static Flags of(Flag... flags) {
    Flags result = NONE;
    for (Flag flag : flags) {
      result = result.with(flag);
    }
    return result;
  }

  public boolean has(Flag flag) {
    return (mask >> flag.ordinal() & 1) != 0;
  }

  public Flags with(Flag flag) {
    return new Flags(mask | 1 << flag.ordinal(), maxUlps);
  }

  public Flags withMaxUlps(float ulps) {
    return new Flags(mask, ulps);
  }
}
