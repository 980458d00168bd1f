package dev.lowtide.emulator.simd;

import dev.lowtide.emulator.arithmetic.Computation;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * A table of the computations that have twins. Its methods add what {@link Formula}'s factories
 * add.
 */
public final class Twins {
  /** A function of three vectors. */
  public interface Ternary<T> {
    T apply(T a, T b, T c);
  }

  private final Map<Computation, Twin> table = new HashMap<>();

  public Map<Computation, Twin> table() {
    return Collections.unmodifiableMap(table);
  }

  /**
   * The twin runs once here, because only compiled code uses it, and that cannot initialize the
   * classes it needs.
   */
  public void add(Computation original, Twin twin) {
    IntVector any = Vectors.all(1);
    twin.apply(any, any, any, any, 0)
        .blend(twin.high(any, any, any, any), Vectors.lanes((int) Vectors.bits(any)))
        .intoArray(new int[Vectors.WIDTH], 0);
    table.put(original, twin);
  }

  public void ints(Computation original, UnaryOperator<IntVector> f) {
    add(original, (a, _, _, _, _) -> f.apply(a));
  }

  public void ints(Computation original, BinaryOperator<IntVector> f) {
    add(original, (a, b, _, _, _) -> f.apply(a, b));
  }

  public void ints(Computation original, Ternary<IntVector> f) {
    add(original, (a, b, c, _, _) -> f.apply(a, b, c));
  }

  public void floats(Computation original, UnaryOperator<FloatVector> f) {
    add(original, (a, _, _, _, mode) -> Vectors.write(f.apply(Vectors.read(a, mode)), mode));
  }

  public void floats(Computation original, BinaryOperator<FloatVector> f) {
    add(
        original,
        (a, b, _, _, mode) ->
            Vectors.write(f.apply(Vectors.read(a, mode), Vectors.read(b, mode)), mode));
  }

  public void floats(Computation original, Ternary<FloatVector> f) {
    add(
        original,
        (a, b, c, _, mode) ->
            Vectors.write(
                f.apply(Vectors.read(a, mode), Vectors.read(b, mode), Vectors.read(c, mode)),
                mode));
  }

  public void multiplyAdd(Computation original) {
    add(
        original,
        (a, b, c, _, _) ->
            Vectors.write(
                Vectors.read(Vectors.read(a, 0).mul(Vectors.read(b, 0)).reinterpretAsInts(), 0)
                    .add(Vectors.read(c, 0)),
                0));
  }

  /** The nearest float, which is right only without a bias. With one, no twin is used. */
  public void approximately(Computation original, UnaryOperator<FloatVector> f) {
    add(original, (a, _, _, _, _) -> Vectors.write(f.apply(Vectors.read(a, 0)), 0));
  }

  /** A function from a 64-bit value and a 32-bit one to a 64-bit value. */
  public void wide(Computation original, Ternary<IntVector> low, Ternary<IntVector> high) {
    add(original, new Halves(low, high));
  }

  private record Halves(Ternary<IntVector> low, Ternary<IntVector> high) implements Twin {
    @Override
    public IntVector apply(IntVector a, IntVector b, IntVector c, IntVector d, int mode) {
      return low.apply(a, b, c);
    }

    @Override
    public IntVector high(IntVector a, IntVector b, IntVector c, IntVector d) {
      return high.apply(a, b, c);
    }
  }
}
