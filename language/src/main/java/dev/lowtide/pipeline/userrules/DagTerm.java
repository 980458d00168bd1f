package dev.lowtide.pipeline.userrules;

import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.rules.Op;
import dev.lowtide.rules.Term;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A value as a user's rule sees it. What would make the graph ill-formed is refused at once, so
 * that the error names the rule's own line.
 *
 * @param subject the value that the rule is asked to replace
 * @param vectors whether the rule sees into vectors
 */
record DagTerm(Value value, Value subject, Builder builder, boolean vectors) implements Term {
  private static final int WIDEST_INTEGER = 4096;
  private static final int LONGEST_VECTOR = 4096;

  private Term wrap(Value other) {
    return new DagTerm(other, subject, builder, vectors);
  }

  /** The value of a term that was made in this call of the rule. */
  Value unwrap(Term term) {
    require(
        term instanceof DagTerm own && own.builder == builder,
        "a term is null, or from another call of a rule");
    return ((DagTerm) term).value;
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException(problem);
    }
  }

  @Override
  public Op op() {
    return Operations.of(value.node(), vectors);
  }

  @Override
  public Term operand(int index) {
    require(index >= 0 && index < Operations.operandCount(op()), op() + " has no operand " + index);
    return wrap(value.node().operand(index));
  }

  @Override
  public int bits() {
    return value.bits();
  }

  @Override
  public boolean isFloat() {
    return value.type().isFloat();
  }

  @Override
  public Optional<BigInteger> number() {
    return Optional.ofNullable(value.uniformConstant()).map(Value::unsigned);
  }

  @Override
  public boolean is(long number) {
    Value constant = value.uniformConstant();
    return !isFloat() && constant != null && constant.is(number);
  }

  @Override
  public long knownZeros() {
    return value.knownBits().zeros();
  }

  @Override
  public long knownOnes() {
    return value.knownBits().ones();
  }

  @Override
  public int signBits() {
    return value.signBits();
  }

  @Override
  public long demandedBits() {
    return value.isUsed() ? value.demandedBits() : value.type().mask();
  }

  @Override
  public int lanes() {
    return value.type().lanes();
  }

  @Override
  public long demandedElements() {
    return value.isUsed() ? value.demandedElements() : value.type().elementMask();
  }

  @Override
  public boolean hasOneUse() {
    return value.hasOneUse();
  }

  @Override
  public String target() {
    return builder.target().gpu().id();
  }

  @Override
  public Term constant(long number) {
    return isFloat() ? constant((double) number) : wrap(builder.constant(value.type(), number));
  }

  @Override
  public Term constant(double number) {
    require(isFloat(), "a float constant cannot have type " + value.type());
    return wrap(builder.floatConstant(value.type(), number));
  }

  @Override
  public Term apply(Op op, long number) {
    return apply(op, isShift(op) ? wrap(builder.i32(number)) : constant(number));
  }

  private static boolean isShift(Op op) {
    return EnumSet.range(Op.SHL, Op.FSHR).contains(op);
  }

  @Override
  public Term apply(Op op, Term... others) {
    require(!Operations.isConversion(op), op + " is built by convert");
    require(
        others.length + 1 == Operations.operandCount(op),
        op + " takes " + Operations.operandCount(op) + " operands");
    List<Value> operands = new ArrayList<>(List.of(value));
    Stream.of(others).map(this::unwrap).forEach(operands::add);
    if (isShift(op)) {
      require(operands.getLast().type().isInteger(), "the amount of " + op + " is a float");
      Value amount = operands.removeLast();

      ValueType shape = value.type().withElement(ValueType.I32);
      if (amount.type().isVector()) {
        require(
            amount.type().withElement(ValueType.I32) == shape,
            "the amount of " + op + " has another number of elements");
        operands.add(builder.zeroExtend(amount, shape));
      } else {
        Value count = builder.zeroExtend(amount, ValueType.I32);
        operands.add(shape.isVector() ? builder.vector(lanes(), _ -> count) : count);
      }
    }
    return make(
        op,
        Operations.isComparison(op)
            ? value.type().withElement(ValueType.I1)
            : operands.get(op == Op.SELECT ? 1 : 0).type(),
        operands);
  }

  @Override
  public Term convert(Op op, int bits) {
    require(Operations.isConversion(op), op + " is no conversion");
    boolean toFloat =
        op == Op.BITCAST
            ? !isFloat()
            : Set.of(Op.FPTRUNC, Op.FPEXT, Op.UITOFP, Op.SITOFP).contains(op);
    require(
        toFloat ? Set.of(16, 32, 64).contains(bits) : bits >= 1 && bits <= WIDEST_INTEGER,
        "no such type has " + bits + " bits");
    ValueType type =
        value.type().withElement(toFloat ? ValueType.floating(bits) : ValueType.integer(bits));
    return type == value.type() && isFloat() == Operations.takesFloats(op)
        ? this
        : make(op, type, List.of(value));
  }

  @Override
  public Term undefined() {
    return wrap(builder.undefined(value.type()));
  }

  @Override
  public Term subvector(int first, int count) {
    require(
        value.type().isVector() && first >= 0 && count >= 1 && count <= lanes() - first,
        value.type() + " has no " + count + " elements from " + first + " on");
    requireOthers(List.of(value));
    return wrap(builder.subvector(value, first, count));
  }

  @Override
  public Term concatenate(Term high) {
    Value other = unwrap(high);
    require(
        value.type().isVector() && other.type() == value.type() && lanes() <= LONGEST_VECTOR / 2,
        value.type() + " and " + other.type() + " cannot be concatenated");
    requireOthers(List.of(value, other));
    return wrap(builder.concatenate(value, other));
  }

  private void requireOthers(List<Value> operands) {
    require(
        !operands.contains(subject),
        "the result is built from the term that it replaces, and so would loop");
  }

  private Term make(Op op, ValueType type, List<Value> operands) {
    requireOthers(operands);
    String misfit =
        op + " does not take " + operands.stream().map(Value::type).toList() + " to " + type;
    require(op == Op.BITCAST || isFloat() == Operations.takesFloats(op), misfit);
    require(op != Op.BSWAP || bits() % 16 == 0, misfit);
    DagNode node = builder.make(Operations.blank(op), List.of(type), operands);
    require(node.isWellTyped(), misfit);
    return wrap(node.result());
  }

  @Override
  public String toString() {
    return value.node().toString();
  }
}
