package dev.lowtide.emulator.engine;

import dev.lowtide.emulator.arithmetic.Bits;
import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.simd.Twin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a computation in each lane. A narrow one has three inputs; a wide one has three pairs and
 * a flag.
 */
final class ComputeStep extends LaneStep {
  /** A loop of its own costs a class, which a short job never earns back. */
  private static final int EXECUTIONS_BEFORE_OWN_LOOP = 100;

  final @Nullable Twin twin;
  private final Computation function;
  private LaneLoop loop = LaneLoopTemplate.SHARED;
  private int executions;

  ComputeStep(
      Computation function, @Nullable Twin twin, List<Operand> inputs, List<Operand> outputs) {
    super(inputs, outputs);
    this.function = function;
    this.twin = twin;
  }

  @Override
  int weight() {
    return twin == null ? 1 : 3;
  }

  @Override
  boolean isPure() {
    return true;
  }

  @Override
  void execute(Wave wave) {
    if (executions < EXECUTIONS_BEFORE_OWN_LOOP && ++executions >= EXECUTIONS_BEFORE_OWN_LOOP) {
      loop = LaneLoop.dedicatedTo(function);
    }
    int[] result = wave.rows[outputs[0].value()];
    if (outputs.length == 1) {
      loop.narrow(
          function, wave.exec(), wave.mode, result, row(wave, 0), row(wave, 1), row(wave, 2));
    } else {
      loop.wide(
          function,
          wave.exec(),
          wave.mode,
          result,
          wave.rows[outputs[1].value()],
          row(wave, 0),
          row(wave, 1),
          row(wave, 2),
          row(wave, 3),
          row(wave, 4),
          row(wave, 5),
          row(wave, 6));
    }
  }

  @Override
  void execute(Lane lane) {
    if (function instanceof Computation.Narrow narrow) {
      out[0].write(
          lane, narrow.apply(in[0].read(lane), in[1].read(lane), in[2].read(lane), lane.mode()));
    } else {
      long result =
          ((Computation.Wide) function)
              .apply(pair(lane, 0), pair(lane, 2), pair(lane, 4), in[6].read(lane), lane.mode());
      out[0].write(lane, (int) result);
      out[1].write(lane, Bits.high(result));
    }
  }

  private long pair(Lane lane, int first) {
    return Bits.join(in[first].read(lane), in[first + 1].read(lane));
  }
}
