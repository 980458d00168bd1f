package dev.lowtide.backend.r600.select;

import static java.util.Objects.requireNonNull;

import dev.lowtide.backend.amdgpu.DotProductNode;
import dev.lowtide.backend.common.Variable;
import dev.lowtide.backend.r600.code.Alu;
import dev.lowtide.backend.r600.code.AluOp;
import dev.lowtide.backend.r600.code.Input;
import dev.lowtide.backend.r600.code.R600Kernel;
import dev.lowtide.backend.r600.code.Task;
import dev.lowtide.dag.nodes.control.ExportNode;
import dev.lowtide.dag.nodes.control.InputNode;
import java.util.List;
import java.util.stream.IntStream;

/** A shader's inputs, which fill the GPRs from T0 on, its exports, and the dot product. */
final class ShaderPatterns {
  private final Places places;

  ShaderPatterns(Places places) {
    this.places = places;
  }

  void input(InputNode node) {
    R600Kernel kernel = places.kernel();
    int channel =
        requireNonNull(kernel.layout().shader()).registersBefore(node.parameter())
            + node.register();
    places.define(
        node.result(),
        List.of(
            kernel.pinned(
                Variable.Kind.FIXED,
                channel / R600Kernel.CHANNELS,
                channel % R600Kernel.CHANNELS)));
  }

  /** Dwords that share a GPR already are exported from there, in whatever order. */
  void export(ExportNode node) {
    List<Input> dwords = node.dwords().stream().map(places::of).toList();
    List<Input.Register> data =
        dwords.stream().allMatch(dword -> sharesGpr(dword, dwords.getFirst()))
            ? dwords.stream().map(Input.Register.class::cast).toList()
            : places.inTuple(dwords);
    places.add(
        new Task.Output(
            node.destination().code(),
            node.destination().port().number(),
            data,
            node.swizzle(),
            node.id()));
  }

  private static boolean sharesGpr(Input one, Input other) {
    if (!(one instanceof Input.Register first && other instanceof Input.Register second)) {
      return false;
    }
    return (first.variable().isPinned() && second.variable().isPinned())
        ? first.number() / R600Kernel.CHANNELS == second.number() / R600Kernel.CHANNELS
        : first.variable() == second.variable();
  }

  /** It takes all four vector slots, and each gets the sum. */
  void dotProduct(DotProductNode node) {
    List<Input> factors = node.operands().stream().map(places::of).toList();
    List<? extends Input> x = readable(factors.subList(0, 4), true);
    List<? extends Input> y =
        readable(factors.subList(4, 8), !(x.getFirst() instanceof Input.Cached));
    List<Input.Register> sums = places.kernel().tuple(Variable.Kind.ORDINARY, R600Kernel.CHANNELS);
    places.add(
        new Task.Compute(
            IntStream.range(0, R600Kernel.CHANNELS)
                .mapToObj(slot -> Alu.of(AluOp.DOT4, sums.get(slot), x.get(slot), y.get(slot)))
                .toList(),
            null,
            List.of()));
    places.define(node.result(), sums.subList(0, 1));
  }

  /** The ports of one group are sure to do for one whole constant, and for two GPRs a channel. */
  private List<? extends Input> readable(List<Input> vector, boolean mayBeCached) {
    boolean inPlace = true;
    boolean cached = mayBeCached;
    for (int slot = 0; slot < R600Kernel.CHANNELS; slot++) {
      inPlace &=
          vector.get(slot) instanceof Input.Register register
              && register.variable().isPinned()
              && register.number() % R600Kernel.CHANNELS == slot;
      cached &=
          vector.get(slot) instanceof Input.Cached constant
              && vector.getFirst() instanceof Input.Cached first
              && constant.buffer() == first.buffer()
              && constant.index() / R600Kernel.CHANNELS == first.index() / R600Kernel.CHANNELS;
    }
    return inPlace || cached ? vector : places.inTuple(vector);
  }
}
