package dev.lowtide.dag.nodes.vector;

import dev.lowtide.dag.KnownBits;
import dev.lowtide.dag.Request;
import dev.lowtide.dag.Rule;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import dev.lowtide.dag.nodes.PureNode;
import dev.lowtide.term.Bits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A vector whose elements are only moved there from its operands. A subclass says where each comes
 * from, and the execution, the analyses and the scalar form follow from that.
 */
public abstract class PermuteNode extends PureNode {
  /** The source of an element that is undefined. */
  static final int NO_OPERAND = -1;

  /** The operand that an element comes from. */
  abstract int sourceOperand(int lane);

  /** Which element of that operand it is; 0 for a scalar. */
  abstract int sourceLane(int lane);

  /** Whether the sources are known before the node runs. If not, they must not be asked for. */
  boolean isFixed() {
    return true;
  }

  /** The places of a legal node's elements, given those of each operand's. */
  public final <T> List<T> arrange(Function<Value, List<T>> places) {
    List<T> arranged = new ArrayList<>(type().lanes());
    for (int lane = 0; lane < type().lanes(); lane++) {
      arranged.add(places.apply(operand(sourceOperand(lane))).get(sourceLane(lane)));
    }
    return arranged;
  }

  @Override
  protected Object evaluate(Object[] inputs) {
    Object[] lanes = new Object[type().lanes()];
    for (int lane = 0; lane < lanes.length; lane++) {
      Object source =
          sourceOperand(lane) == NO_OPERAND
              ? junk(type().element(), 0)
              : inputs[sourceOperand(lane)];
      lanes[lane] = source instanceof Object[] vector ? vector[sourceLane(lane)] : source;
    }
    return lanes;
  }

  @Override
  public Bits term(int result, List<Bits> inputs, Bits open) {
    return Bits.join(
        type().lanes(),
        lane ->
            sourceOperand(lane) == NO_OPERAND
                ? open.element(lane, bits())
                : inputs.get(sourceOperand(lane)).element(sourceLane(lane), bits()));
  }

  private @Nullable Value source(int lane) {
    return isFixed() && sourceOperand(lane) != NO_OPERAND ? operand(sourceOperand(lane)) : null;
  }

  /** An element of a fixed node, taken from its source. */
  final Value element(Builder b, int lane) {
    Value source = source(lane);
    if (source == null) {
      return b.undefined(type().element());
    }
    return source.type().isVector() ? b.element(source, sourceLane(lane)) : source;
  }

  @Override
  protected final KnownBits knownBits(int lane, int depth) {
    Value source = source(lane);
    return source == null ? KnownBits.unknown(bits()) : source.knownBits(sourceLane(lane), depth);
  }

  @Override
  protected final int signBits(int lane, int depth) {
    Value source = source(lane);
    return source == null ? 1 : source.signBits(sourceLane(lane), depth);
  }

  @Override
  protected final boolean isUndefined(int lane, int depth) {
    Value source = source(lane);
    return source == null ? isFixed() : source.isUndefined(sourceLane(lane), depth);
  }

  @Override
  public long demandedBits(int operand, long demanded) {
    return demanded;
  }

  @Override
  public final long demandedElements(int operand, long demanded) {
    if (!isFixed() || !type().hasElementMask()) {
      return -1L;
    }
    long needed = 0;
    for (long rest = demanded & type().elementMask(); rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      needed |= sourceOperand(lane) == operand ? 1L << sourceLane(lane) : 0;
    }
    return needed;
  }

  @Override
  public final @Nullable Value bypassElements(long demanded) {
    for (int index = 0; index < Math.min(operandCount(), 2) && isFixed(); index++) {
      if (operand(index).type() == type() && keeps(index, demanded)) {
        return operand(index);
      }
    }
    return null;
  }

  /** Whether the elements all come from the same places of one operand, or are left open. */
  private boolean keeps(int operand, long elements) {
    for (long rest = elements; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      if (sourceOperand(lane) != NO_OPERAND
          && (sourceOperand(lane) != operand || sourceLane(lane) != lane)) {
        return false;
      }
    }
    return true;
  }

  @Rule(
      on = Request.SCALARIZE,
      name = "shuffle.scalarize",
      identity = "each element is the one that was moved there")
  final @Nullable Value byElements(Builder b) {
    return isFixed() ? b.vector(type().lanes(), lane -> element(b, lane)) : null;
  }
}
