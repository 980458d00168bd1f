package dev.lowtide.dag.nodes.control;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import dev.lowtide.base.ShaderPort;
import dev.lowtide.dag.Effect;
import dev.lowtide.dag.TermItem;
import dev.lowtide.term.Bits;
import dev.lowtide.term.FloatSort;
import java.util.List;
import java.util.stream.Collectors;

/** Sends up to four dwords to a target of the next stage. */
public final class ExportNode extends OutputNode implements Effect {
  /** What the swizzle has for a component that is no operand. The numbers are R600's selectors. */
  public static final int ZERO = 4;

  public static final int ONE = 5;
  public static final int MASKED = 7;

  /**
   * Where an export goes.
   *
   * @param code SI's number for the target, or R600's for its kind
   * @param compressed whether two dwords hold the four values
   * @param done SI's mark of the last export of its kind
   * @param validMask SI's mark of an exec mask that says which pixels live
   */
  public record Destination(
      ShaderPort port, int code, boolean compressed, boolean done, boolean validMask) {}

  private final Destination destination;
  private final List<Integer> swizzle;

  /** {@code swizzle} has the index of a dword, or one of the constants, for each component. */
  public ExportNode(Destination destination, List<Integer> swizzle) {
    this.destination = destination;
    this.swizzle = List.copyOf(swizzle);
  }

  public Destination destination() {
    return destination;
  }

  public List<Integer> swizzle() {
    return swizzle;
  }

  @Override
  public void run(VirtualFrame frame, dev.lowtide.dag.WorkItem item) {
    export(readAll(frame), item);
  }

  @TruffleBoundary
  private void export(Object[] inputs, dev.lowtide.dag.WorkItem item) {
    for (int component = 0; component < swizzle.size(); component++) {
      int source = swizzle.get(component);
      if (source != MASKED) {
        int bits =
            source < ZERO
                ? ((Long) inputs[1 + source]).intValue()
                : Float.floatToRawIntBits(source == ONE ? 1 : 0);
        item.asShader().export(destination.port(), component, bits);
      }
    }
  }

  @Override
  public List<Bits> state(TermItem item, List<Bits> inputs) {
    for (int component = 0; component < swizzle.size(); component++) {
      int source = swizzle.get(component);
      if (source != MASKED) {
        item.export(
            destination.port(),
            component,
            source < ZERO ? inputs.get(source) : FloatSort.SINGLE.constant(source == ONE ? 1 : 0));
      }
    }
    return List.of();
  }

  @Override
  public String attributes() {
    return destination.port()
        + " "
        + swizzle.stream()
            .map(source -> String.valueOf("abcd01?_".charAt(source)))
            .collect(Collectors.joining());
  }
}
