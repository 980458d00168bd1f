package example;

import dev.lowtide.rules.ConstantChoice;
import dev.lowtide.rules.Op;
import dev.lowtide.rules.Term;
import java.util.OptionalLong;

/**
 * The masks that 32-bit ARM likes.
 *
 * <pre>lowtide check examples/rules/masks.ll --rules examples/rules/Arm.java</pre>
 */
public final class Arm {
  private Arm() {}

  @ConstantChoice(
      name = "arm.mask",
      on = Op.AND,
      identity = "0xff and 0xffff are uxtb and uxth, and a byte or its inverse fits and or bic")
  static OptionalLong mask(Term t) {
    if (t.bits() != 32) {
      return OptionalLong.empty();
    }
    int demanded = (int) t.demandedBits();
    int fewest = t.operand(1).number().orElseThrow().intValue() & demanded;
    int most = fewest | ~demanded;
    // The compiler removes an and that keeps nothing, or everything.
    if (fewest == 0 || most == -1) {
      return OptionalLong.empty();
    }
    for (int extension : new int[] {0xff, 0xffff}) {
      if ((extension & demanded) == fewest) {
        return OptionalLong.of(extension);
      }
    }
    if (fewest >>> 8 == 0) {
      return OptionalLong.of(fewest);
    }
    return ~most >>> 8 == 0 ? OptionalLong.of(most) : OptionalLong.empty();
  }
}
