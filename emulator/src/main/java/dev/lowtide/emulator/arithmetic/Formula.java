package dev.lowtide.emulator.arithmetic;

import dev.lowtide.emulator.arithmetic.Computation.Narrow;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * A 32-bit computation with its number of operands. The factories let an instruction table say only
 * what is particular to an instruction: they add the denormal and NaN handling.
 */
public record Formula(int arity, boolean readsFloats, boolean givesFloat, Narrow function) {
  /** An integer function of three operands. */
  public interface IntTernary {
    int apply(int a, int b, int c);
  }

  /** A float function whose value is rounded to a float afterwards. */
  public interface FloatUnary {
    double apply(float a);
  }

  /** A float function of two operands. */
  public interface FloatBinary {
    float apply(float a, float b);
  }

  /** A float function of three operands. */
  public interface FloatTernary {
    float apply(float a, float b, float c);
  }

  /** A conversion to a float. */
  public interface ToFloat {
    float apply(int a);
  }

  /** A conversion from a float. */
  public interface FromFloat {
    int apply(float a);
  }

  /** An integer that depends on two floats. */
  public interface FromFloats {
    int apply(float a, float b);
  }

  /** The same function, for an instruction that supplies some of the operands itself. */
  public Formula withArity(int newArity) {
    return new Formula(newArity, readsFloats, givesFloat, function);
  }

  public static Formula ints(IntUnaryOperator f) {
    return new Formula(1, false, false, (a, _, _, _) -> f.applyAsInt(a));
  }

  public static Formula ints(IntBinaryOperator f) {
    return new Formula(2, false, false, (a, b, _, _) -> f.applyAsInt(a, b));
  }

  public static Formula ints(IntTernary f) {
    return new Formula(3, false, false, (a, b, c, _) -> f.apply(a, b, c));
  }

  public static Formula floats(FloatUnary f) {
    return floatBits(
        1, (a, _, _, mode) -> Floats.write((float) f.apply(Floats.read(a, mode)), mode));
  }

  public static Formula floats(FloatBinary f) {
    return floatBits(
        2,
        (a, b, _, mode) -> Floats.write(f.apply(Floats.read(a, mode), Floats.read(b, mode)), mode));
  }

  public static Formula floats(FloatTernary f) {
    return floatBits(
        3,
        (a, b, c, mode) ->
            Floats.write(
                f.apply(Floats.read(a, mode), Floats.read(b, mode), Floats.read(c, mode)), mode));
  }

  /** A float function that sees the bits of its operands as they are. */
  public static Formula floatBits(int arity, Narrow f) {
    return new Formula(arity, true, true, f);
  }

  /** The product is rounded before the sum, and denormals are flushed in every mode. */
  public static Formula multiplyAdd(FloatBinary multiply) {
    return floatBits(
        3,
        (a, b, c, _) ->
            Floats.write(
                Floats.flush(multiply.apply(Floats.read(a, 0), Floats.read(b, 0)))
                    + Floats.read(c, 0),
                0));
  }

  /** Within 1 ulp of the exact value, with denormals flushed in every mode. */
  public static Formula approximately(FloatUnary exact) {
    return floatBits(
        1,
        (a, _, _, mode) ->
            Floats.write(Approximations.round(exact.apply(Floats.read(a, 0)), mode), 0));
  }

  public static Formula toFloat(ToFloat f) {
    return new Formula(1, false, true, (a, _, _, _) -> Float.floatToIntBits(f.apply(a)));
  }

  public static Formula fromFloat(FromFloat f) {
    return new Formula(1, true, false, (a, _, _, mode) -> f.apply(Floats.read(a, mode)));
  }

  public static Formula fromFloats(FromFloats f) {
    return new Formula(
        2, true, false, (a, b, _, mode) -> f.apply(Floats.read(a, mode), Floats.read(b, mode)));
  }
}
