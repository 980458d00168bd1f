package dev.lowtide.dag.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.dag.Block;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Scalars;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.dag.nodes.vector.BuildVectorNode;
import dev.lowtide.dag.nodes.vector.SplatNode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation with one result that depends on its operands alone. */
public abstract class PureNode extends DagNode {
  /** The result for these operands, in the forms that {@link Scalars} describes. */
  protected abstract Object evaluate(Object[] inputs);

  @Override
  public void run(VirtualFrame frame, WorkItem item) {
    Object[] inputs = readAll(frame);
    write(frame, 0, evaluatesInline() ? evaluate(inputs) : evaluateApart(inputs));
  }

  /**
   * Whether {@link #evaluate} is plain arithmetic on {@code long}s. Graal then inlines it, and
   * removes its arrays and boxes.
   */
  protected boolean evaluatesInline() {
    return false;
  }

  @TruffleBoundary
  private Object evaluateApart(Object[] inputs) {
    return evaluate(inputs);
  }

  /** Whether this only puts legal parts into an illegal type, and goes once its users are legal. */
  public boolean isGlue() {
    return false;
  }

  /** Whether this takes legal parts out of an illegal type, and goes once its operand is glue. */
  public boolean removesGlue() {
    return false;
  }

  protected final boolean operandsAre(ValueType... types) {
    boolean same = operandCount() == types.length;
    for (int index = 0; same && index < types.length; index++) {
      same = operand(index).type() == types[index];
    }
    return same;
  }

  /** The result as a constant, if it is a scalar whose bits are all known. */
  protected final @Nullable Value knownConstant(Builder b) {
    KnownBits known = type().isNarrow() ? result().knownBits() : null;
    return known != null && known.isConstant() ? b.constant(type(), known.ones()) : null;
  }

  private Value withOperand(Builder b, int index, Value operand) {
    List<Value> operands = operands();
    operands.set(index, operand);
    return b.make(blank(), types(), operands).result();
  }

  @Rule(name = "constant.fold", identity = "an operation on constants is its result")
  final @Nullable Value fold(Builder b) {
    if (type().isVector() || operandCount() == 0) {
      return null;
    }
    for (int index = 0; index < operandCount(); index++) {
      if (!operand(index).isConstant()) {
        return null;
      }
    }
    Object[] inputs = new Object[operandCount()];
    Arrays.setAll(inputs, index -> Scalars.of(operand(index).unsigned(), operand(index).type()));
    return b.constant(type(), Scalars.unsigned(evaluate(inputs)));
  }

  @Rule(
      name = "demanded.constant",
      identity =
          "a value of which no bit is demanded is undefined, and one whose demanded bits are known is a constant")
  final @Nullable Value demandedConstant(Builder b) {
    long demanded =
        operandCount() > 0 && type().isNarrow() ? result().demandedBits() : type().mask();
    if (demanded == type().mask()) {
      return null;
    }
    KnownBits known = result().knownBits();
    return demanded == 0
        ? b.undefined(type())
        : (demanded & ~(known.zeros() | known.ones())) == 0
            ? b.constant(type(), known.ones())
            : null;
  }

  /** The operand itself stays as it is, for any other users. */
  @Rule(
      name = "demanded.bypass",
      identity = "an operand may be any value that has the same demanded bits")
  final @Nullable Value bypassOperand(Builder b) {
    // What does not give way when nothing is demanded never does, which saves asking the users.
    for (int index = 0; index < operandCount() && type().isNarrow(); index++) {
      if (operand(index).type().isNarrow() && operand(index).node().bypass(0) != null) {
        return withSimplerOperand(b, result().demandedBits());
      }
    }
    return null;
  }

  /**
   * A node with the {@code demanded} bits of this scalar one, which bypasses an operand; or null.
   */
  public final @Nullable Value withSimplerOperand(Builder b, long demanded) {
    for (int index = 0; index < operandCount(); index++) {
      Value operand = operand(index);
      Value simpler =
          operand.type().isNarrow()
              ? operand.node().bypass(demandedBits(index, demanded) & operand.type().mask())
              : null;
      if (simpler != null) {
        return withOperand(b, index, simpler);
      }
    }
    return null;
  }

  @Rule(
      on = Request.COMBINE_ELEMENTS,
      name = "elements.known",
      identity =
          "a vector whose demanded elements are all undefined is undefined, and zero if the rest of them are zero")
  final @Nullable Value knownElements(Builder b) {
    if (operandCount() == 0) {
      return null;
    }
    long demanded = result().demandedElements();
    if (result().areUndefined(demanded)) {
      return b.undefined(type());
    }
    boolean isLiteral = this instanceof BuildVectorNode || this instanceof SplatNode;
    return !isLiteral && result().mayBeTakenForZeros(demanded) ? b.constant(type(), 0) : null;
  }

  @Rule(
      on = Request.COMBINE_ELEMENTS,
      name = "elements.unchanged",
      identity =
          "an operation that leaves the demanded elements of an operand as they are is that operand")
  final @Nullable Value unchangedElements(Builder b) {
    return bypassElements(0) == null ? null : bypassElements(result().demandedElements());
  }

  /** The operand itself stays as it is, for any other users. */
  @Rule(
      on = Request.COMBINE_ELEMENTS,
      name = "elements.bypass",
      identity = "an operand may be any vector that has the same demanded elements")
  final @Nullable Value bypassVectorOperand(Builder b) {
    long demanded = result().demandedElements();
    for (int index = 0; index < operandCount(); index++) {
      Value operand = operand(index);
      if (operand.type().hasElementMask() && !operand.isUndefined()) {
        long needed = demandedElements(index, demanded) & operand.type().elementMask();
        Value simpler =
            needed == 0 ? b.undefined(operand.type()) : operand.node().bypassElements(needed);
        if (simpler != null) {
          return withOperand(b, index, simpler);
        }
      }
    }
    return null;
  }

  /**
   * Expansions leave such work behind: the reciprocal of a divisor that the loop does not change.
   */
  @Rule(
      on = Request.MOVE,
      name = "loop.hoist",
      identity = "what depends on nothing in a loop is the same on every trip")
  final @Nullable Value hoist(Builder b) {
    Block before = block().beforeLoop();
    if (before == null
        || !operands().stream().allMatch(operand -> operand.node().block().isVisibleFrom(before))) {
      return null;
    }
    return b.in(before).make(blank(), types(), operands()).result();
  }
}
