package dev.lowtide.backend.amdgpu;

import com.oracle.truffle.api.dsl.Specialization;
import dev.lowtide.dag.Condition;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.ValueType;
import dev.lowtide.dag.nodes.BinaryNode;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.control.SetConditionNode;
import dev.lowtide.dag.nodes.convert.IntegerToFloatNode;
import dev.lowtide.dag.nodes.floating.FloatAddNode;
import dev.lowtide.dag.nodes.floating.FloatMultiplyNode;
import dev.lowtide.dag.nodes.floating.Floats;
import dev.lowtide.dag.nodes.floating.RoundNode;
import dev.lowtide.dag.nodes.floating.TernaryFloatNode;
import dev.lowtide.term.Bits;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The hardware's old minimum, {@code x < y ? x : y}, or maximum, {@code x >= y ? x : y}. */
public abstract class LegacyMinMaxNode extends BinaryNode {
  private final boolean greater;

  LegacyMinMaxNode(boolean greater) {
    this.greater = greater;
  }

  @Specialization
  long pick(long x, long y) {
    return encode(decode((greater ? decode(x) >= decode(y) : decode(x) < decode(y)) ? x : y));
  }

  @Override
  protected Bits binaryTerm(Bits x, Bits y, Bits open) {
    Bits isFirst = SetConditionNode.holds(greater ? Condition.FOGE : Condition.FOLT, x(), x, y);
    return floatResult(isFirst.choose(x, y), open);
  }

  /**
   * The node that is exactly this choice, if there is one. NaN picks the second operand, and so do
   * equal zeros for the minimum, which fixes their order. A select passes a denormal on, though, so
   * neither operand may be one that the instruction would flush.
   */
  public static @Nullable Value matching(
      Builder b, Condition code, Value x, Value y, Value ifTrue, Value ifFalse) {
    if (x.type() != ValueType.F32
        || !((x == ifTrue && y == ifFalse) || (x == ifFalse && y == ifTrue))
        || !isCanonical(x)
        || !isCanonical(y)) {
      return null;
    }
    Condition ordered = code.holdsUnordered() ? code.inverse() : code;
    Value first = code.holdsUnordered() ? ifFalse : ifTrue;
    Value second = first == x ? y : x;
    Condition picksFirst = first == x ? ordered : ordered.swapped();
    // Equal operands have the same bits, unless both may be zeros.
    boolean tiesDoNotMatter =
        Stream.of(x, y)
            .anyMatch(value -> value.isConstant() && Floats.read(value.longValue(), value) != 0);
    boolean isMinimum =
        picksFirst == Condition.FOLT || (picksFirst == Condition.FOLE && tiesDoNotMatter);
    boolean isMaximum =
        picksFirst == Condition.FOGE || (picksFirst == Condition.FOGT && tiesDoNotMatter);
    return isMinimum || isMaximum
        ? b.apply(LegacyMinMaxNodeGen.create(isMaximum), first, second)
        : null;
  }

  /** Whether arithmetic would leave the value's bits alone. */
  private static boolean isCanonical(Value value) {
    if (value.isConstant()) {
      return Floats.encode(Floats.read(value.longValue(), value), 32) == value.longValue()
          && !Double.isNaN(Floats.decode(value.longValue(), 32));
    }
    return switch (value.node()) {
      case FloatAddNode _,
          FloatMultiplyNode _,
          TernaryFloatNode _,
          IntegerToFloatNode _,
          RoundNode _,
          EstimateNode _,
          LegacyMinMaxNode _ ->
          true;
      default -> false;
    };
  }

  public boolean isMaximum() {
    return greater;
  }

  @Override
  public Object attributes() {
    return greater ? "max" : "min";
  }
}
