package dev.lowtide.emulator.arithmetic;

import static dev.lowtide.emulator.expression.Sort.F32;
import static dev.lowtide.emulator.expression.Sort.F64;

import dev.lowtide.emulator.expression.Expression.Function;

/** The bodies of the calls that a proof has terms for, by which it knows them. */
public final class Calls {
  public static final Function REVERSE_32 = (a, _, _, _) -> Integer.reverse((int) a);
  public static final Function REVERSE_64 = (a, _, _, _) -> Long.reverse(a);
  public static final Function TO_HALF = (a, _, _, _) -> Halves.toHalf((float) F32.number(a));
  public static final Function FROM_HALF = (a, _, _, _) -> F32.encode(Halves.fromHalf((int) a));

  /** The neighbour of a double that the mode's bias picks, as a float. */
  public static final Function ESTIMATE =
      (a, mode, _, _) -> F32.encode(Approximations.round(F64.number(a), (int) mode));

  private Calls() {}
}
