package dev.lowtide.dag.nodes.floating;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.UnaryNode;

/**
 * An elementary function, for which IR promises no particular accuracy. Its lowerings stay within 4
 * ulps.
 */
public abstract class ElementaryNode extends UnaryNode {
  /** Which function, by the name of its intrinsic. */
  public enum Kind {
    EXP,
    EXP2,
    EXP10,
    LOG,
    LOG2,
    LOG10,
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    SINH,
    COSH,
    TANH;

    public Value of(Builder b, Value x) {
      return b.apply(ElementaryNodeGen.create(this), x);
    }
  }

  private final Kind kind;

  ElementaryNode(Kind kind) {
    this.kind = kind;
  }

  @Specialization
  @TruffleBoundary
  long compute(long bits) {
    double x = decode(bits);
    return encode(
        switch (kind) {
          case EXP -> StrictMath.exp(x);
          case EXP2 -> StrictMath.pow(2, x);
          case EXP10 -> StrictMath.pow(10, x);
          case LOG -> StrictMath.log(x);
          case LOG2 -> log2(x);
          case LOG10 -> StrictMath.log10(x);
          case SIN -> StrictMath.sin(x);
          case COS -> StrictMath.cos(x);
          case TAN -> StrictMath.tan(x);
          case ASIN -> StrictMath.asin(x);
          case ACOS -> StrictMath.acos(x);
          case ATAN -> StrictMath.atan(x);
          case SINH -> StrictMath.sinh(x);
          case COSH -> StrictMath.cosh(x);
          case TANH -> StrictMath.tanh(x);
        });
  }

  /** Exact for a power of two. */
  private static double log2(double x) {
    double estimate = StrictMath.log(x) / StrictMath.log(2);
    return Math.scalb(1.0, (int) Math.rint(estimate)) == x ? Math.rint(estimate) : estimate;
  }

  @Override
  public Kind attributes() {
    return kind;
  }
}
