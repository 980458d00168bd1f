package dev.lowtide.emulator.si.exec;

import dev.lowtide.emulator.arithmetic.Floats;
import dev.lowtide.emulator.arithmetic.Formula.Ternary;
import dev.lowtide.emulator.arithmetic.Halves;
import dev.lowtide.emulator.arithmetic.Mode;
import dev.lowtide.emulator.engine.IndexedMove;
import dev.lowtide.emulator.engine.MicrocodeBuilder;
import dev.lowtide.emulator.engine.Site;
import dev.lowtide.emulator.engine.Wave;
import dev.lowtide.emulator.engine.WaveAction;
import dev.lowtide.emulator.expression.Expression;
import dev.lowtide.emulator.si.isa.Type;
import dev.lowtide.emulator.si.isa.VectorOperation;
import dev.lowtide.emulator.si.isa.VectorOperation.Form;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Translates a vector ALU instruction. */
final class VectorTranslator {
  private final Context context;
  private final MicrocodeBuilder builder;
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
    int count = operation.form() == Form.ACCUMULATES ? 3 : operation.sources().size();
    Expression a = context.read(0);
    Expression b = count > 1 ? context.read(1) : Expression.ZERO;
    Expression c = count > 2 ? context.read(2) : Expression.ZERO;
    if (operation.form() == Form.READS_MASK) {
      c = context.read(2).laneBit();
    }
    Expression value = operation.value().apply(a, b, c);
    Map<Expression, Expression> results = new LinkedHashMap<>();
    results.put(
        Context.whole(context.result()), operation.compares() ? value.ballot() : modified(value));
    if (operation.form() == Form.COMPARES_TO_EXEC) {
      results.put(Wave.EXEC, value.ballot());
    }
    Ternary flag = operation.flag();
    if (flag != null) {
      results.put(
          Context.whole(context.instruction().results().getLast()), flag.apply(a, b, c).ballot());
    }
    builder.assign(results);
  }

  /** Both modifiers leave integer results alone. */
  private Expression modified(Expression bits) {
    Type type = operation.result();
    int modifier = context.instruction().outputModifier();
    Expression result = bits;
    if (modifier != 0 && (type == Type.F32 || type == Type.F64)) {
      // The output modifier has no effect in IEEE mode, nor where denormal results are kept.
      int kept = type == Type.F32 ? Mode.SINGLE_DENORMALS_OUT : Mode.DOUBLE_DENORMALS_OUT;
      Expression scaled = Floats.write(Floats.scaleOutput(Floats.read(bits), modifier));
      result = Mode.has(Mode.IEEE | kept).select(bits, scaled);
    }
    if (!context.instruction().clamps() || !type.isFloat()) {
      return result;
    }
    Expression dropsNaN = Mode.has(Mode.DX10_CLAMP);
    return type == Type.F16
        ? Halves.toHalf(Floats.saturate(Halves.fromHalf(result), dropsNaN))
        : Floats.saturate(result.asFloat(), dropsNaN).canonical().bits();
  }

  private void readLane() {
    Expression row = context.read(0);
    Expression result = Context.register(context.result());
    if (operation.form() == Form.READS_FIRST_LANE) {
      builder.action(List.of(row), List.of(result), new WaveAction.FirstLaneRead(row, result));
      return;
    }
    Expression lane = context.read(1).and(63);
    builder.action(List.of(row, lane), List.of(result), new WaveAction.LaneRead(row, lane, result));
  }

  private void writeLane() {
    Expression value = context.read(0);
    Expression lane = context.read(1).and(63);
    Expression row = Context.register(context.result());
    builder.action(List.of(value, lane), List.of(row), new WaveAction.LaneWrite(row, lane, value));
  }

  private void moveRelative() {
    Expression value = context.read(0);
    Expression result = Context.register(context.result());
    if (operation.form() != Form.RELATIVE_DESTINATION) {
      Expression read = builder.temporary();
      builder.anything(List.of(), List.of(read), byM0(value, read, false));
      value = read;
    }
    if (operation.form() == Form.RELATIVE_SOURCE) {
      builder.assign(result, value);
    } else {
      builder.anything(List.of(value), List.of(), byM0(result, value, true));
    }
  }

  private IndexedMove byM0(Expression first, Expression value, boolean writes) {
    int limit = context.header().vgprs();
    Site site = context.site();
    return new IndexedMove(
        first.number(),
        1,
        limit,
        Context.M0,
        value,
        Expression.TRUE,
        writes,
        (wave, _, index) -> Context.beyond(wave, site, first.number() + index, limit));
  }
}
