package dev.lowtide.emulator.si.isa;

import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a scalar ALU instruction computes. 32-bit operands come sign-extended, which keeps their
 * unsigned order too.
 *
 * @param result absent for a comparison
 * @param flag the new SCC; absent if SCC stays
 */
public record ScalarOperation(
    @Nullable Type result, List<Type> sources, Form form, Value value, @Nullable Flag flag) {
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

  /** A result. */
  public interface Value {
    long apply(long a, long b, int scc);
  }

  /** A new SCC. */
  public interface Flag {
    boolean test(long a, long b, int scc, long result);
  }

  /** A comparison. */
  interface Comparison {
    boolean test(long a, long b);
  }

  static ScalarOperation unary(Type result, Type source, LongUnaryOperator f) {
    return new ScalarOperation(
        result, List.of(source), Form.PLAIN, (a, _, _) -> f.applyAsLong(a), null);
  }

  static ScalarOperation binary(Type type, Type second, LongBinaryOperator f) {
    return new ScalarOperation(
        type, List.of(type, second), Form.PLAIN, (a, b, _) -> f.applyAsLong(a, b), null);
  }

  static ScalarOperation binary(Type type, LongBinaryOperator f) {
    return binary(type, type, f);
  }

  /** SCC says whether the result is not zero. */
  static ScalarOperation logic(Type type, LongBinaryOperator f) {
    return binary(type, f).flagNonZero();
  }

  static ScalarOperation withScc(Type type, Value f) {
    return new ScalarOperation(type, List.of(type, type), Form.READS_SCC, f, null);
  }

  static ScalarOperation compare(Type first, Type second, Comparison f) {
    return new ScalarOperation(
        null, List.of(first, second), Form.PLAIN, (_, _, _) -> 0, (a, b, _, _) -> f.test(a, b));
  }

  static ScalarOperation compare(Comparison f) {
    return compare(Type.B32, Type.B32, f);
  }

  ScalarOperation flag(Flag newFlag) {
    return new ScalarOperation(result, sources, form, value, newFlag);
  }

  ScalarOperation flagNonZero() {
    return flag(result == Type.B32 ? (_, _, _, r) -> (int) r != 0 : (_, _, _, r) -> r != 0);
  }

  ScalarOperation as(Form newForm) {
    return new ScalarOperation(result, sources, newForm, value, flag);
  }
}
