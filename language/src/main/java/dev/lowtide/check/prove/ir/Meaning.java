package dev.lowtide.check.prove.ir;

import dev.lowtide.check.prove.model.AreaAccess;
import dev.lowtide.check.prove.model.Journal;
import dev.lowtide.term.Bits;
import java.util.List;

/**
 * What IR says that a work-item does.
 *
 * @param assumptions truths without which its behaviour is undefined
 * @param memory one result that is allowed
 * @param open ones in the bits of that memory which may be anything
 * @param nans marks in the bytes of each float that may be any NaN
 */
public record Meaning(
    List<Bits> assumptions,
    List<AreaAccess> reads,
    List<AreaAccess> writes,
    Journal memory,
    Journal open,
    Journal nans) {
  /** Each byte says its place in a float, and that float's size. */
  static Bits markOfNan(int bytes) {
    return Bits.join(bytes, at -> Bits.of(Byte.SIZE, 16L * bytes + at));
  }

  /** Whether some bytes end up as one whole float, which may be any NaN. */
  public Bits holdsAnyNan(AreaAccess access) {
    return nans.load(access).isEqualTo(markOfNan(access.bytes()));
  }
}
