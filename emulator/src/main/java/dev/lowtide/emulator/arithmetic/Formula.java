package dev.lowtide.emulator.arithmetic;

import static dev.lowtide.emulator.arithmetic.Floats.read;
import static dev.lowtide.emulator.arithmetic.Floats.readFlushed;
import static dev.lowtide.emulator.arithmetic.Floats.write;
import static dev.lowtide.emulator.arithmetic.Floats.writeFlushed;

import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.expression.Sort;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * What an instruction makes of the bits of its operands. The factories let an instruction table say
 * only what is particular to an instruction: they add the denormal and NaN handling.
 */
public record Formula(int arity, boolean readsFloats, boolean givesFloat, Ternary function) {
  /** A function of three operands. */
  public interface Ternary {
    Expression apply(Expression a, Expression b, Expression c);
  }

  /** The same function, for an instruction that supplies some of the operands itself. */
  public Formula withArity(int newArity) {
    return new Formula(newArity, readsFloats, givesFloat, function);
  }

  public static Formula ints(UnaryOperator<Expression> f) {
    return new Formula(1, false, false, (a, _, _) -> f.apply(a));
  }

  public static Formula ints(BinaryOperator<Expression> f) {
    return new Formula(2, false, false, (a, b, _) -> f.apply(a, b));
  }

  public static Formula ints(Ternary f) {
    return new Formula(3, false, false, f);
  }

  public static Formula floats(UnaryOperator<Expression> f) {
    return floatBits(1, (a, _, _) -> write(f.apply(read(a))));
  }

  public static Formula floats(BinaryOperator<Expression> f) {
    return floatBits(2, (a, b, _) -> write(f.apply(read(a), read(b))));
  }

  public static Formula floats(Ternary f) {
    return floatBits(3, (a, b, c) -> write(f.apply(read(a), read(b), read(c))));
  }

  /** A float function that sees the bits of its operands as they are. */
  public static Formula floatBits(int arity, Ternary f) {
    return new Formula(arity, true, true, f);
  }

  /** The product is rounded before the sum, and denormals are flushed in every mode. */
  public static Formula multiplyAdd(BinaryOperator<Expression> multiply) {
    return floatBits(
        3,
        (a, b, c) ->
            writeFlushed(
                multiply.apply(readFlushed(a), readFlushed(b)).flush().plus(readFlushed(c))));
  }

  /** Within 1 ulp of a function of doubles, with denormals flushed in every mode. */
  public static Formula approximately(UnaryOperator<Expression> exact) {
    return floatBits(
        1,
        (a, _, _) -> writeFlushed(Approximations.round(exact.apply(readFlushed(a).to(Sort.F64)))));
  }

  /** A conversion that gives neither a NaN nor a denormal. */
  public static Formula toFloat(UnaryOperator<Expression> f) {
    return new Formula(1, false, true, (a, _, _) -> f.apply(a).bits());
  }

  public static Formula fromFloat(UnaryOperator<Expression> f) {
    return new Formula(1, true, false, (a, _, _) -> f.apply(read(a)));
  }

  public static Formula fromFloats(BinaryOperator<Expression> f) {
    return new Formula(2, true, false, (a, b, _) -> f.apply(read(a), read(b)));
  }
}
