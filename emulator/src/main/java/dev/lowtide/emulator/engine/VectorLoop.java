package dev.lowtide.emulator.engine;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.nodes.ExplodeLoop;
import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.simd.Twin;
import dev.lowtide.emulator.simd.Twins;
import dev.lowtide.emulator.simd.Vectors;
import java.util.Map;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/** Takes a vector of lanes at a time through a run, all of whose computations have twins. */
final class VectorLoop implements FusedLoop {
  static final FusedLoop INSTANCE = new VectorLoop();

  private static final int[] LANE_NUMBERS = IntStream.range(0, Wave.LANES).toArray();

  /** What {@link Lane} is to the scalar loop. */
  @SuppressWarnings("ArrayRecordComponent") // None of it exists in compiled code.
  private record Chunk(
      int mode,
      int[][] rows,
      int[] uniforms,
      long[] masks,
      int first,
      VectorMask<Integer> active,
      IntVector[] values) {
    IntVector read(Port port) {
      if (port.kind() == Operand.Kind.ROW) {
        if (port.touchesRow()) {
          values[port.slot()] = Vectors.load(rows[port.slot()], first);
        }
        return values[port.slot()];
      }
      if (port.kind() == Operand.Kind.LANE) {
        return Vectors.load(LANE_NUMBERS, first);
      }
      if (port.kind() == Operand.Kind.SCALAR) {
        return Vectors.all(uniforms[port.slot()]);
      }
      return port.value() == 0 ? Vectors.ZERO : Vectors.all(port.value());
    }

    void write(Port port, IntVector value) {
      values[port.slot()] = value;
      if (port.touchesRow()) {
        Vectors.load(rows[port.slot()], first)
            .blend(value, active)
            .intoArray(rows[port.slot()], first);
      }
    }
  }

  private VectorLoop() {}

  /** The twins of the computations that {@link RoutineBuilder} adds by itself. */
  static Map<Computation, Twin> ownTwins() {
    Twins twins = new Twins();
    twins.ints(RoutineBuilder.MOVE, a -> a);
    twins.ints(RoutineBuilder.SELECT, Vectors::select);
    twins.ints(
        RoutineBuilder.UNPACK,
        (low, high, lane) ->
            Vectors.sign(
                Vectors.left(Vectors.select(Vectors.isUpper(lane), high, low), Vectors.not(lane))));
    twins.ints(
        RoutineBuilder.CLEAR_AND_FLIP,
        (a, clear, flip) -> Vectors.xor(a.and(Vectors.not(clear)), flip));
    twins.ints(RoutineBuilder.SHIFT_LEFT, Vectors::left);
    twins.ints(
        RoutineBuilder.SIGN_EXTEND,
        (a, shift) -> Vectors.rightSigned(Vectors.left(a, shift), shift));
    return twins.table();
  }

  @Override
  public void run(Wave wave, Step[] steps, int mode, int[][] rows, int[] uniforms, long[] masks) {
    long exec = wave.exec();
    for (int first = 0; first < Wave.LANES; first += Vectors.WIDTH) {
      int bits = (int) (exec >>> first) & ((1 << Vectors.WIDTH) - 1);
      if (bits != 0) {
        runSteps(
            steps,
            new Chunk(
                mode,
                rows,
                uniforms,
                masks,
                first,
                Vectors.lanes(bits),
                new IntVector[rows.length]),
            bits);
      }
    }
  }

  @ExplodeLoop
  private static void runSteps(Step[] steps, Chunk chunk, int activeBits) {
    for (Step step : steps) {
      if (step instanceof ComputeStep compute) {
        compute(compute, chunk);
      } else if (step instanceof PackStep pack) {
        long bits = Vectors.bits(chunk.read(pack.in[0]));
        chunk.masks[pack.out[0].slot()] |= (bits & activeBits) << chunk.first;
      }
    }
  }

  private static void compute(ComputeStep step, Chunk chunk) {
    Twin twin = requireNonNull(step.twin);
    IntVector a = chunk.read(step.in[0]);
    IntVector b = chunk.read(step.in[1]);
    IntVector c = chunk.read(step.in[2]);
    IntVector d = step.out.length == 1 ? c : chunk.read(step.in[3]);
    chunk.write(step.out[0], twin.apply(a, b, c, d, chunk.mode));
    if (step.out.length == 2) {
      chunk.write(step.out[1], twin.high(a, b, c, d));
    }
  }
}
