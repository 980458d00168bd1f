package dev.lowtide.target.r600.code;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One ALU instruction. One without a result sets the exec mask or AR.x, or works on the LDS. */
public record Alu(AluOp op, @Nullable Input result, List<Input> sources) {
  public static Alu of(AluOp op, @Nullable Input result, Input... sources) {
    return new Alu(op, result, List.of(sources));
  }

  public Stream<Input.Register> read() {
    return sources.stream()
        .map(Input::plain)
        .filter(Input.Register.class::isInstance)
        .map(Input.Register.class::cast);
  }

  public Stream<Input.Register> written() {
    return result instanceof Input.Register register ? Stream.of(register) : Stream.empty();
  }

  public boolean usesIndex() {
    return op == AluOp.MOVA_INT
        || result instanceof Input.Indexed
        || (!sources.isEmpty() && sources.getFirst() instanceof Input.Indexed);
  }

  Alu map(UnaryOperator<Input.Register> reads, UnaryOperator<Input.Register> writes) {
    return new Alu(
        op,
        result == null ? null : result.map(writes),
        sources.stream().map(source -> source.map(reads)).toList());
  }
}
