package dev.lowtide.backend.amdgpu;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;

/** A function that the hardware computes to about one unit in the last place. */
public enum Estimate {
  RECIPROCAL,
  RECIPROCAL_ROOT,
  SQUARE_ROOT,
  EXP2,
  LOG2,
  /** Of an angle in whole turns. */
  SINE,
  /** Of an angle in whole turns. */
  COSINE;

  public Value of(Builder b, Value x) {
    return b.apply(EstimateNodeGen.create(this), x);
  }

  double exact(double x) {
    return switch (this) {
      case RECIPROCAL -> 1 / x;
      case RECIPROCAL_ROOT -> 1 / Math.sqrt(x);
      case SQUARE_ROOT -> Math.sqrt(x);
      default -> transcendental(x);
    };
  }

  @TruffleBoundary
  private double transcendental(double x) {
    return switch (this) {
      case EXP2 -> StrictMath.pow(2, x);
      case LOG2 -> StrictMath.log(x) / StrictMath.log(2);
      case SINE -> StrictMath.sin(2 * Math.PI * (x % 1));
      default -> StrictMath.cos(2 * Math.PI * (x % 1));
    };
  }
}
