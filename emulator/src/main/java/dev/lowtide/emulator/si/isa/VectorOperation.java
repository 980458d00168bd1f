package dev.lowtide.emulator.si.isa;

import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.arithmetic.Computation.Narrow;
import dev.lowtide.emulator.arithmetic.Computation.Wide;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Formula;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a vector instruction computes in a lane.
 *
 * @param sources the operands that assembly shows, a lane mask aside
 * @param flag the lane's bit of the mask that the instruction writes beside its result, as a truth
 *     value
 */
public record VectorOperation(
    Form form, Type result, List<Type> sources, Computation value, @Nullable Computation flag) {
  /** Where operands and results are that the sources and the destination do not cover. */
  public enum Form {
    PLAIN,
    /** The destination is the third operand. */
    ACCUMULATES,
    /** The lane's number is the third operand. */
    READS_LANE_NUMBER,
    /** The lane's bit of a mask is the third operand. */
    READS_MASK,
    /** The lane's bit of VCC is the fourth operand. */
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

  /** A double function of two operands. */
  interface DoubleBinary {
    double apply(double a, double b);
  }

  static VectorOperation of(Formula formula) {
    List<Type> sources =
        Collections.nCopies(formula.arity(), formula.readsFloats() ? Type.F32 : Type.B32);
    return narrow(formula.givesFloat() ? Type.F32 : Type.B32, sources, formula.function());
  }

  static VectorOperation narrow(Type result, List<Type> sources, Narrow function) {
    return new VectorOperation(Form.PLAIN, result, sources, function, null);
  }

  static VectorOperation wide(Type result, List<Type> sources, Wide function) {
    return new VectorOperation(Form.PLAIN, result, sources, function, null);
  }

  static VectorOperation doubles(DoubleBinary f) {
    return wide(
        Type.F64,
        List.of(Type.F64, Type.F64),
        (a, b, _, _, mode) ->
            Floats.writeDouble(
                f.apply(Floats.readDouble(a, mode), Floats.readDouble(b, mode)), mode));
  }

  /** The same operation in another form. An operand that the form supplies leaves the sources. */
  VectorOperation as(Form newForm) {
    boolean suppliesThird =
        newForm == Form.ACCUMULATES
            || newForm == Form.READS_LANE_NUMBER
            || newForm == Form.READS_MASK;
    return new VectorOperation(
        newForm, result, suppliesThird ? sources.subList(0, 2) : sources, value, flag);
  }

  VectorOperation flag(Computation newFlag) {
    return new VectorOperation(form, result, sources, value, newFlag);
  }

  public boolean compares() {
    return form == Form.COMPARES || form == Form.COMPARES_TO_EXEC;
  }
}
