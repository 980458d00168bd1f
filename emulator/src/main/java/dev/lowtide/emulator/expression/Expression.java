package dev.lowtide.emulator.expression;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value in each lane of a wave, as a function of its registers. It is immutable, and equal to any
 * other of the same shape. Each method makes the {@link Operator} of its name, simplified.
 */
public final class Expression {
  public static final Expression ZERO = of(0);
  public static final Expression TRUE = constant(Sort.BOOL, -1);
  public static final Expression FALSE = constant(Sort.BOOL, 0);

  /** Each lane's own number. */
  public static final Expression LANE = ZERO.plus(Pattern.CONSECUTIVE);

  /** The body of a call. It takes and gives values as {@link Sort} holds them, and never throws. */
  @FunctionalInterface
  public interface Function {
    long apply(long a, long b, long c, long d);
  }

  private final Operator operator;
  private final Sort sort;
  private final List<Expression> operands;
  private final long value;
  private final @Nullable Object detail;
  private final boolean isUniform;
  private final boolean hasBallot;
  private final int hash;

  Expression(
      Operator operator,
      Sort sort,
      List<Expression> operands,
      long value,
      @Nullable Object detail) {
    this.operator = operator;
    this.sort = sort;
    this.operands = operands;
    this.value = value;
    this.detail = detail;
    boolean uniformOperands = true;
    boolean ballots = operator == Operator.BALLOT;
    int mixed = 31 * (Long.hashCode(value) + Objects.hashCode(detail)) + operator.name().hashCode();
    for (int i = 0; i < operands.size(); i++) {
      uniformOperands &= operands.get(i).isUniform;
      ballots |= operands.get(i).hasBallot;
      mixed = Integer.rotateLeft(mixed * 0x9e3779b1, 15) + operands.get(i).hash;
    }
    hasBallot = ballots;
    hash = mixed;
    isUniform =
        switch (operator) {
          case ROW, PATTERNED, LANE_BIT -> false;
          case BALLOT -> true;
          case GIVEN -> value != 0;
          default -> uniformOperands;
        };
  }

  public static Expression constant(Sort sort, long bits) {
    return new Expression(Operator.CONSTANT, sort, List.of(), sort.wrap(bits), null);
  }

  public static Expression of(int value) {
    return constant(Sort.I32, value);
  }

  public static Expression ofLong(long value) {
    return constant(Sort.I64, value);
  }

  public static Expression scalar(int number) {
    return new Expression(Operator.SCALAR, Sort.I32, List.of(), number, null);
  }

  /** Two scalars, as 64 bits. */
  public static Expression pair(int first) {
    return join(scalar(first), scalar(first + 1));
  }

  public static Expression row(int number) {
    return new Expression(Operator.ROW, Sort.I32, List.of(), number, null);
  }

  /** 32 bits from a source that only the caller understands. */
  public static Expression given(Object source, boolean isUniform) {
    return new Expression(Operator.GIVEN, Sort.I32, List.of(), isUniform ? 1 : 0, source);
  }

  /** A function of up to four numbers, whose result is a number too. */
  public static Expression call(Sort result, Function function, Expression... operands) {
    return Simplifier.simplify(
        new Expression(Operator.CALL, result, List.of(operands), 0, function));
  }

  public static Expression join(Expression low, Expression high) {
    return apply(Operator.JOIN, Sort.I64, low, high);
  }

  public static Expression apply(Operator operator, Sort result, Expression... operands) {
    return Simplifier.simplify(new Expression(operator, result, List.of(operands), 0, null));
  }

  /** The same operation on other operands. */
  public Expression with(List<Expression> others) {
    return Simplifier.simplify(new Expression(operator, sort, others, value, detail));
  }

  public Operator operator() {
    return operator;
  }

  public boolean is(Operator wanted) {
    return operator == wanted;
  }

  public boolean isConstant(long wanted) {
    return operator == Operator.CONSTANT && value == wanted;
  }

  public Sort sort() {
    return sort;
  }

  public List<Expression> operands() {
    return operands;
  }

  public Expression operand(int index) {
    return operands.get(index);
  }

  /** A constant's value. */
  public long value() {
    return value;
  }

  /** A register's number. */
  public int number() {
    return (int) value;
  }

  /** The register so many places further on. */
  public Expression next(int places) {
    return new Expression(operator, sort, operands, value + places, detail);
  }

  /** The pattern, the function or the source that the operator calls for. */
  public <T> T detail(Class<T> kind) {
    return kind.cast(requireNonNull(detail));
  }

  /** Whether all lanes have the same value, whatever the registers hold. */
  public boolean isUniform() {
    return isUniform;
  }

  public boolean hasBallot() {
    return hasBallot;
  }

  /** The result for one lane's operands, if the operator needs nothing else. */
  public long compute(long a, long b, long c, long d) {
    return detail instanceof Function function
        ? sort.wrap(function.apply(a, b, c, d))
        : operator.apply(operands.getFirst().sort, sort, a, b, c);
  }

  /** A number of this expression's sort. */
  public Expression like(long number) {
    return constant(sort, sort.isFloat() ? sort.encode((double) number) : number);
  }

  public Expression like(double number) {
    return constant(sort, sort.encode(number));
  }

  public Expression plus(Pattern pattern) {
    return pattern.span() == 0
        ? this
        : new Expression(Operator.PATTERNED, sort, List.of(this), 0, pattern);
  }

  public Expression plus(Expression other) {
    return apply(Operator.ADD, sort, this, other);
  }

  public Expression plus(long other) {
    return plus(like(other));
  }

  public Expression minus(Expression other) {
    return apply(Operator.SUBTRACT, sort, this, other);
  }

  public Expression minus(long other) {
    return minus(like(other));
  }

  public Expression times(Expression other) {
    return apply(Operator.MULTIPLY, sort, this, other);
  }

  public Expression times(long other) {
    return times(like(other));
  }

  public Expression timesHigh(Expression other) {
    return apply(Operator.MULTIPLY_HIGH, sort, this, other);
  }

  public Expression over(Expression other) {
    return apply(Operator.DIVIDE, sort, this, other);
  }

  public Expression min(Expression other) {
    return apply(Operator.MINIMUM, sort, this, other);
  }

  public Expression min(long other) {
    return min(like(other));
  }

  public Expression max(Expression other) {
    return apply(Operator.MAXIMUM, sort, this, other);
  }

  public Expression max(long other) {
    return max(like(other));
  }

  public Expression and(Expression other) {
    return apply(Operator.AND, sort, this, other);
  }

  public Expression and(long other) {
    return and(like(other));
  }

  public Expression or(Expression other) {
    return apply(Operator.OR, sort, this, other);
  }

  public Expression or(long other) {
    return or(like(other));
  }

  public Expression xor(Expression other) {
    return apply(Operator.XOR, sort, this, other);
  }

  public Expression xor(long other) {
    return xor(like(other));
  }

  public Expression shl(Expression other) {
    return apply(Operator.SHIFT_LEFT, sort, this, other);
  }

  public Expression shl(int other) {
    return shl(of(other));
  }

  public Expression lshr(Expression other) {
    return apply(Operator.SHIFT_RIGHT, sort, this, other);
  }

  public Expression lshr(int other) {
    return lshr(of(other));
  }

  public Expression ashr(Expression other) {
    return apply(Operator.SHIFT_RIGHT_SIGNED, sort, this, other);
  }

  public Expression ashr(int other) {
    return ashr(of(other));
  }

  public Expression eq(Expression other) {
    return apply(Operator.EQUAL, Sort.BOOL, this, other);
  }

  public Expression eq(long other) {
    return eq(like(other));
  }

  public Expression lt(Expression other) {
    return apply(Operator.LESS, Sort.BOOL, this, other);
  }

  public Expression lt(long other) {
    return lt(like(other));
  }

  public Expression gt(Expression other) {
    return apply(Operator.LESS, Sort.BOOL, other, this);
  }

  public Expression gt(long other) {
    return gt(like(other));
  }

  public Expression le(Expression other) {
    return apply(Operator.AT_MOST, Sort.BOOL, this, other);
  }

  public Expression ge(Expression other) {
    return apply(Operator.AT_MOST, Sort.BOOL, other, this);
  }

  public Expression ge(long other) {
    return ge(like(other));
  }

  public Expression below(Expression other) {
    return apply(Operator.BELOW, Sort.BOOL, this, other);
  }

  public Expression abs() {
    return apply(Operator.ABSOLUTE, sort, this);
  }

  public Expression negate() {
    return apply(Operator.NEGATE, sort, this);
  }

  public Expression sqrt() {
    return apply(Operator.SQUARE_ROOT, sort, this);
  }

  public Expression flush() {
    return apply(Operator.FLUSH, sort, this);
  }

  public Expression canonical() {
    return apply(Operator.CANONICAL, sort, this);
  }

  public Expression bitCount() {
    return apply(Operator.BIT_COUNT, sort, this);
  }

  public Expression leadingZeros() {
    return apply(Operator.LEADING_ZEROS, sort, this);
  }

  public Expression low() {
    return apply(Operator.LOW, Sort.I32, this);
  }

  public Expression high() {
    return apply(Operator.HIGH, Sort.I32, this);
  }

  public Expression ballot() {
    return apply(Operator.BALLOT, Sort.I64, this);
  }

  public Expression laneBit() {
    return apply(Operator.LANE_BIT, Sort.BOOL, this);
  }

  public Expression not() {
    return xor(-1);
  }

  public Expression ne(Expression other) {
    return eq(other).not();
  }

  public Expression ne(long other) {
    return eq(other).not();
  }

  /** Whether any of these bits is set. */
  public Expression has(long bits) {
    return and(bits).ne(0);
  }

  public Expression fma(Expression factor, Expression addend) {
    return apply(Operator.FUSED_MULTIPLY_ADD, sort, this, factor, addend);
  }

  public Expression select(Expression ifTrue, Expression ifFalse) {
    return apply(Operator.SELECT, ifTrue.sort, this, ifTrue, ifFalse);
  }

  public Expression select(int ifTrue, int ifFalse) {
    return select(of(ifTrue), of(ifFalse));
  }

  public Expression to(Sort other) {
    return other == sort ? this : apply(Operator.CONVERT, other, this);
  }

  public Expression asFloat() {
    return apply(Operator.REINTERPRET, sort.width == 64 ? Sort.F64 : Sort.F32, this);
  }

  public Expression bits() {
    return apply(Operator.REINTERPRET, sort.width == 64 ? Sort.I64 : Sort.I32, this);
  }

  public Expression zeroExtend() {
    return join(this, ZERO);
  }

  public Expression signExtend() {
    return join(this, ashr(31));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Shared operands end the walk early.
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Expression that
            && hash == that.hash
            && operator == that.operator
            && sort == that.sort
            && value == that.value
            && Objects.equals(detail, that.detail)
            && operands.equals(that.operands));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return operator + (operands.isEmpty() ? " " + value : operands.toString());
  }
}
