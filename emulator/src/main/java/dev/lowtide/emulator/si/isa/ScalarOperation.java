package dev.lowtide.emulator.si.isa;

import dev.lowtide.emulator.arithmetic.Formula.Ternary;
import dev.lowtide.emulator.expression.Expression;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a scalar ALU instruction computes from two operands and SCC, which is a truth value.
 *
 * @param result absent for a comparison
 * @param flag the new SCC; absent if SCC stays
 */
public record ScalarOperation(
    @Nullable Type result, List<Type> sources, Form form, Ternary value, @Nullable Ternary flag) {

  /** Where operands come from that the encoding does not name. */
  public enum Form {
    PLAIN,
    READS_SCC,
    /** The destination is the first operand. */
    UPDATES,
    /** Both of those. */
    UPDATES_IF_SCC,
    /**
     * The second operand is exec. The result goes to exec, and exec's old value to the destination.
     */
    SAVES_EXEC
  }

  static ScalarOperation unary(Type result, Type source, UnaryOperator<Expression> f) {
    return new ScalarOperation(result, List.of(source), Form.PLAIN, (a, _, _) -> f.apply(a), null);
  }

  static ScalarOperation binary(Type type, Type second, BinaryOperator<Expression> f) {
    return new ScalarOperation(
        type, List.of(type, second), Form.PLAIN, (a, b, _) -> f.apply(a, b), null);
  }

  static ScalarOperation binary(Type type, BinaryOperator<Expression> f) {
    return binary(type, type, f);
  }

  /** SCC says whether the result is not zero. */
  static ScalarOperation logic(Type type, BinaryOperator<Expression> f) {
    return binary(type, f).flagNonZero();
  }

  static ScalarOperation withScc(Type type, Ternary f) {
    return new ScalarOperation(type, List.of(type, type), Form.READS_SCC, f, null);
  }

  static ScalarOperation compare(Type first, BinaryOperator<Expression> f) {
    Ternary flag = (a, b, _) -> f.apply(a, b);
    return new ScalarOperation(null, List.of(first, Type.B32), Form.PLAIN, flag, flag);
  }

  static ScalarOperation compare(BinaryOperator<Expression> f) {
    return compare(Type.B32, f);
  }

  ScalarOperation flag(Ternary newFlag) {
    return new ScalarOperation(result, sources, form, value, newFlag);
  }

  ScalarOperation flagNonZero() {
    return flag((a, b, scc) -> value.apply(a, b, scc).ne(0));
  }

  ScalarOperation as(Form newForm) {
    return new ScalarOperation(result, sources, newForm, value, flag);
  }
}
