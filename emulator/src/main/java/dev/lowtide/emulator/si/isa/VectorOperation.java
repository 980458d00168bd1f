package dev.lowtide.emulator.si.isa;

import dev.lowtide.emulator.arithmetic.Formula;
import dev.lowtide.emulator.arithmetic.Formula.Ternary;
import dev.lowtide.emulator.expression.Expression;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a vector instruction computes in a lane, from the bits of its operands.
 *
 * @param sources the operands that assembly shows, a lane mask aside
 * @param flag the lane's bit of the mask that the instruction writes beside its result, as a truth
 *     value
 */
public record VectorOperation(
    Form form, Type result, List<Type> sources, Ternary value, @Nullable Ternary flag) {
  /** The mask that an instruction uses unless it names another. */
  public static final Expression VCC = Expression.pair(106);

  /** Where operands and results are that the sources and the destination do not cover. */
  public enum Form {
    PLAIN,
    /** The destination is the third operand. */
    ACCUMULATES,

    /** The lane's bit of a mask is the third operand. */
    READS_MASK,
    /** It reads the lane's bit of {@link #VCC}. */
    READS_VCC,
    /** The second operand is a literal. */
    TIMES_LITERAL,
    /** The third operand is a literal. */
    PLUS_LITERAL,
    /** The result is a truth value, and goes to a mask. */
    COMPARES,
    /** The same, and the mask goes to exec too. */
    COMPARES_TO_EXEC,
    READS_LANE,
    READS_FIRST_LANE,
    WRITES_LANE,
    /** M0 is added to the source's register number. */
    RELATIVE_SOURCE,
    RELATIVE_DESTINATION,
    RELATIVE_BOTH,
    NOTHING
  }

  static VectorOperation of(Formula formula) {
    return of(formula, Type.F32);
  }

  /** The formula, with doubles for its floats. */
  static VectorOperation doubles(Formula formula) {
    return of(formula, Type.F64);
  }

  private static VectorOperation of(Formula formula, Type floats) {
    return typed(
        formula.givesFloat() ? floats : Type.B32,
        Collections.nCopies(formula.arity(), formula.readsFloats() ? floats : Type.B32),
        formula.function());
  }

  static VectorOperation typed(Type result, List<Type> sources, Ternary function) {
    return new VectorOperation(Form.PLAIN, result, sources, function, null);
  }

  /** The same operation in another form. An operand that the form supplies leaves the sources. */
  VectorOperation as(Form newForm) {
    boolean suppliesThird = newForm == Form.ACCUMULATES || newForm == Form.READS_MASK;

    return new VectorOperation(
        newForm, result, suppliesThird ? sources.subList(0, 2) : sources, value, flag);
  }

  VectorOperation flag(Ternary newFlag) {
    return new VectorOperation(form, result, sources, value, newFlag);
  }

  public boolean compares() {
    return form == Form.COMPARES || form == Form.COMPARES_TO_EXEC;
  }
}
