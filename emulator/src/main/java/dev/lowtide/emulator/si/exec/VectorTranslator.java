package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.arithmetic.Computation;
import dev.lowtide.emulator.arithmetic.Computation.Narrow;
import dev.lowtide.emulator.arithmetic.Computation.Wide;
import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.engine.Operand;
import dev.lowtide.emulator.engine.Pair;
import dev.lowtide.emulator.engine.RoutineBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.si.isa.Type;
import dev.lowtide.emulator.si.isa.VectorOperation;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.ArrayList;
import java.util.List;

/** Translates a vector ALU instruction. */
final class VectorTranslator {
  /** The output modifier has no effect in IEEE mode, nor where denormal results are kept. */
  private static final Narrow SCALE =
      (a, modifier, _, mode) ->
          (mode & (Mode.IEEE | Mode.SINGLE_DENORMALS_OUT)) != 0
              ? a
              : Floats.write(Floats.read(a, mode) * Floats.outputScale(modifier), mode);

  private static final Wide SCALE_DOUBLE =
      (a, modifier, _, _, mode) ->
          (mode & (Mode.IEEE | Mode.DOUBLE_DENORMALS_OUT)) != 0
              ? a
              : Floats.writeDouble(
                  Floats.readDouble(a, mode) * Floats.outputScale((int) modifier), mode);

  private static final Narrow CLAMP =
      (a, _, _, mode) ->
          Float.floatToIntBits((float) Floats.saturate(Float.intBitsToFloat(a), mode));
  private static final Narrow CLAMP_HALF =
      (a, _, _, mode) -> Floats.toHalf((float) Floats.saturate(Floats.fromHalf(a), mode));
  private static final Wide CLAMP_DOUBLE =
      (a, _, _, _, mode) ->
          Double.doubleToLongBits(Floats.saturate(Double.longBitsToDouble(a), mode));

  private final Context context;
  private final RoutineBuilder builder;
  private final VectorOperation operation;

  VectorTranslator(Context context, VectorOperation operation) {
    this.context = context;
    this.operation = operation;
    builder = context.builder();
  }

  void translate() {
    switch (operation.form()) {
      case NOTHING -> {}
      case READS_LANE, READS_FIRST_LANE -> readLane();
      case WRITES_LANE -> writeLane();
      case RELATIVE_SOURCE, RELATIVE_DESTINATION, RELATIVE_BOTH -> moveRelative();
      default -> compute();
    }
  }

  private void compute() {
    List<Pair> operands = new ArrayList<>();
    for (int i = 0; i < operation.sources().size(); i++) {
      operands.add(context.read(context.source(i)));
    }
    Operand fourth = Operand.ZERO;
    switch (operation.form()) {
      case ACCUMULATES -> operands.add(context.read(context.source(2)));
      case READS_LANE_NUMBER -> operands.add(Pair.extend(Operand.LANE));
      case READS_MASK -> operands.add(Pair.extend(builder.unpack(context.read(context.source(2)))));
      case READS_VCC -> fourth = builder.unpack(Context.VCC);
      default -> {}
    }
    if (operation.compares()) {
      Pair mask = Pair.scalars(context.result().code());
      builder.pack(mask, apply(operation.value(), builder.temporary(), operands, fourth).low());
      if (operation.form() == Form.COMPARES_TO_EXEC) {
        builder.copy(Pair.EXEC, mask);
      }
      return;
    }
    // The flag comes first, since the result may overwrite an operand; it is stored last, since it
    // may too.
    Computation flag = operation.flag();
    Operand truth = flag == null ? null : apply(flag, builder.temporary(), operands, fourth).low();
    Operand destination = Context.register(context.result());
    Pair result = new Pair(destination, destination.plus(1));
    if (operation.result().dwords() == 2) {
      builder.assignWide(result, (Wide) operation.value(), operands, fourth);
    } else {
      apply(operation.value(), destination, operands, fourth);
    }
    modifyOutput(result);
    if (truth != null) {
      builder.pack(Pair.scalars(context.instruction().results().getLast().code()), truth);
    }
  }

  /** Computes a 32-bit result. */
  private Pair apply(Computation function, Operand result, List<Pair> operands, Operand fourth) {
    switch (function) {
      case Narrow narrow ->
          builder.assign(result, narrow, operands.stream().map(Pair::low).toArray(Operand[]::new));
      case Wide wide ->
          builder.assignWide(new Pair(result, builder.temporary()), wide, operands, fourth);
    }
    return Pair.extend(result);
  }

  /** Both modifiers leave integer results alone. */
  private void modifyOutput(Pair result) {
    Type type = operation.result();
    Operand modifier = Operand.constant(context.instruction().outputModifier());
    if (modifier.value() != 0 && type == Type.F32) {
      builder.assign(result.low(), SCALE, result.low(), modifier);
    } else if (modifier.value() != 0 && type == Type.F64) {
      builder.assignWide(
          result, SCALE_DOUBLE, List.of(result, Pair.extend(modifier)), Operand.ZERO);
    }
    if (context.instruction().clamps() && type == Type.F64) {
      builder.assignWide(result, CLAMP_DOUBLE, List.of(result), Operand.ZERO);
    } else if (context.instruction().clamps() && type.isFloat()) {
      builder.assign(result.low(), type == Type.F32 ? CLAMP : CLAMP_HALF, result.low());
    }
  }

  private void readLane() {
    Operand value = context.read(context.source(0)).low();
    Operand result = Context.register(context.result());
    boolean isFirst = operation.form() == Form.READS_FIRST_LANE;
    Operand lane = isFirst ? Operand.ZERO : context.read(context.source(1)).low();
    builder.acrossLanes(
        List.of(value, lane),
        List.of(result),
        wave ->
            wave.scalars[result.value()] =
                value.read(wave, isFirst ? wave.firstLane() : lane.uniform(wave) & 63));
  }

  private void writeLane() {
    Operand value = context.read(context.source(0)).low();
    Operand lane = context.read(context.source(1)).low();
    Operand result = Context.register(context.result());
    builder.acrossLanes(
        List.of(value, lane),
        List.of(result),
        wave -> wave.rows[result.value()][lane.uniform(wave) & 63] = value.uniform(wave));
  }

  private void moveRelative() {
    Operand source = context.read(context.source(0)).low();
    int result = Context.register(context.result()).value();
    boolean fromRelative = operation.form() != Form.RELATIVE_DESTINATION;
    boolean toRelative = operation.form() != Form.RELATIVE_SOURCE;
    int limit = context.header().vgprs();
    Site site = context.site();
    builder.anything(
        wave -> {
          if (wave.exec() == 0) {
            return;
          }
          Operand from =
              fromRelative
                  ? Operand.row(Context.relative(wave, site, source.value(), 1, limit))
                  : source;
          int[] to =
              wave.rows[toRelative ? Context.relative(wave, site, result, 1, limit) : result];
          for (long left = wave.exec(); left != 0; left &= left - 1) {
            int lane = Long.numberOfTrailingZeros(left);
            to[lane] = from.read(wave, lane);
          }
        });
  }
}
